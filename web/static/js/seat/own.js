// A roll that the player makes from their own sheet.

import { Refusal, isAnswered, read } from "../core/api.js";
import { attempt } from "../core/tasks.js";
import { faces } from "../core/terms.js";
import { runTerms } from "../parts/actions.js";
import { clearToast } from "../parts/toasts.js";
import { callsToRoll, rollCall } from "./calls.js";
import { chosen, entryFor, newTerms, showAnswer } from "./state.js";
import { begin, recoverTaps } from "./taps.js";
import { targetsOf } from "./targets.js";
import { additionsIn } from "./terms.js";

/** @typedef {import("./state.js").Seat} Seat */
/** @typedef {import("./state.js").Wish} Wish */
/** @typedef {import("./state.js").Line} Line */

/** @param {Seat} seat @param {Line} line @param {number} [attack] @returns {Wish} */
function wishFor(seat, line, attack) {
  const { terms } = seat;
  const kind = line.kind === "check" ? terms.kind : line.kind;
  const what = terms.ability && line.entry && line.kind !== "save" ? `${terms.ability}/${line.what}` : line.what;
  // An attack's damage goes to whom the attack was for.
  const isAimed = kind === "attack" || (kind === "damage" && !attack && !seat.sheets.of(chosen(seat))?.attacks.some((each) => each.what === line.what));
  const target = (isAimed && targetsOf(seat).join(",")) || undefined;
  return { who: chosen(seat), kind, what, attack, target, task: terms.task.trim() || undefined, how: terms.how.trim() || undefined, ...additionsIn(terms) };
}

/** Real dice need no witness, so they take one command. @param {Wish} wish @param {string} typed @param {boolean} heroic */
function record({ kind, who, what, task, how, target, ...rest }, typed, heroic) {
  const named = kind === "initiative" ? { members: [who] } : { who, what: what || undefined, task, how, target };
  return runTerms(kind, { ...named, ...rest, heroic, dice: [faces(typed)] });
}

/** @param {Seat} seat @param {unknown} error */
async function showWhatStands({ own, glance }, error) {
  if (!(error instanceof Refusal && error.code === "locked" && error.details.check)) return;
  own.refusedAt = glance.state.position;
  own.standing = await read("offer/{id}", { id: error.details.check }).catch(() => null);
}

/** Send the roll that `own` holds, for the first time or again. @param {Seat} seat */
export function sendOwn(seat) {
  const { own } = seat;
  const { wish, typed } = own;
  const heroic = own.terms.heroic && wish?.kind !== "damage";
  return attempt(own, async () => {
    if (!wish) return;
    own.standing = null;
    try {
      showAnswer(seat, await (typed ? record(wish, typed, heroic) : begin({ command: "call", body: wish, heroic })));
      seat.question = null;
    } catch (error) {
      await showWhatStands(seat, error);
      if (own.standing) seat.question = null;
      // Once a lost answer's roll shows in the feed, another try would be a second roll.
      if (error instanceof Refusal) error.recorded?.then(() => Object.assign(seat, { question: null, terms: newTerms() }));
      throw error;
    }
  });
}

/** The GM's call for the very roll that the player has tapped on the sheet. @param {Seat} seat @param {Line} line */
const callFor = (seat, line) =>
  callsToRoll(seat).find(({ check }) => {
    const isSame = line.entry ? check.skill === line.entry : !check.skill && check.ability === (line.ability ?? null);
    return check.character === chosen(seat) && check.kind === line.kind && line.kind !== "damage" && isSame;
  });

/** The terms last one roll, whatever becomes of it. @param {Seat} seat @param {Line} line @param {number} [attack] @param {string} [typed] */
export function rollLine(seat, line, attack, typed) {
  if (seat.own.busy) return undefined;
  const called = seat.terms.task.trim() ? undefined : callFor(seat, line);
  if (called) {
    const entry = entryFor(seat, "roll", called.check.id);
    const [onTheCard, inTheBar] = [entry.terms, seat.terms];
    for (const flag of /** @type {const} */ (["advantage", "disadvantage", "heroic"])) onTheCard[flag] ||= inTheBar[flag];
    for (const list of /** @type {const} */ (["quick", "without"])) onTheCard[list] = [...new Set([...onTheCard[list], ...inTheBar[list]])];
    onTheCard.mod ||= inTheBar.mod;
    Object.assign(onTheCard.numbers, inTheBar.numbers);
    seat.terms = newTerms();
    entryFor(seat, "roll by hand", called.check.id).isOpen = seat.isByHand;
    return seat.isByHand ? undefined : rollCall(seat, called);
  }
  const needs = line.needs_ability && !seat.terms.ability ? "ability" : seat.isByHand && !typed && "faces";
  seat.own.error = null;
  if (needs) {
    seat.question = { line, attack, needs, faces: "" };
    seat.terms.panel = "";
    return undefined;
  }
  Object.assign(seat.own, { typed: typed ?? "", wish: wishFor(seat, line, attack), terms: seat.terms, how: seat.terms.how });
  // Real dice that are refused are typed again for the same roll, so its terms stay with the question.
  if (typed) return sendOwn(seat).then(() => seat.question || Object.assign(seat, { terms: newTerms() }));
  Object.assign(seat, { terms: newTerms(), question: null });
  if (seat.aim.isSeveral && line.kind === "damage") Object.assign(seat.aim, { targets: [], isSeveral: false });
  return sendOwn(seat);
}

/** After each glance: finish the rolls that were cut off, and take away a refusal that is no longer true. @param {Seat} seat */
export async function catchUp(seat) {
  const { own, glance } = seat;
  if (own.standing && glance.state.position > own.refusedAt) {
    const { id } = own.standing.check;
    const isReleased = !glance.state.more_locks && !glance.state.locks.some((lock) => lock.check === id);
    if (isReleased || callsToRoll(seat).some(({ check }) => check.id > id)) Object.assign(own, { error: null, standing: null });
  }
  await recoverTaps(glance, (answer) => {
    if (answer) showAnswer(seat, answer);
    if (!isAnswered(own.error)) own.error = null;
    clearToast();
  });
}
