// Why the roll in the form was refused, and the ways on.

import { Refusal, read } from "../core/api.js";
import { html, mount, onArrival, redraw } from "../core/html.js";
import { failure } from "../core/tasks.js";
import { sentence } from "../core/text.js";
import { bringsIntoView, button, explained, run } from "../parts/actions.js";
import { bound } from "../parts/fields.js";
import { gmMoves } from "../parts/moves.js";
import { rollCard } from "../parts/rolls.js";
import { abilityChoices, isTyping, respell, rollers } from "./chooser.js";

const EACH = "everyone must do it for themselves";

/** @typedef {(added?: Terms, amend?: Api.Amend) => void} Retry Sends the form again. */

const clearPanel = () => mount("locked", () => null);

export function clearRefusal() {
  mount("refused", () => null);
  clearPanel();
}

/** @param {Error} error @param {() => View} ways */
function show(error, ways) {
  const key = String(performance.now());
  mount("refused", () => [html`<strong key=${key} ...${bringsIntoView}>${sentence(error.message)}</strong>`, ways()]);
}

/** @param {Error} error */
const stepsOf = (error) => explained(error).slice(1);

const asksForAReason = onArrival((input) => {
  if (isTyping()) return;
  input.closest("#locked")?.scrollIntoView({ block: "nearest" });
  input.focus({ preventScroll: true });
});

/** @param {Api.OfferedRoll} standing @param {Refusal} error @param {{why: string}} reason @param {Retry} retry */
function waysOn({ check, offer }, { details }, reason, retry) {
  const reasoned = (/** @type {string} */ term) => () => {
    if (reason.why.trim()) return retry({ override: undefined, changed: undefined, [term]: reason.why });
    const input = /** @type {HTMLInputElement} */ (document.getElementById("reason"));
    input.setCustomValidity("Say what is different, for the log.");
    input.reportValidity();
    input.setCustomValidity("");
  };
  const stands = check.status !== "open";
  const onEnter = (/** @type {Event} */ event) => {
    if (!(event instanceof KeyboardEvent && event.key === "Enter")) return;
    event.preventDefault();
    reasoned(stands ? "changed" : "override")();
  };
  // Not what the GM typed: that may be about a secret roll, and the amendment is as public as the result that stands.
  const letEachRoll = () => retry({}, { id: check.id, each: true, why: EACH });
  return html`
    ${rollCard(check, (each) => (each === check ? gmMoves(check, offer, true) : {}))}
    <label class="field">
      <span>What is different now?</span>
      <input id="reason" placeholder="they found a crowbar" autocomplete="off" onKeyDown=${onEnter} ...${bound(reason, "why")} ...${asksForAReason} />
    </label>
    <div class="row">
      ${stands && button("primary", "The situation changed: roll", reasoned("changed"))}
      ${button("", "Overrule", reasoned("override"))}
      ${Boolean(details.each) && button("", "Everyone must do it: roll", letEachRoll)}
    </div>
    ${stands && html`<small>${details.task ? "If this is another task, give it a name of its own." : "If the party has moved on, go to a new scene."}</small>`}`;
}

/** @param {Refusal} error @param {Retry} retry */
async function showLocked(error, retry) {
  const state = { why: "", standing: /** @type {Api.OfferedRoll | null} */ (null) };
  mount("locked", () => html`<strong>${sentence(error.message)}</strong>${state.standing && waysOn(state.standing, error, state, retry)}`);
  state.standing = await read("offer/{id}", { id: error.details.check });
  redraw();
}

/** @param {Refusal} error @param {Retry} retry */
function showUnknown(error, retry) {
  const { name, nearest = [] } = /** @type {{name: string, nearest?: string[]}} */ (error.details);
  // The character stays even if the roll is refused again, so that several strangers can be added in turn.
  const add = async () => {
    await run("character add", { name, npc: true });
    retry();
  };
  const uses = nearest.map((right) => {
    const mend = respell(name, right);
    return mend && html`<button type="button" class="small" onClick=${mend}>Use ${right}</button>`;
  });
  const adds = () => rollers().includes(name) && button("small", `Add ${name} as your character, and roll`, add);
  show(error, () => [stepsOf(error), html`<div class="row">${uses}${adds()}</div>`]);
}

/** @param {Refusal} error */
function showAbilities(error) {
  const buttons = abilityChoices(error.details.character).map(({ text, choose }) => html`<button type="button" class="small" onClick=${choose}>${text}</button>`);
  show(error, () => html`<div class="row">${buttons}</div><small>To settle it for good, pair the skill in Set-up.</small>`);
}

/** @param {unknown} error @param {Retry} retry */
export function showRefusal(error, retry = () => {}) {
  const plainly = (/** @type {unknown} */ cause) => show(failure(cause), () => cause instanceof Refusal && stepsOf(cause));
  if (!(error instanceof Refusal)) plainly(error);
  else if (error.code === "locked") showLocked(error, retry).catch(plainly);
  else if (error.code === "unknown_name") showUnknown(error, retry);
  else if (error.reason === "unpaired_skill") showAbilities(error);
  else plainly(error);
}

// A reroll or a void made from the panel outdates the result in it.
document.addEventListener("recorded", clearPanel);
