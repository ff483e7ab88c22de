// A player's check: the checker, run in this browser on the players' log and all that the browser kept.

import { compare } from "../checker/comparison.js";
import { readEvidence } from "../checker/evidence.js";
import { readLog } from "../checker/log.js";
import { refusalOf, stepOf, verdictOn } from "../checker/verdict.js";
import { Refusal, address, request } from "../core/api.js";
import { html, onArrival } from "../core/html.js";
import { counted, sentence, when } from "../core/text.js";
import { button } from "../parts/actions.js";
import { asText, saveEvidence } from "../seat/saving.js";
import { acceptedChanges, evidenceInForce, fingerprintsSeen, keptAppeals, keptSince, positionOf, receipts, setAside, setAsideAt, tapsAnswered, waivedReceipts } from "../seat/witness.js";
import { unasked } from "./proposals.js";
import { check, status } from "./status.js";

/** @typedef {import("./status.js").Finding} Finding */

/** Fingerprints that the server gave during this visit say nothing of what it did before. */
const hasNothingToCompare = () => !receipts().length && (keptSince() ?? 0) >= performance.timeOrigin;

function whatIsAside() {
  const { length } = waivedReceipts();
  return [
    hasNothingToCompare() && "This browser has no receipts, and no fingerprint from before this visit. You can add any that you saved.",
    setAsideAt() && `On ${when(setAsideAt())} you went on from a changed history. What it lost is in your evidence, and is no longer checked.`,
    length && `You went on from ${counted(length, "failed receipt")}, which your evidence keeps.`,
  ].filter(Boolean).join(" ");
}

/** A change goes by its fingerprint, so to accept it is to accept no later one. @param {Format.Log} log @param {Format.Change} change */
const keyOf = (log, change) => log.fingerprint(change.event.position);

/** The changes that the player has neither asked for nor accepted. @param {Format.Log} log @param {Format.Verdict} verdict */
function openChanges(log, { changes = [] }) {
  const accepted = acceptedChanges();
  const latest = changes.findLastIndex((each) => accepted.includes(keyOf(log, each)));
  return unasked(log, changes, keptAppeals()).filter((each) => changes.indexOf(each) > latest);
}

/** One for each failed receipt, and one for each changed roll, however many receipts it has. @param {Format.Log} log @param {Format.Verdict[]} verdicts @returns {Finding[]} */
function findingsIn(log, verdicts) {
  /** @type {Map<number, Map<number, Format.Change>>} */
  const changed = new Map();
  /** @type {Finding[]} */
  const failed = [];
  for (const each of verdicts) {
    const { check, mark, fingerprint, word } = each.receipt;
    if (each.verdict === "failed") {
      failed.push({ verdict: each.isWaiting ? "waiting" : "failed", check, key: `${check}${mark}:${fingerprint}:${word}`, lines: [`${sentence(each.reason ?? "")}.`] });
    }
    for (const change of openChanges(log, each)) changed.set(check, (changed.get(check) ?? new Map()).set(change.event.position, change));
  }
  return failed.concat([...changed].map(([check, byPosition]) => {
    const changes = [...byPosition.values()].sort((one, other) => one.event.position - other.event.position);
    return { verdict: "changed", check, key: keyOf(log, changes[changes.length - 1]), lines: changes.map((each) => `${sentence(stepOf(each))}.`) };
  }));
}

/** An honest restore looks just like a rewrite, so it is the player's to say that the log may go on from here. @param {string[]} lost */
function wayOn(lost) {
  const goOn = () => {
    saveEvidence(status.glance?.state.campaign);
    setAside(lost);
    return check();
  };
  return html`
    <div class="notice">
      <strong>Did your GM put back a backup?</strong>
      <span>If you accept that, later checks leave out what this log has lost, and hold it to all the rest. Your evidence of the change is saved as a file.</span>
      <span>If a call of yours is waiting again, your receipt still binds it. Tap Roll, and you get the same dice.</span>
      <div>${button("", "Save my evidence, and go on from here", goOn)}</div>
    </div>`;
}

/** The checker draws with no library. @param {HTMLElement | undefined} node */
function showing(node) {
  const [key, attach] = [String(performance.now()), onArrival((holder) => holder.replaceChildren(node ?? ""))];
  return () => node && html`<div key=${key} ...${attach} />`;
}

/** @param {(share: number) => void} advance @returns {Promise<import("./status.js").Checked>} */
export async function inspect(advance) {
  await tapsAnswered();
  // Taken before the log is, since play goes on meanwhile and the log must reach all of it.
  const [kept, seen] = [readEvidence(asText(evidenceInForce())), fingerprintsSeen()];
  const response = await request(address("export", { format: "jsonl", view: "players" }));
  const file = await response.blob().catch(() => Promise.reject(new Refusal({ code: "unreachable", message: "the log was cut off on its way.", steps: [{ words: "try again" }] })));
  const log = await readLog(file, advance).catch(refusalOf);
  if (log instanceof HTMLElement) return { result: { state: "unchecked", fingerprint: null, findings: [] }, details: showing(log) };
  /** @type {Format.Evidence} */
  const evidence = { ...kept, isTooRecent: hasNothingToCompare(), caveat: whatIsAside(), isAccepted: (verdict) => !openChanges(log, verdict).length };
  const compared = compare(log, evidence);
  const [verdict, rolls] = verdictOn(log, compared, evidence);
  const [showVerdict, showRolls] = [showing(verdict), showing(rolls)];
  const lost = seen.filter((each) => positionOf(each) > log.length || log.fingerprint(positionOf(each)) !== each);
  const state = log.fault || compared.lost ? "broken" : log.isNewer ? "unchecked" : compared.pinned && !evidence.isTooRecent ? "holds" : "whole";
  return {
    result: { state, fingerprint: log.fault ? null : log.fingerprint(log.length), findings: findingsIn(log, compared.verdicts) },
    details: () => html`<div>${showVerdict()}</div>${compared.lost && wayOn(lost)}<div>${showRolls()}</div>`,
  };
}
