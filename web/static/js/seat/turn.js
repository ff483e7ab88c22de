// A player's own rolls: the calls that wait, the latest result, and each roll that still has a second chance.

import { read } from "../core/api.js";
import { html, icon, local } from "../core/html.js";
import { newTask, submits } from "../core/tasks.js";
import { faces } from "../core/terms.js";
import { counted } from "../core/text.js";
import { send } from "../core/writes.js";
import { button, refusal } from "../parts/actions.js";
import { bound, signKeys, ticks } from "../parts/fields.js";
import { rollCard } from "../parts/rolls.js";
import { earlierTap, witness } from "./witness.js";

const UNFOLDED = 3;

/** @typedef {import("./state.js").Seat} Seat */
/** @typedef {{check: Api.RollDocument, offer?: Api.Offer}} Roll */
/** @typedef {"roll" | "reroll"} Throw */

/** @param {Seat} seat */
const paidReroll = ({ glance }) => `Reroll for ${glance.rules.point.one}`;

/** Only a roll that was called ahead has sealed keys. Any other is rolled by the server's own dice. @param {Throw} command @param {Roll} roll @param {{heroic?: boolean}} [terms] */
const throwDice = (command, { check, offer }, terms) =>
  offer?.fingerprint ? witness(command, check.id, offer.fingerprint, terms) : send(command, { id: check.id, ...terms });

/** What the player has typed or ticked for one throw. It outlasts all that happens meanwhile. @param {Seat} seat @param {Throw} command @param {number} id */
function entryFor({ entries }, command, id) {
  entries[`${command} ${id}`] ??= { ...newTask(), faces: "", isOpen: false, heroic: false };
  return entries[`${command} ${id}`];
}

/** @param {Seat} seat @param {Throw} command @param {Roll} roll @param {{heroic?: boolean}} [terms] */
function realDice(seat, command, { check, offer }, terms) {
  const entry = entryFor(seat, command, check.id);
  const record = async () => {
    await send(command, { id: check.id, dice: [faces(entry.faces)], ...terms });
    Object.assign(entry, { faces: "", isOpen: false });
  };
  return html`
    <details open=${entry.isOpen} onToggle=${(event) => (entry.isOpen = event.currentTarget.hasAttribute("open"))}>
      <summary>${command === "roll" ? "I rolled real dice" : "Reroll with real dice"}</summary>
      <form class="stack tight" ...${submits(entry, record)}>
        ${offer?.signs && signKeys((sign) => (entry.faces = `${entry.faces} ${sign}`.trim()))}
        <div class="row">
          <input class="grow" inputmode=${offer?.signs ? "text" : "decimal"} required aria-label="Real dice" placeholder=${offer?.dice?.join(", ")} ...${bound(entry, "faces")} />
          <button>${command === "roll" ? "Record" : paidReroll(seat)}</button>
        </div>
        ${refusal(entry)}
      </form>
    </details>`;
}

/** After a tap the GM may know the word, so any other way of rolling would fail its receipt. @param {Seat} seat @param {Throw} command @param {Roll} roll @param {{heroic?: boolean}} [terms] */
function otherWay(seat, command, roll, terms) {
  if (earlierTap(command, roll.check.id, roll.offer?.fingerprint)) {
    return html`<p class="soft">Your earlier tap is on your receipt. Tapping again asks for the same dice.</p>`;
  }
  return seat.me.may_type_dice && realDice(seat, command, roll, terms);
}

/** @param {Seat} seat @param {Roll} roll */
function callCard(seat, roll) {
  const { check, offer } = roll;
  const [entry, tap] = [entryFor(seat, "roll", check.id), earlierTap("roll", check.id, offer?.fingerprint)];
  const mayPay = Boolean(offer?.moves.includes("heroic"));
  const heroic = mayPay && Boolean(tap ? tap.heroic : entry.heroic);
  return html`
    <section key="call ${check.id}" class="card turn" data-place="own ${check.id}">
      <div><p class="label">The GM calls #${check.id}</p><h2>${check.title}</h2><p class="soft">${check.working}</p></div>
      ${mayPay && html`
        <label class="flag"><input type="checkbox" ...${ticks(entry, "heroic")} checked=${heroic} disabled=${Boolean(tap)} />Spend ${seat.glance.rules.point.one} for advantage</label>`}
      ${button("primary big", "Roll", () => throwDice("roll", roll, { heroic }), { icon: icon("d20") })}
      ${otherWay(seat, "roll", roll, { heroic })}
    </section>`;
}

/** @param {Seat} seat @param {Roll} roll */
function resultCard(seat, roll) {
  const { check, offer } = roll;
  const { point } = seat.glance.rules;
  const may = (/** @type {string} */ move) => offer?.moves.includes(move);
  const asked = seat.glance.asks.some((ask) => ask.check === check.id);
  const buttons = [
    may("reroll") && button("gold grow", paidReroll(seat), () => throwDice("reroll", roll)),
    may("paid boost") && button("gold grow", `+${point.boost} for ${point.one}`, () => send("boost", { id: check.id, heroic: true })),
    may("deal") && !asked && button("grow", "Ask for a deal", () => send("ask-deal", { id: check.id })),
  ].filter(Boolean);
  const chances = [html`<div class="row">${buttons}</div>`, may("reroll") && otherWay(seat, "reroll", roll)];
  // A stray tap should not throw a success away.
  const folded = () => html`<details><summary>Change it anyway</summary><div class="stack tight">${chances}</div></details>`;
  // A roll that changes gets new buttons, so the keyboard leaves the one that has just spent a point.
  return html`
    <section key="result ${check.id}" class="card result" data-place="own ${check.id}">
      ${rollCard(check)}
      ${local(`chances ${check.working}`, {}, () => buttons.length > 0 && (check.outcome === "success" ? folded() : chances))}
      ${asked && html`<p class="soft">You asked for a deal: a natural 20 now, and the GM is owed a natural 1.</p>`}
    </section>`;
}

/** @param {Seat} seat @param {Api.RollDocument} check */
const isOurs = ({ me }, check) => me.characters.includes(check.character ?? "");

/** @param {Seat} seat */
export const waitingCalls = (seat) => seat.glance.calls.filter((call) => isOurs(seat, call));

/** @param {Roll} roll */
const canChange = ({ offer }) => ["reroll", "paid boost", "deal"].some((move) => offer?.moves.includes(move));

/** @param {Seat} seat @returns {Roll[]} */
function results(seat) {
  const { entries, offers } = seat.glance;
  const own = entries.flatMap(({ type, check }) => (type === "roll" && check && isOurs(seat, check) ? [check] : []));
  const recent = own.filter((check) => check.status === "resolved");
  const isOutdated = (/** @type {Api.RollDocument} */ check) =>
    waitingCalls(seat).some((call) => call.character === check.character && (check.kind !== "dice" || call.id > check.id));
  const latest = seat.me.characters.map((name) => recent.find((check) => check.character === name)).filter((check) => check && !isOutdated(check));
  const older = seat.olderRolls.filter(({ check }) => !own.some(({ id }) => id === check.id));
  return [...recent.map((check) => ({ check, offer: offers[check.id] })).filter((roll) => latest.includes(roll.check) || canChange(roll)), ...older];
}

/** @param {Seat} seat */
export function turn(seat) {
  const calls = waitingCalls(seat).map((check) => callCard(seat, { check, offer: seat.glance.offers[check.id] }));
  const cards = results(seat).map((roll) => resultCard(seat, roll));
  const folded = cards.slice(UNFOLDED);
  return html`
    <div id="turn" class="stack" aria-live="polite">${[...calls, ...cards.slice(0, UNFOLDED)]}</div>
    <details id="earlier" hidden=${!folded.length}><summary>${counted(folded.length, "earlier roll")}</summary><div class="stack">${folded}</div></details>`;
}

/** A glance holds only the latest lines, and a roll can change for as long as its session lasts. @param {Seat} seat */
export async function readOlderRolls(seat) {
  const { state, entries } = seat.glance;
  const holdsTheSession = !state.session || entries.some((entry) => entry.type === "session.started");
  seat.olderRolls = holdsTheSession ? [] : (await read("second-chances")).rolls;
}
