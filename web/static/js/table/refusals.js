// The rolls that are not recorded yet: why, and the ways on. Each way acts on that roll, whatever the form holds by now.

import { Refusal, read } from "../core/api.js";
import { classes, html, local, onArrival } from "../core/html.js";
import { sentence } from "../core/text.js";
import { button, explained, run } from "../parts/actions.js";
import { bound } from "../parts/fields.js";
import { gmMoves } from "../parts/moves.js";
import { rollCard } from "../parts/rolls.js";
import { answered } from "./answers.js";
import { form, isTouched, putBack } from "./choices.js";
import { bodyOf, labelOf, ordersOf, respelled, rollers, withAbility } from "./draft.js";
import { enqueue, queue, sendAll, withdraw } from "./queue.js";
import { table } from "./state.js";

/** @typedef {import("./queue.js").Sent} Sent */

const EACH = "everyone must do it for themselves";

/** @param {Sent} roll @param {Partial<import("./queue.js").Roll>} changes */
function resend(roll, changes = {}) {
  withdraw(roll);
  enqueue({ ...roll, ...changes });
}

/** Real dice that are typed for another roll are set aside, and not lost. @param {Sent} roll */
function mend(roll) {
  const { draft } = form;
  const error = new Error("it made room for the roll that you put back.");
  if (isTouched() && bodyOf(draft).dice) queue.refused.push({ draft, isCall: false, orders: ordersOf(draft, false), key: `${roll.key} before`, error });
  withdraw(roll);
  putBack(roll.draft);
  queueMicrotask(() => {
    const field = [...document.querySelectorAll("#composer [data-faces]")].find((each) => each instanceof HTMLInputElement && each.value);
    if (!(field instanceof HTMLInputElement)) return;
    field.focus();
    field.select();
  });
}

/** A GM who is in a field may be typing the next roll, so only one who pressed a button is led to the reason. */
const asksForAReason = onArrival((input) => {
  input.closest("li")?.scrollIntoView({ block: "nearest" });
  if (!isTouched() && document.activeElement?.matches("body, #composer, #throw button")) input.focus({ preventScroll: true });
});

/** @param {Sent} roll @param {Refusal} error @param {Api.OfferedRoll} standing */
const pastTheResult = (roll, { details }, { check, offer }) =>
  local("reason", { why: "" }, (reason) => {
    const id = `reason-${roll.key}`;
    const reasoned = (/** @type {string} */ term) => () => {
      if (reason.why.trim()) return resend(roll, { added: { override: undefined, changed: undefined, [term]: reason.why }, amend: undefined });
      const input = /** @type {HTMLInputElement} */ (document.getElementById(id));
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
    const letEachRoll = () => resend(roll, { added: {}, amend: { id: check.id, each: true, why: EACH } });
    return html`
      ${rollCard(check, (each) => (each === check ? gmMoves(check, offer, false) : {}))}
      <input id=${id} aria-label="What is different now?" placeholder="What is different now?" autocomplete="off"
        onKeyDown=${onEnter} ...${bound(reason, "why")} ...${asksForAReason} />
      <div class="row">
        ${stands && button("small primary", "The situation changed: roll", reasoned("changed"))}
        ${button("small", "Overrule", reasoned("override"))}
        ${Boolean(details.each) && button("small", "Everyone must do it: roll", letEachRoll)}
      </div>`;
  });

/** @param {Sent} roll @param {Refusal} error */
function pastTheName(roll, error) {
  const { name, nearest = [] } = /** @type {{name: string, nearest?: string[]}} */ (error.details);
  // The character stays even if the roll is refused again, so that several strangers can be added in turn.
  const add = async () => {
    await run("character add", { name, npc: true });
    resend(roll);
  };
  const uses = nearest.map((right) => {
    const draft = respelled(roll.draft, name, right);
    const use = () => {
      form.draft = respelled(form.draft, name, right) ?? form.draft;
      if (draft) resend(roll, { draft });
    };
    return draft && button("small", `Roll with ${right}`, use);
  });
  return html`<div class="row">${uses}${rollers(roll.draft).includes(name) && button("small", `Add ${name} as your character, and roll`, add)}</div>`;
}

/** @param {Sent} roll @param {Refusal} error */
function pastTheSkill(roll, { details }) {
  const choices = [...Object.keys(table.glance.rules.abilities), "none"].map((ability) =>
    button("small", ability === "none" ? "no ability" : `with ${ability}`, () => resend(roll, { draft: withAbility(roll.draft, details.character, ability) })));
  return html`<div class="row">${choices}</div><small>To settle it for good, pair the skill in Set-up.</small>`;
}

/** @param {Sent} roll @param {Error} error */
function waysOn(roll, error) {
  if (!(error instanceof Refusal)) return null;
  if (error.code === "locked") {
    return answered("standing", { id: error.details.check }, (query) => read("offer/{id}", query), (standing) => standing && pastTheResult(roll, error, standing));
  }
  if (error.reason === "unpaired_skill") return pastTheSkill(roll, error);
  const retry = (/** @type {import("../core/api.js").Step} */ { arguments: terms, without = [] }) =>
    resend(roll, { added: { ...roll.added, ...Object.fromEntries(without.map((term) => [term, undefined])), ...terms } });
  return local("steps", { isMended: false }, (own) => [
    explained(error, { retry, done: () => (own.isMended = true) }).slice(1),
    own.isMended && button("small primary", "Roll it now", () => resend(roll)),
    error.code === "unknown_name" && pastTheName(roll, error),
  ]);
}

/** @param {Sent} roll */
function item(roll) {
  const [{ error, key }, label] = [roll, labelOf(roll.orders[0])];
  if (!error) return html`<li key=${key} class="soft">${roll === queue.waiting[0] ? "Sending" : "Waiting"}: ${label}</li>`;
  const isRefused = queue.refused.includes(roll);
  const discard = () => {
    withdraw(roll);
    sendAll();
  };
  return html`
    <li key="${key} failed" class=${classes("notice", error instanceof Refusal && error.code === "locked" ? "warm" : "refusal")} ...${comesIntoView}>
      <b>${isRefused ? "Not recorded" : "No answer"}: ${label}</b>
      <strong role="alert">${sentence(error.message)}</strong>
      ${isRefused && waysOn(roll, error)}
      <div class="row">
        <button type="button" class="small" onClick=${isRefused ? () => mend(roll) : sendAll}>${isRefused ? "Put it back in the form" : "Send it again"}</button>
        <button type="button" class="small quiet" onClick=${discard}>Discard</button>
      </div>
    </li>`;
}

const comesIntoView = onArrival((element) => queueMicrotask(() => element.scrollIntoView({ block: "nearest" })));

export const unrecorded = () => html`<ul id="queue" class="stack tight" aria-label="Not yet recorded" aria-live="polite">${[...queue.refused, ...queue.waiting].map(item)}</ul>`;
