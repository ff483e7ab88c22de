// The answer, in plain words. A seat and the checker's own page both show it.

import { counted, sentence } from "../core/text.js";
import { h } from "./elements.js";
import { FromLaterRelease, Unusable } from "./faults.js";
import { askedFor } from "./rerolls/marks.js";
import { facesIn, lookUp, resultOf, STEPS } from "./rolls.js";
import { originsOf } from "./stages.js";

const MOST_UNFOLDED = 5;
const SAID = { failed: "not confirmed", changed: "changed", unchecked: "not checked", unused: "unused", confirmed: "confirmed" };
const BROKEN = "The record does not hold";
const UPGRADE = "It was written by a newer letitroll. Upgrade letitroll, and make the checker again.";

/** @param {number} count */
const number = (count) => count.toLocaleString("en");
/** @param {string} label @param {unknown[]} lines */
const listed = (label, lines) => h("div", h("p.label", label), h("ul.findings", lines.filter(Boolean).map((line) => h("li", line))));

/** @param {boolean} holds @param {string} tone @param {string} headline @param {unknown[]} rest */
function answer(holds, tone, headline, ...rest) {
  return h("div.verdict", { class: tone, "data-holds": String(holds) }, h("h3", headline), rest);
}

/** A later step of a roll, with its result before and after. @param {Format.Move | Format.Change} move */
export function stepOf(move) {
  const { event, before, after } = move;
  const results = event.type === "check.voided" ? `at ${resultOf(before.roll)}` : `from ${resultOf(before.roll)} to ${resultOf(after.roll)}`;
  if (!("why" in move)) return `${STEPS[event.type]}${event.free ? " for free" : ""} ${results}`;
  return `${STEPS[event.type]} ${results} by the GM${move.why ? `, who said “${move.why}”` : ""}`;
}

/** @param {Format.Verdict} verdict */
function reasonFor({ reason, thrown, since = [], changes = [], hadAmendment, isAccepted }) {
  if (!thrown) return reason;
  const steps = [...since, ...changes].sort((one, other) => one.event.position - other.event.position).map(stepOf);
  const story = [originsOf(thrown.after.roll).length ? `the dice are ${facesIn(thrown.after)}` : "it has no dice", ...steps].join(", then it was ");
  return `${story}${hadAmendment ? ", and an amendment since was undone" : ""}${isAccepted ? ". You agreed to that" : ""}`;
}

/** @param {Format.Verdict} each */
const receiptLine = (each) =>
  h("li", { "data-verdict": each.verdict }, h("b", `#${each.receipt.check}`), `, ${askedFor(each.receipt.mark)}, is ${SAID[each.verdict]}: ${reasonFor(each)}.`);

/** A long list is drawn only when it is opened. @param {Format.Verdict[]} verdicts */
function receiptLists(verdicts) {
  return Object.entries(SAID).map(([verdict, said]) => {
    const own = verdicts.filter((each) => each.verdict === verdict);
    if (!own.length) return null;
    const list = h("ul.findings", own.length <= MOST_UNFOLDED && own.map(receiptLine));
    const ontoggle = () => list.children.length || list.append(...own.map(receiptLine));
    return h("details", { open: own.length <= MOST_UNFOLDED, ontoggle }, h("summary", `${counted(own.length, "receipt")} ${said}`), list);
  });
}

/** @param {Format.Log} log @param {Format.Pin} lost @param {number} pinned */
function whatIsLost(log, lost, pinned) {
  const yours = ["Your fingerprint ", h("code", lost.fingerprint)];
  if (lost.position > log.length) {
    return [[yours, ` is of event ${number(lost.position)}, and this log ends at ${number(log.length)}.`], "The log is an older copy, was cut short, or is another campaign's. Ask your GM for the latest."];
  }
  const range = `events ${number(Math.min(pinned + 1, lost.position))} to ${number(lost.position)}`;
  const causes = pinned ? "It was rewritten, or put back from an older backup." : "It was rewritten, was put back from an older backup, or is another campaign's.";
  return [[yours, ` is not in this log: something in ${range} differs.`], `${causes} Ask your GM.`];
}

/** @param {Format.Log} log @param {number} pinned */
function whatHolds(log, pinned) {
  const { secrets } = log;
  return [
    listed("Checked", [
      `The chain of ${counted(log.length, "event")} is whole.`,
      log.witnessed > 0 && `Every witnessed throw follows from its sealed key and its word: ${number(log.witnessed)} in all.`,
      log.erasures.length > 0 && `Words were erased, and the log says so: ${counted(log.erasures.length, "erasure")}. No other words are missing.`,
    ]),
    listed("Not checked", [
      pinned > 0 && pinned < log.length && `That the history after event ${number(pinned)} wasn't rewritten.`,
      secrets > 0 && `What is in the GM's ${counted(secrets, "secret event")}.`,
      "That dice without a receipt were fair.",
      ["This page doesn't judge the rules, such as sums, results and points. ", h("code", "letitroll verify"), " does."],
    ]),
  ];
}

/**
 * The answer's tone, its headline and its first lines. Evidence that `isTooRecent` can fail a log, but not vouch for it.
 * @param {Format.Log} log @param {Format.Comparison} compared @param {Format.Evidence} evidence @returns {[string, string, ...unknown[]]}
 */
function gistOf(log, { pinned, lost, verdicts }, { isTooRecent }) {
  if (log.fault) {
    return ["bad", BROKEN, `Event ${number(log.fault.position)}: ${log.fault.message}.`, "Get a fresh copy of the log. If that fails too, show this to your GM."];
  }
  if (lost) return ["bad", BROKEN, ...whatIsLost(log, lost, pinned)];
  const rolls = (/** @type {string} */ verdict) => new Set(verdicts.filter((each) => each.verdict === verdict && !each.isAccepted).map((each) => each.receipt.check)).size;
  const kept = `Up to event ${number(pinned)}, the history is the one that you kept.`;
  if (rolls("failed")) return ["bad", `${counted(rolls("failed"), "roll")} did not go as you asked`, kept, "This says what happened, and not why. Ask your GM."];
  if (rolls("changed")) return ["warm", `The record holds, and the GM changed ${counted(rolls("changed"), "roll")} after the dice`, kept];
  if (pinned && !isTooRecent) return ["good", "The record holds", kept];
  return ["warm", "The log is whole, with nothing to compare it with", "A history that was rewritten from end to end would look the same."];
}

/**
 * The verdict, and the look-up of a roll. The evidence's `caveat` says what it lacks.
 * @param {Format.Log} log @param {Format.Comparison} compared @param {Format.Evidence} evidence
 */
export function verdictOn(log, compared, evidence) {
  const { holds, pinned, lost, verdicts } = compared;
  if (log.isNewer && !log.fault && !lost) return [refusalOf(new FromLaterRelease())];
  const [tone, headline, ...lines] = gistOf(log, compared, evidence);
  const said = [...lines, holds && evidence.caveat].filter(Boolean).map((line) => h("p", line));
  const verdict = answer(holds, tone, headline, log.name && h("p.label", log.name), said, receiptLists(verdicts), holds && whatHolds(log, pinned));
  return !log.fault && !log.isNewer && log.checks.size > 0 ? [verdict, lookUp(log)] : [verdict];
}

/** The answer when there was no check at all. It accuses nobody. @param {Error} error */
export function refusalOf(error) {
  if (error instanceof FromLaterRelease) return answer(false, "warm", "This log can't be checked here", h("p", UPGRADE));
  if (error instanceof Unusable) return answer(false, "warm", "Nothing was checked", h("p", error.message));
  if (!(error instanceof DOMException)) reportError(error);
  return answer(false, "warm", "Nothing was checked", h("p", "The file could not be read. Save it again, and try once more."), h("p.soft", sentence(error.message)));
}

export const progressBar = () => h("progress", { "aria-label": "Checking" });
