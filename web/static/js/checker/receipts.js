// Whether a sound log bears out a receipt. What the GM changes once they know the word fails it before the throw, and marks it after.

import { amendmentsIn, cameAndWent } from "./amendments.js";
import { isThrow } from "./events.js";
import { askedFor, rerollMark } from "./rerolls/marks.js";
import { endOfCall, endOfTerms, stagesOf } from "./stages.js";

/** @param {Format.Event} event */
const markOf = ({ type, heroic, only }) => (type === "check.rerolled" ? rerollMark(only) : heroic ? "+heroic" : "");

/** @param {Format.Receipt} receipt @param {Format.Event[]} events */
function pinsWholeTerms({ position }, events) {
  const terms = events.findLast((event) => event.call && event.position <= position) ?? events[0];
  return position >= (terms === events[0] ? endOfCall(events) : endOfTerms(terms));
}

/** @param {Format.Receipt} receipt @param {Format.Event[]} events @param {Format.Event} thrown */
function faultInDice({ mark, word }, events, thrown) {
  if (!thrown.witness) return `the check was rolled otherwise, on dice that were ${thrown.roll.origin} and not witnessed`;
  if (thrown.witness.word !== word) return "the check was rolled otherwise, with another word";
  if (markOf(thrown) !== mark) return `the check was rolled otherwise, as ${askedFor(markOf(thrown))}`;
  if (events.some((event) => isThrow(event) && event.position < thrown.position && event.witness?.word === word)) {
    return "its word was known from an earlier roll";
  }
}

/** The void of a throw's roll, and the undo of the throw itself. @param {Format.Move} thrown @param {Format.Move[]} later */
function takingBack(thrown, later) {
  /** @type {Format.Move[]} */
  const standing = [];
  return later.filter((move) => {
    const { type, undone } = move.event;
    if (type === "check.rerolled") standing.push(move);
    return type === "check.voided" || (type === "check.restored" && undone === "reroll" && standing.pop() === thrown);
  });
}

/** It is in the event, in the undo that caused it, or with a hidden DC that has been revealed. @param {Format.Log} log @param {Format.Event} event */
function publicReason(log, event) {
  const [first, next] = [log.events[event.command], log.events[event.position + 1]];
  const isOpened = next?.type === "check.dc_hidden" && log.opened.has(next.position);
  return (event.type !== "check.dc_hidden" && event.why) || (first?.type === "command.undone" && first.why) || (isOpened && next.why) || null;
}

/** @param {string} reason @returns {Format.Judgement} */
const failed = (reason) => ({ verdict: "failed", reason });

/**
 * Where the dice are the word's, it has the stage of their throw, the play `since`, and the GM's `changes`.
 * @param {Format.Receipt} receipt @param {Format.Log} log @returns {Format.Judgement}
 */
export function judgeReceipt(receipt, log) {
  const events = log.checks.get(receipt.check);
  if (!events?.[0].call || events[0].position > receipt.position) return failed("this log shows no such call by the time of its fingerprint");
  const moves = [...stagesOf(events)];
  const later = moves.filter(({ event }) => event.position > receipt.position);
  const isReroll = receipt.mark.startsWith("+reroll");
  const thrown = later.find(({ event }) => event.type === (isReroll ? "check.rerolled" : "check.rolled"));
  if (!thrown && isReroll) return { verdict: "unused", reason: "no reroll follows its fingerprint" };
  if (!pinsWholeTerms(receipt, events)) return failed("its fingerprint is from before the terms were complete");
  if (!thrown) {
    if (events.some((event) => event.type === "check.voided")) return failed("the check was voided, and never rolled");
    return { ...failed("the check was not rolled after its fingerprint"), isWaiting: !events.some(isThrow) };
  }
  const undone = cameAndWent(moves, receipt.position);
  const amendments = amendmentsIn(moves, events).filter((move) => later.includes(move) && !undone.has(move.event.command));
  const first = amendments[0]?.event.position;
  if (first < thrown.event.position) return failed(`the check was changed between its fingerprint and its dice, at event ${first}`);
  const fault = faultInDice(receipt, events, thrown.event);
  if (fault) return failed(fault);
  const corrections = [...amendments, ...takingBack(thrown, later)];
  const changes = later.filter((move) => corrections.includes(move)).map((move) => ({ ...move, why: publicReason(log, move.event) }));
  /** @param {Format.Move} move */
  const isPlay = (move) => move !== thrown && move.event.roll && move.before.roll && !move.event.call && !corrections.includes(move);
  return { verdict: changes.length ? "changed" : "confirmed", thrown, since: later.filter(isPlay), changes, hadAmendment: undone.size > 0 };
}
