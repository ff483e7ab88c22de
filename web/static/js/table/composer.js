// The form in which the GM makes a roll. Sending a roll takes its terms out of the form, which is then free for the next.

import { classes, html, icon } from "../core/html.js";
import { isResting, rest } from "../core/tasks.js";
import { options } from "../parts/fields.js";
import { chosen } from "./chosen.js";
import { form, isTouched, keepSecrecy, moveOn, snapshot } from "./choices.js";
import { namedDcs } from "./difficulties.js";
import { bodyOf, canBeCalled, hasRows, missing, rollers } from "./draft.js";
import { latestRolls } from "./feed.js";
import { nextTurn } from "./fight.js";
import { odds } from "./odds.js";
import { enqueue, hasRealDice, holdsRolls, queue, sendAll } from "./queue.js";
import { unrecorded } from "./refusals.js";
import { rollerRows } from "./rollers.js";
import { uses } from "./sheet.js";
import { isPlayers, table } from "./state.js";
import { aim, moreTerms, termsInView } from "./terms.js";

/** The form as the last roll left it, and whether that roll had real dice. */
let last = { left: "", wasTyped: false };

/** With nothing new in the form, a press may be a double tap, an Enter too many after real dice, or a wish to hurry a roll. */
function isRepeat() {
  const isInAField = document.activeElement instanceof HTMLInputElement;
  return snapshot() === last.left && (isResting() || (last.wasTyped && isInAField) || queue.waiting.some((roll) => roll.error || hasRealDice(roll)));
}

/** @param {Event} event */
function send(event) {
  event.preventDefault();
  if (isRepeat()) return void sendAll();
  const { draft } = form;
  form.lack = { text: missing(draft) ?? "", of: snapshot() };
  if (form.lack.text) return;
  const wasTyped = Boolean(bodyOf(draft).dice);
  // The GM has gone on, and a refused roll with no real dice holds nothing that could be lost.
  queue.refused = queue.refused.filter((roll) => wasTyped || hasRealDice(roll));
  enqueue({ draft, isCall: event instanceof SubmitEvent && event.submitter?.id === "call" });
  moveOn();
  last = { left: snapshot(), wasTyped };
  rest();
}

/** Whether loading the page again would lose a roll that was begun or sent. */
export const holdsWork = () => holdsRolls() || queue.refused.length > 0 || isTouched();

/** @param {import("./draft.js").Draft} draft */
function buttons(draft) {
  const { secret, dice } = bodyOf(draft);
  const label = (dice ? "Record" : "Roll") + (secret ? " in secret" : "");
  return html`
    <div class="row" id="throw">
      <button class="primary big grow">${icon("d20")}<span>${label}</span></button>
      ${canBeCalled(draft) && html`
        <button class="big" id="call" title="Send the roll to the player's seat.">${rollers(draft).filter(isPlayers).length > 1 ? "Players roll" : "Player rolls"}</button>`}
      ${table.glance.fight.turn && nextTurn("big by-thumb")}
    </div>`;
}

export function composer() {
  const { draft, lack } = form;
  keepSecrecy();
  const latest = !isTouched() && !queue.refused.length && !lack.text && latestRolls();
  const tasks = [...new Set(table.glance.state.locks.flatMap((lock) => lock.task || []))].reverse();
  return html`
    <section id="composer" class=${classes("card", draft.values.secret && "hushed")} aria-label="Make a roll" tabindex="-1">
      <form class="within" onSubmit=${send}>
        ${chosen(draft)}
        ${uses(draft)}
        ${hasRows(draft) && rollerRows(draft)}
        ${termsInView(draft)}
        ${moreTerms(draft)}
        <div id="dock" class=${latest ? "has-result" : undefined}>
          ${aim(draft)}
          <div id="odds" aria-live="polite">${lack.text && lack.of === snapshot() ? html`<strong class="lack" role="alert">${lack.text}</strong>` : odds(draft)}</div>
          ${buttons(draft)}
          <div id="outcome">${unrecorded()}${latest}</div>
        </div>
      </form>
      ${namedDcs()}<datalist id="tasks">${options(tasks)}</datalist>
    </section>`;
}
