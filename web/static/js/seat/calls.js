// The calls that wait for this seat's roll, at the top of the screen.

import { isAnswered } from "../core/api.js";
import { html, icon } from "../core/html.js";
import { attempt } from "../core/tasks.js";
import { send } from "../core/writes.js";
import { complain } from "../parts/actions.js";
import { ticks } from "../parts/fields.js";
import { clearToast } from "../parts/toasts.js";
import { entryFor, isOurs, newTerms } from "./state.js";
import { begin, finish, isCalling, tapOn } from "./taps.js";
import { additionsIn, addsAnything, numbersOffered, termsBar } from "./terms.js";
import { realDice, shown, tappedAlready, throwDice } from "./throws.js";
import { earlierTap } from "./witness.js";

/** @typedef {import("./state.js").Seat} Seat */
/** @typedef {import("./state.js").Roll} Roll */

/** Without the call that a tap on the sheet makes, and rolls a moment later. @param {Seat} seat @returns {Roll[]} */
function openCalls(seat) {
  const { glance, answer } = seat;
  const isRolled = (/** @type {number} */ id) => answer?.id === id && glance.state.position < answer.position;
  const calls = glance.calls.filter((check) => isOurs(seat, check) && !isRolled(check.id) && !(check.own && isCalling()));
  return calls.map((check) => ({ check, offer: glance.offers[check.id] }));
}

/** @param {Roll} roll */
const canRoll = ({ offer }) => Boolean(offer?.moves.includes("roll"));

/** @param {Seat} seat */
export const callsToRoll = (seat) => openCalls(seat).filter(canRoll);

/** @param {Seat} seat @param {Roll} roll */
function paysAPoint(seat, { check, offer }) {
  const tap = earlierTap("roll", check.id, offer?.fingerprint) ?? tapOn(check.id);
  return Boolean(offer?.moves.includes("heroic") && (tap ?? entryFor(seat, "roll", check.id).terms).heroic);
}

/** What the player adds is recorded first, and the word goes out only once the new terms are on the receipt. @param {Seat} seat @param {Roll} roll */
async function throwCall(seat, roll) {
  const { check, offer } = roll;
  const [entry, heroic, unfinished] = [entryFor(seat, "roll", check.id), paysAPoint(seat, roll), tapOn(check.id)];
  if (unfinished) return shown(seat, finish(unfinished));
  if (!addsAnything(entry.terms) || earlierTap("roll", check.id, offer?.fingerprint)) return throwDice(seat, "roll", roll, { heroic });
  const { terms } = entry;
  entry.terms = newTerms();
  try {
    return await shown(seat, begin({ command: "adjust", body: { id: check.id, ...additionsIn(terms) }, call: offer?.fingerprint ?? "", heroic }));
  } catch (error) {
    if (isAnswered(error) && !tapOn(check.id)) entry.terms = terms;
    throw error;
  }
}

/** A failure is a toast, since the card may have gone by then. @param {Seat} seat @param {Roll} roll */
export const rollCall = (seat, roll) => attempt(entryFor(seat, "roll", roll.check.id), () => throwCall(seat, roll).then(clearToast, complain));

/** @param {Seat} seat @param {Roll} roll @param {string[]} dice */
async function recordCall(seat, roll, dice) {
  const { id } = roll.check;
  const [entry, heroic] = [entryFor(seat, "roll", id), paysAPoint(seat, roll)];
  const added = () => (entry.terms = { ...newTerms(), heroic });
  if (addsAnything(entry.terms)) {
    await send("adjust", { id, ...additionsIn(entry.terms) }).catch((error) => {
      error.recorded?.then(added);
      throw error;
    });
    added();
  }
  return send("roll", { id, dice, heroic });
}

/** @param {Seat} seat @param {Roll} roll */
function callCard(seat, roll) {
  const { check, offer } = roll;
  const { rules } = seat.glance;
  const entry = entryFor(seat, "roll", check.id);
  const hasTapped = Boolean(earlierTap("roll", check.id, offer?.fingerprint) ?? tapOn(check.id));
  const numbers = numbersOffered(seat.sheets.of(check.character ?? "")).filter(({ name }) => check.takes_numbers.includes(name));
  const takes = check.kind === "damage" ? ["bonus dice"] : (seat.sheets.of(check.character ?? "")?.takes ?? []);
  return html`
    <section key="call ${check.id}" class="card turn" data-place="own ${check.id}">
      <div class="called">
        <div><p class="label">${check.own ? "Ready to roll:" : "The GM calls"} #${check.id}</p><h2>${check.title}</h2><p class="soft">${check.working}</p></div>
        <button type="button" class="primary big" aria-busy=${entry.busy || undefined} onClick=${() => rollCall(seat, roll)}>${icon("d20")}Roll</button>
      </div>
      ${!hasTapped && termsBar(entry.terms, { takes, quickMods: rules.quick_mods, effects: check.effects, numbers })}
      ${offer?.moves.includes("heroic") && html`
        <label class="flag"><input type="checkbox" ...${ticks(entry.terms, "heroic")} checked=${paysAPoint(seat, roll)} disabled=${hasTapped} />Spend ${rules.point.one} for advantage</label>`}
      ${hasTapped && !entry.busy && tappedAlready()}
      ${!hasTapped && seat.me.may_type_dice && realDice(seat, "roll", roll, "I rolled real dice", { Record: (dice) => recordCall(seat, roll, dice) })}
    </section>`;
}

/** The first has its card. Any others are folded, so that the sheet keeps some of the screen. @param {Seat} seat */
export function callCards(seat) {
  const [first, ...others] = callsToRoll(seat);
  const summary = `${others.length} more to roll: ${others.map(({ check }) => check.title).join("; ")}`;
  return [
    first && callCard(seat, first),
    others.length > 0 && html`<details key="others" id="more-calls"><summary>${summary}</summary><div class="stack tight">${others.map((roll) => callCard(seat, roll))}</div></details>`,
  ];
}

/** The calls that were overruled, and so can't be rolled. @param {Seat} seat */
export const heldCalls = (seat) =>
  openCalls(seat)
    .filter((roll) => !canRoll(roll))
    .map(({ check }) => html`<p key=${check.id} class="notice held"><span>#${check.id} <b>${check.title}</b> is on hold. What becomes of it is up to the GM.</span></p>`);
