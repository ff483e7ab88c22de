// Whether a sound log bears out a receipt. Each choice that a GM who knows the word could still make fails it.

import { amendmentsIn, cameAndWent } from "./amendments.js";
import { isThrow } from "./events.js";
import { endOfCall, endOfTerms, stagesOf } from "./stages.js";

/** @type {Record<string, string>} */
export const ASKED = { "": "a plain roll", "+heroic": "a roll with a heroic point", "+reroll": "a reroll" };

/** @param {Format.Event} event */
const markOf = ({ type, heroic }) => (type === "check.rerolled" ? "+reroll" : heroic ? "+heroic" : "");

/** @param {Format.Receipt} receipt @param {Format.Event[]} events @param {Set<number>} undone */
function faultInTerms({ position }, events, undone) {
  const terms = events.findLast((event) => event.call && event.position <= position) ?? events[0];
  if (position < (terms === events[0] ? endOfCall(events) : endOfTerms(terms))) return "its fingerprint is from before the terms were complete";
  if (events.some((event) => event.type === "check.voided")) return "the check was voided";
  const change = [...amendmentsIn(events)].find(({ event }) => event.position > position && !undone.has(event.command));
  if (change) return `the check was changed after its fingerprint, at event ${change.event.position}`;
}

/** @param {Format.Event} reroll @param {Format.Event[]} events */
function stands(reroll, events) {
  const standing = [];
  for (const event of events) {
    if (event.type === "check.rerolled") standing.push(event);
    if (event.type === "check.restored" && event.undone === "reroll") standing.pop();
  }
  return standing.includes(reroll);
}

/** @param {Format.Receipt} receipt @param {Format.Event[]} events @param {Format.Event | undefined} thrown */
function faultInDice({ mark, word }, events, thrown) {
  if (!thrown) return "the check was not rolled after its fingerprint";
  if (!thrown.witness) return `the check was rolled otherwise, on dice that were ${thrown.roll.origin} and not witnessed`;
  if (thrown.witness.word !== word) return "the check was rolled otherwise, with another word";
  if (markOf(thrown) !== mark) return `the check was rolled otherwise, as ${ASKED[markOf(thrown)]}`;
  if (events.some((event) => isThrow(event) && event.position < thrown.position && event.witness?.word === word)) {
    return "its word was known from an earlier roll";
  }
  if (mark === "+reroll" && !stands(thrown, events)) return "the reroll was undone";
}

/**
 * A confirmed one has the stage of its throw and, in `since`, each other stage that gave the check a new roll.
 * @param {Format.Receipt} receipt @param {Format.Event[] | undefined} events @returns {Format.Judgement}
 */
export function judgeReceipt(receipt, events) {
  if (!events?.[0].call || events[0].position > receipt.position) {
    return { verdict: "failed", reason: "this log shows no such call by the time of its fingerprint" };
  }
  const later = [...stagesOf(events)].filter(({ event }) => event.position > receipt.position);
  const type = receipt.mark === "+reroll" ? "check.rerolled" : "check.rolled";
  const thrown = later.find(({ event }) => event.type === type);
  if (!thrown && receipt.mark === "+reroll") return { verdict: "unused", reason: "no reroll follows its fingerprint" };
  const undone = cameAndWent(events, receipt.position);
  const reason = faultInTerms(receipt, events, undone) ?? faultInDice(receipt, events, thrown?.event);
  if (reason) return { verdict: "failed", reason };
  /** @param {Format.Move} stage */
  const isPlay = (stage) => stage !== thrown && stage.event.roll && stage.before.roll && !stage.event.call;
  return { verdict: "confirmed", thrown, since: later.filter(isPlay), hadAmendment: undone.size > 0 };
}
