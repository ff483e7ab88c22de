// A player's own results, each with the buttons that the rules still allow on it.

import { badInput, read } from "../core/api.js";
import { html, local, redraw } from "../core/html.js";
import { counted, sentence } from "../core/text.js";
import { send } from "../core/writes.js";
import { button } from "../parts/actions.js";
import { appealsOn, questionButton } from "../parts/appeals.js";
import { chooseDice, choosePoints } from "../parts/chances/choices.js";
import { opener } from "../parts/commands.js";
import { rollCard } from "../parts/rolls.js";
import { rollLine } from "./own.js";
import { isOurs, rollsOwn } from "./state.js";
import { realDice, shown, tappedAlready, throwDice } from "./throws.js";
import { earlierTap } from "./witness.js";

const QUIET = 400;

/** @typedef {import("./state.js").Seat} Seat */
/** @typedef {import("./state.js").Roll} Roll */
/**
 * A second chance. One with `choose` opens a dialog, which gives the rest of its terms.
 * @typedef {{label: string, command: "reroll" | "boost", terms: {heroic?: boolean, effect?: string}, hasDice: boolean, choose?: Chooser}} Chance
 */
/** @typedef {(work: (chosen: import("../parts/chances/choices.js").Chosen) => unknown) => void} Chooser */

/** A player can question any roll that they can see. @type {import("../parts/rolls.js").Moves} */
export const appealMoves = (check) => ({ shown: check.appeals.length ? [appealsOn(check)] : [], folded: [questionButton(check)] });

/** The rerolls and the bonuses that a roll can still have. @param {Seat} seat @param {Roll} roll @returns {Chance[]} */
function chancesOf({ me }, { check, offer }) {
  const { moves = [], effects = [], reroll, boost } = offer ?? {};
  /** @param {string} label @param {Chance["terms"]} terms @returns {Chance} */
  const rerolling = (label, terms) => {
    // After a tap the GM may know its word, so the dice that it named are the ones.
    const isOpen = reroll?.choose && !hasTappedReroll({ check, offer });
    return { label, command: "reroll", terms, hasDice: !isOpen, choose: isOpen ? (work) => chooseDice(check, reroll, { label, mayType: me.may_type_dice }, work) : undefined };
  };
  /** @type {(Chance | false | null | undefined | "")[]} */
  const chances = [
    ...effects.map(({ command, name, label, sides }) => (command === "reroll" ? rerolling(label, { effect: name }) : { label, command, terms: { effect: name }, hasDice: sides.length > 0 })),
    moves.includes("reroll") && reroll && rerolling(reroll.label, {}),
    boost?.label && { label: boost.label, command: "boost", terms: { heroic: true }, hasDice: boost.amounts[0].throws },
    boost?.several && { label: boost.several, command: "boost", terms: {}, hasDice: false, choose: (work) => choosePoints(check, boost, me.may_type_dice, work) },
  ];
  return chances.flatMap((chance) => chance || []);
}

/**
 * A dialog shows the roll as it was when it opened, and its places or points could mean something else by now.
 * @template Chosen @param {Seat} seat @param {Api.RollDocument} check @param {Chosen} chosen
 */
function ifUnchanged(seat, check, chosen) {
  const now = ownResults(seat).find((roll) => roll.check.id === check.id)?.check;
  const isAhead = seat.answer?.id === check.id && seat.answer.position > seat.glance.state.position;
  if (now && !isAhead && now.working !== check.working) throw badInput("this roll has changed meanwhile.", "cancel, and look at it again");
  return chosen;
}

/** @param {Roll} roll */
const hasTappedReroll = ({ check, offer }) => Boolean(offer?.fingerprint && earlierTap("reroll", check.id, offer.fingerprint));

/** @param {Seat} seat @param {Roll} roll */
function secondChances(seat, roll) {
  const { check, offer } = roll;
  const chances = chancesOf(seat, roll);
  /** @param {Chance} chance @param {import("../parts/chances/choices.js").Chosen} [chosen] */
  const take = ({ command, terms }, chosen) =>
    command === "reroll" && !chosen?.dice ? throwDice(seat, command, roll, { ...terms, ...chosen }) : shown(seat, send(command, { id: check.id, ...terms, ...chosen }));
  /** @param {Chance} chance */
  const buttonFor = (chance) => {
    const { label, choose } = chance;
    return choose ? opener("gold grow", `${label}…`, () => choose((chosen) => take(chance, ifUnchanged(seat, check, chosen)))) : button("gold grow", sentence(label), () => take(chance));
  };
  const mayAsk = offer?.moves.includes("deal") && !hasAskedForADeal(seat, check);
  const buttons = [
    ...chances.map(buttonFor),
    mayAsk && button("grow", "Ask for a deal", () => send("ask-deal", { id: check.id })),
  ].filter(Boolean);
  if (!buttons.length) return null;
  const hasTapped = hasTappedReroll(roll) && chances.some(({ command }) => command === "reroll");
  const typed = chances.filter(({ command, hasDice }) => seat.me.may_type_dice && hasDice && !(hasTapped && command === "reroll"));
  const ways = typed.map(({ label, command, terms }) => [sentence(label), (/** @type {string[]} */ dice) => send(command, { id: check.id, dice, ...terms })]);
  const summary = typed.every(({ command }) => command === "reroll") ? `${sentence(offer?.reroll?.name ?? "reroll")} with real dice` : "With real dice";
  const all = [html`<div class="row">${buttons}</div>`, hasTapped && tappedAlready(), ways.length > 0 && realDice(seat, "reroll", roll, summary, Object.fromEntries(ways))];
  // A stray tap should not throw a success away.
  return check.outcome === "success" ? html`<details><summary>Change it anyway</summary><div class="stack tight">${all}</div></details>` : all;
}

/** @param {Seat} seat @param {Api.RollDocument} check */
const hasAskedForADeal = ({ glance }, check) => glance.asks.some((ask) => ask.kind === "deal" && ask.check === check.id);

/** @param {Seat} seat @param {Roll} roll */
function damageButton(seat, { check, offer }) {
  const line = seat.sheets.of(check.character ?? "")?.attacks.find((each) => each.what === check.skill)?.deals;
  if (!(offer?.damage && line && rollsOwn(seat))) return null;
  const press = () => {
    seat.who = check.character ?? "";
    return rollLine(seat, line, check.id);
  };
  return html`<button type="button" class="primary" onClick=${press}>Roll damage</button>`;
}

/** A roll that changes gets new buttons, so the keyboard leaves the one that has just spent a point. @param {Seat} seat @param {Roll} roll */
export function resultCard(seat, roll) {
  const { check } = roll;
  return html`
    <section key="result ${check.id}" class="card result" data-place="own ${check.id}">
      ${rollCard(check, appealMoves)}
      ${isOurs(seat, check) && [damageButton(seat, roll), local(`chances ${check.working}`, {}, () => secondChances(seat, roll))]}
      ${hasAskedForADeal(seat, check) && html`<p class="soft">You asked for a deal: a natural 20 now, and the GM is owed a natural 1.</p>`}
    </section>`;
}

/** The seat's results, newest first. @param {Seat} seat @returns {Roll[]} */
export function ownResults(seat) {
  const { entries, offers } = seat.glance;
  const own = entries.flatMap(({ type, check }) => (type === "roll" && check && isOurs(seat, check) ? [check] : []));
  const older = seat.olderRolls.filter(({ check }) => !own.some(({ id }) => id === check.id));
  return [...own.filter((check) => check.status === "resolved").map((check) => ({ check, offer: offers[check.id] })), ...older];
}

/** The other results that can still change. @param {Seat} seat @param {number | undefined} docked */
export function earlierResults(seat, docked) {
  const rolls = ownResults(seat).filter((roll) => roll.check.id !== docked && (chancesOf(seat, roll).length || roll.offer?.moves.includes("deal")));
  return html`
    <details id="earlier" hidden=${!rolls.length}>
      <summary>${counted(rolls.length, "earlier roll")} that can still change</summary>
      <div class="stack tight">${rolls.map((roll) => resultCard(seat, roll))}</div>
    </details>`;
}

let timer = 0;

/**
 * A glance holds only the latest lines, and a roll can change for as long as its session lasts. The older rolls are read once
 * the table is quiet, or every seat would ask for them between a tap's call and its roll.
 * @param {Seat} seat
 */
export function readOlderRolls(seat) {
  const { glance } = seat;
  const holdsTheSession = !glance.state.session || glance.entries.some((entry) => entry.type === "session.started");
  clearTimeout(timer);
  if (holdsTheSession) seat.olderRolls = [];
  const take = (/** @type {Api.SecondChances} */ { rolls }) => {
    if (seat.glance === glance) seat.olderRolls = rolls;
    redraw();
  };
  // If this fails, so does the stream, and the next update reads them again.
  if (!holdsTheSession) timer = setTimeout(() => read("second-chances").then(take, () => {}), QUIET);
}
