// A player's plain dice, or a roll that they name in words. The last few are one tap away.

import { badInput } from "../core/api.js";
import { html } from "../core/html.js";
import { campaign } from "../core/page.js";
import { attempt, submits } from "../core/tasks.js";
import { faces, keyboardFor } from "../core/terms.js";
import { send } from "../core/writes.js";
import { refusal } from "../parts/actions.js";
import { linesOf, nameOf } from "../parts/bonuses.js";
import { bound } from "../parts/fields.js";
import { rollLine } from "./own.js";
import { chosen, rollsOwn } from "./state.js";
import { shown } from "./throws.js";

const MOST_RECENT = 6;

/** @typedef {import("./state.js").Seat} Seat */

/** @param {string} name */
const storageKey = (name) => `letitroll:${campaign}:dice:${name}`;
/** @param {string} name @returns {string[]} */
const recent = (name) => JSON.parse(localStorage.getItem(storageKey(name)) ?? "[]");

/** Words with no dice in them name a line of the sheet, or else a skill that it lacks. @param {Seat} seat @param {string} typed @returns {import("./state.js").Line | undefined} */
function lineNamed(seat, typed) {
  const [sheet, name] = [seat.sheets.of(chosen(seat)), typed.toLowerCase()];
  const line = sheet && linesOf(sheet).find((each) => [each.what, each.label, nameOf(each), `${each.what} ${each.kind}`].includes(name));
  return line ?? (/\d|^d[f%](?!\p{L})/u.test(name) ? undefined : { kind: "check", what: typed, label: typed });
}

/** @param {Seat} seat @param {string} who @param {string} formula */
async function roll(seat, who, formula) {
  const [form, line] = [seat.dice, lineNamed(seat, formula)];
  const dice = form.isByHand ? [faces(form.faces)].filter(Boolean) : [];
  if (line && !rollsOwn(seat)) throw badInput("at this table the GM calls the checks.", "say what you try, or type dice like 2d6+3");
  if (line) await rollLine(seat, line, undefined, dice[0]);
  else await shown(seat, send("dice", { who, formula, dice }));
  // One that is there already keeps its place, so that the buttons don't move under a thumb.
  if (!line && !recent(who).includes(formula)) localStorage.setItem(storageKey(who), JSON.stringify([formula, ...recent(who)].slice(0, MOST_RECENT)));
  Object.assign(form, { formula: "", faces: "" });
  // A phone's keyboard would hide the result.
  document.getElementById("formula")?.blur();
  requestAnimationFrame(() => document.getElementById("dock")?.scrollIntoView({ block: "nearest" }));
}

/** A name that the campaign no longer has may have been erased. @param {Api.BriefState} state */
export function forgetOldNames(state) {
  const current = Object.keys(state.characters).map(storageKey);
  for (const key of Object.keys(localStorage)) if (key.startsWith(storageKey("")) && !current.includes(key)) localStorage.removeItem(key);
}

/** @param {Seat} seat */
export function diceForm(seat) {
  const { dice: form, me, glance: { state } } = seat;
  const who = chosen(seat);
  const again = (/** @type {string} */ formula) => html`
    <button key=${formula} type="button" onClick=${() => attempt(form, () => roll(seat, who, formula))}>${formula}</button>`;
  const isBetweenSessions = !state.session && state.sessions > 0;
  // The notice says it already, and goes once it is no longer true.
  const isTold = form.error && "reason" in form.error && form.error.reason === "session_not_started";
  return html`
    <form id="dice" class="card" ...${submits(form, () => roll(seat, who, form.formula.trim()))}>
      <h2>Roll dice</h2>
      <div class="chips" id="recent" role="group" aria-label="Roll again">${recent(who).map(again)}</div>
      <div class="row">
        <input id="formula" class="grow" name="formula" aria-label="Dice" placeholder=${rollsOwn(seat) ? "2d6+3, or a skill" : "2d6+3 damage"} autocomplete="off" autocapitalize="none"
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
