// A player's plain dice, such as damage. The last few are one tap away.

import { html } from "../core/html.js";
import { campaign } from "../core/page.js";
import { attempt, submits } from "../core/tasks.js";
import { faces, keyboardFor } from "../core/terms.js";
import { send } from "../core/writes.js";
import { refusal } from "../parts/actions.js";
import { bound } from "../parts/fields.js";
import { chosenIn, whoChips } from "./who.js";

const MOST_RECENT = 6;

/** @typedef {import("./state.js").Seat} Seat */

/** @param {string} name */
const storageKey = (name) => `letitroll:${campaign}:dice:${name}`;
/** @param {string} name @returns {string[]} */
const recent = (name) => JSON.parse(localStorage.getItem(storageKey(name)) ?? "[]");

/** @param {Seat["dice"]} form @param {string} who @param {string} formula */
async function roll(form, who, formula) {
  await send("dice", { who, formula, dice: form.isByHand ? [faces(form.faces)].filter(Boolean) : [] });
  // One that is there already keeps its place, so that the buttons don't move under a thumb.
  if (!recent(who).includes(formula)) localStorage.setItem(storageKey(who), JSON.stringify([formula, ...recent(who)].slice(0, MOST_RECENT)));
  Object.assign(form, { formula: "", faces: "" });
  // A phone's keyboard would hide the result.
  document.getElementById("formula")?.blur();
  document.getElementById("turn")?.scrollIntoView({ block: "nearest" });
}

/** A name that the campaign no longer has may have been erased. @param {Api.BriefState} state */
export function forgetOldNames(state) {
  const current = Object.keys(state.characters).map(storageKey);
  for (const key of Object.keys(localStorage)) if (key.startsWith(storageKey("")) && !current.includes(key)) localStorage.removeItem(key);
}

/** @param {Seat} seat */
export function diceForm({ dice: form, me, glance: { state } }) {
  const who = chosenIn(form, me.characters);
  const again = (/** @type {string} */ formula) => html`
    <button key=${formula} type="button" onClick=${() => attempt(form, () => roll(form, who, formula))}>${formula}</button>`;
  const isBetweenSessions = !state.session && state.sessions > 0;
  // The notice says it already, and goes once it is no longer true.
  const isTold = form.error && "reason" in form.error && form.error.reason === "session_not_started";
  return html`
    <form id="dice" class="card" ...${submits(form, () => roll(form, who, form.formula.trim()))}>
      <h2>Roll dice</h2>
      ${whoChips("roller", "Who rolls", form, me.characters)}
      <div class="chips" id="recent" role="group" aria-label="Roll again">${recent(who).map(again)}</div>
      <div class="row">
        <input id="formula" class="grow" name="formula" aria-label="Dice" placeholder="2d6+3 damage" autocomplete="off" autocapitalize="none"
          autocorrect=${"autocorrect" in HTMLElement.prototype ? false : "off"} spellcheck=${false} enterkeyhint="go" required ...${bound(form, "formula")} />
        <button>Roll the dice</button>
      </div>
      ${me.may_type_dice && html`
        <details id="by-hand" open=${form.isByHand} onToggle=${(event) => (form.isByHand = event.currentTarget.hasAttribute("open"))}>
          <summary>I have the faces</summary>
          <input name="faces" aria-label="Faces" placeholder="4, 6" inputmode=${keyboardFor(form.formula)} autocomplete="off" ...${bound(form, "faces")} />
        </details>`}
      ${isBetweenSessions && !isTold && html`<p id="no-session" class="notice warm">The GM hasn't started the session. You can roll once they have.</p>`}
      ${refusal(isTold && !isBetweenSessions ? { ...form, error: null } : form)}
    </form>`;
}
