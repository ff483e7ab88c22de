// What a player's browser keeps, so that it need not take the GM's word: receipts and fingerprints.

import { campaign } from "../core/page.js";
import { randomHex, send } from "../core/writes.js";

const KEY = `letitroll:${campaign}`;

/** @typedef {{word: string, fingerprint?: string | null, heroic?: boolean}} Tap */
/**
 * @typedef {object} Kept
 * @property {string | null} fingerprint The latest.
 * @property {string[]} earlier
 * @property {{fingerprint: string, seen?: boolean}[]} broken
 * @property {Record<string, string>} calls Each call's fingerprint, by its id.
 * @property {Record<string, Tap>} words
 * @property {string[]} aside
 * @property {number} [asideAt]
 * @property {number} [since]
 * @property {number} [offeredAfter] The number of sessions that had ended.
 */

/** Read afresh each time, since another tab may have written. @returns {Kept} */
const kept = () => ({ fingerprint: null, broken: [], calls: {}, words: {}, earlier: [], aside: [], ...JSON.parse(localStorage.getItem(KEY) ?? "{}") });

/** @param {(record: Kept) => unknown} change */
function keep(change) {
  const record = kept();
  change(record);
  localStorage.setItem(KEY, JSON.stringify(record));
}

export const lastFingerprint = () => kept().fingerprint;
/** @param {string | null} fingerprint */
export const positionOf = (fingerprint) => (fingerprint ? parseInt(fingerprint, 10) : 0);

/** The fingerprints that the history once gave, and no longer does. */
export const broken = () => kept().broken.filter((each) => !each.seen).map((each) => each.fingerprint);
export const acknowledge = () =>
  keep((record) => {
    for (const each of record.broken) each.seen = true;
  });

/** @param {Kept} record @param {string | null} ours @param {string | null} theirs */
function compare(record, ours, theirs) {
  if (ours && ours !== theirs && !record.broken.some((each) => each.fingerprint === ours)) record.broken.push({ fingerprint: ours });
}

/** @param {Api.BriefState} state */
const sessionsEnded = ({ session, sessions }) => (session ? session - 1 : sessions);

/**
 * Whether a session has ended since the receipts were last saved or waved away, even while this page was closed.
 * @param {Api.BriefState} state
 */
export const isOfferDue = (state) => sessionsEnded(state) > (kept().offeredAfter ?? Infinity);
/** @param {Api.BriefState} state */
export const settleOffer = (state) => keep((record) => (record.offeredAfter = sessionsEnded(state)));

/** The fingerprint of what this tab shows, and so of the terms that its player agrees to. @type {string | null} */
let shown;
/** @type {number | null} */
let sessionShown;

/** `asked` is the fingerprint whose position the glance was asked about. @param {Api.Glance} glance @param {string | null} asked */
export function watch(glance, asked) {
  const isNewStretch = !shown || sessionShown !== glance.state.session;
  [shown, sessionShown] = [glance.fingerprint, glance.state.session];
  keep((record) => {
    compare(record, asked, glance.kept);
    if (!record.fingerprint) record.since = Date.now();
    // Only the server's word says that the last one still holds. One from each visit and session stays, to hold the log to.
    if (isNewStretch) record.earlier = [...new Set([...record.earlier, record.fingerprint ?? glance.fingerprint ?? ""])];
    record.fingerprint = glance.fingerprint;
    record.offeredAfter = Math.min(record.offeredAfter ?? Infinity, sessionsEnded(glance.state));
    for (const [id, { fingerprint }] of Object.entries(glance.offers)) {
      if (!fingerprint) continue;
      compare(record, record.calls[id], fingerprint);
      record.calls[id] = fingerprint;
    }
  });
}

/**
 * A call goes by its own fingerprint too, since a backup that is put back hands out the same ids again.
 * @param {string} command @param {number} id @param {string | null} [call]
 */
const slotOf = (command, id, call) => `${command}:${id}:${call}`;
/** @param {string} command @param {number} id @param {string | null} [call] @returns {Tap | undefined} */
export const earlierTap = (command, id, call) => kept().words[slotOf(command, id, call)];

/**
 * Roll or reroll with a fresh word. The receipt is stored before the word leaves this browser, and is never dropped.
 * @param {"roll" | "reroll"} command @param {number} id @param {string} call @param {{heroic?: boolean}} [terms]
 */
export function witness(command, id, call, terms) {
  // A second try sends the same word, or a server could refuse until it liked the dice.
  const tap = earlierTap(command, id, call) ?? { word: randomHex(), fingerprint: shown, ...terms };
  keep((record) => (record.words[slotOf(command, id, call)] = tap));
  return send(command, { id, word: tap.word, ...terms });
}

/** @param {[string, Tap]} entry */
function receipt([slot, { word, fingerprint, heroic }]) {
  const [command, id, call] = slot.split(":");
  const mark = command === "reroll" ? "+reroll" : heroic ? "+heroic" : "";
  return `${id}${mark}:${fingerprint ?? call}:${word}`;
}

/** @param {string} line */
const fingerprintIn = (line) => line.split(":")[1] ?? line;

export const keptSince = () => kept().since;

/** Every fingerprint and then every receipt, one to a line. */
export function allEvidence() {
  const { earlier, broken, fingerprint, words } = kept();
  const fingerprints = [...earlier, ...broken.map((each) => each.fingerprint), fingerprint].flatMap((each) => each || []);
  return [...new Set(fingerprints), ...Object.entries(words).map(receipt)];
}

/** The lines that a log is held to. */
export function evidenceInForce() {
  const aside = new Set(kept().aside);
  return allEvidence().filter((line) => !aside.has(fingerprintIn(line)));
}

export const receipts = () => evidenceInForce().filter((line) => line.includes(":"));

/** When the player last agreed to go on from a changed history, if anything is set aside for that. */
export function setAsideAt() {
  const { aside, asideAt } = kept();
  return aside.length ? asideAt : null;
}

/** Every fingerprint that this browser has, also those of its receipts and of the calls that it saw. */
export const fingerprintsSeen = () => [...new Set([...allEvidence().map(fingerprintIn), ...Object.values(kept().calls), ...kept().aside])];

/**
 * Stop holding logs to these fingerprints, and to the receipts that rest on them. All of them stay in the evidence.
 * @param {string[]} lost
 */
export function setAside(lost) {
  acknowledge();
  keep((record) => {
    Object.assign(record, { aside: lost, asideAt: Date.now() });
    // The log hands out those calls' ids again, which must not raise the alarm anew.
    for (const [id, fingerprint] of Object.entries(record.calls)) if (lost.includes(fingerprint)) delete record.calls[id];
  });
}
