// Holding a log to the fingerprints and receipts that a player kept.

import { judgeReceipt } from "./receipts.js";

/**
 * `pinned` is the position up to which they pin the history, and `lost` the first that the log doesn't have.
 * @param {Format.Log} log @param {Format.Pin[]} pins @returns {{pinned: number, lost?: Format.Pin}}
 */
function comparePins(log, pins) {
  const place = pins.findIndex(({ position, fingerprint }) => !(position >= 1 && position <= log.length && log.fingerprint(position) === fingerprint));
  const held = place < 0 ? pins : pins.slice(0, place);
  return { pinned: held.at(-1)?.position ?? 0, lost: pins[place] };
}

/** @param {Format.Log} log @param {Format.Evidence} evidence */
export function compare(log, { pins, receipts, isAccepted }) {
  const isSound = !log.fault && !log.isNewer;
  const { pinned, lost } = comparePins(log, log.fault ? [] : pins);
  /** @param {Format.Receipt} receipt @returns {Format.Judgement} */
  function verdictOn(receipt) {
    if (!isSound) return { verdict: "unchecked", reason: "the log itself could not be confirmed" };
    if (!(receipt.position >= 1 && receipt.position <= pinned && log.fingerprint(receipt.position) === receipt.fingerprint)) {
      return { verdict: "unchecked", reason: "its fingerprint, or an earlier one, is not in this log" };
    }
    return judgeReceipt(receipt, log);
  }
  /** @type {Format.Verdict[]} */
  const verdicts = receipts.map((receipt) => ({ receipt, ...verdictOn(receipt) }));
  for (const each of verdicts) each.isAccepted = each.verdict === "changed" && isAccepted?.(each);
  const holds = isSound && !lost && !verdicts.some(({ verdict }) => verdict === "failed");
  return { holds, pinned, lost, verdicts };
}
