// What a player's browser keeps, so that it need not take the GM's word: receipts, fingerprints and appeals.

import { rerollMark } from "../checker/rerolls/marks.js";
import { campaign } from "../core/page.js";
import { randomHex, send } from "../core/writes.js";

const KEY = `letitroll:${campaign}`;

/**
 * @typedef {object} Tap
 * @property {string} word
 * @property {string | null} [fingerprint] Of what the player saw.
 * @property {string[]} [before] Earlier ones of the same roll, latest first, for a backup that has lost that one.
 * @property {boolean} [heroic]
 * @property {number[]} [only] The places of the dice that the player chose for a reroll.
 * @property {boolean} [isUnanswered]
 */
/** @typedef {{check: number, fingerprint: string, time: number, advantage: boolean, disadvantage: boolean, mod: string[], isTold?: boolean}} Appeal */
/**
 * @typedef {object} Kept
 * @property {string | null} fingerprint The latest.
 * @property {string[]} earlier
 * @property {{fingerprint: string, seen?: boolean}[]} broken
 * @property {Record<string, string>} calls Each call's fingerprint, by its id.
 * @property {Record<string, Tap>} words
 * @property {string[]} brought Lines of a saved file, as from another browser.
 * @property {Appeal[]} appeals Without their words, which can be erased.
 * @property {string[]} accepted The GM's changes that the player has agreed to.
 * @property {string[]} waived The failed receipts that the player has gone on from.
 * @property {string[]} aside
 * @property {number} [asideAt]
 * @property {number} [since]
 * @property {number} [offeredAfter] The number of sessions that had ended.
 */

/** @param {string | null} text @returns {Kept} */
const parsed = (text) => ({
  ...{ fingerprint: null, broken: [], calls: {}, words: {}, earlier: [], brought: [], appeals: [], accepted: [], waived: [], aside: [] },
  ...JSON.parse(text ?? "{}"),
});

let last = { text: /** @type {string | null} */ (null), record: parsed(null) };

/** Read afresh each time, since another tab may have written. Every redraw asks, and a year's receipts are slow to parse. */
function kept() {
  const text = localStorage.getItem(KEY);
  if (text !== last.text) last = { text, record: parsed(text) };
  return last.record;
}

/** @param {(record: Kept) => unknown} change */
function keep(change) {
  const record = parsed(localStorage.getItem(KEY));
  change(record);
  localStorage.setItem(KEY, JSON.stringify(record));
}

export const lastFingerprint = () => kept().fingerprint;
/** @param {string | null} fingerprint */
export const positionOf = (fingerprint) => (fingerprint ? parseInt(fingerprint, 10) : 0);

/** The fingerprints that the history once gave, and no longer does. */
export const broken = () => kept().broken.filter((each) => !each.seen).map((each) => each.fingerprint);
export const timesBroken = () => kept().broken.length;
export const acknowledge = () =>
  keep((record) => {
    for (const each of record.broken) each.seen = true;
  });

/** @param {Kept} record @param {string | null} ours @param {string | null} theirs */
function compare(record, ours, theirs) {
  if (ours && ours !== theirs && !record.broken.some((each) => each.fingerprint === ours)) record.broken.push({ fingerprint: ours });
}

/** @param {Api.BriefState} state */
export const sessionsEnded = ({ session, sessions }) => (session ? session - 1 : sessions);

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
/** By a tap's slot: its roll as this tab last showed it, and a fingerprint from each time that that changed. @type {Map<string, {card: string, fingerprints: string[]}>} */
const sightings = new Map();

/** @param {Api.ScreenModel} glance */
function noteSightings({ calls, entries, offers, fingerprint }) {
  for (const check of [...calls, ...entries.flatMap((entry) => (entry.type === "roll" && entry.check) || [])]) {
    const call = offers[check.id]?.fingerprint;
    if (!call || !fingerprint) continue;
    const [slot, card] = [slotOf(check.status === "open" ? "roll" : "reroll", check.id, call), JSON.stringify(check)];
    const last = sightings.get(slot);
    if (last?.card !== card) sightings.set(slot, { card, fingerprints: [fingerprint, ...(last?.fingerprints ?? [])] });
  }
}

/** `asked` is the fingerprint whose position the glance was asked about. @param {Api.ScreenModel} glance @param {string | null} asked */
export function watch(glance, asked) {
  const isNewStretch = !shown || sessionShown !== glance.state.session;
  [shown, sessionShown] = [glance.fingerprint, glance.state.session];
  noteSightings(glance);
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

/** @type {Set<Promise<unknown>>} */
const onTheirWay = new Set();
/** A log that was read before then could lack a roll that is about to arrive. */
export const tapsAnswered = () => Promise.allSettled(onTheirWay);

/**
 * Roll or reroll with a fresh word. The receipt is stored before the word leaves this browser, and is never dropped.
 * `agreed` is the fingerprint of terms that the player has just set, which this tab may not show yet.
 * @param {"roll" | "reroll"} command @param {number} id @param {string} call @param {{heroic?: boolean, only?: number[]}} [terms] @param {string | null} [agreed]
 */
export async function witness(command, id, call, terms, agreed) {
  const slot = slotOf(command, id, call);
  const fingerprint = agreed ?? (positionOf(shown) < positionOf(call) ? call : shown);
  const before = (sightings.get(slot)?.fingerprints ?? []).filter((each) => positionOf(each) < positionOf(fingerprint));
  // A second try sends the same word and places, or a server could refuse until it liked the dice.
  const tap = earlierTap(command, id, call) ?? { word: randomHex(), fingerprint, before, heroic: terms?.heroic, only: terms?.only };
  keep((record) => (record.words[slot] = { ...tap, isUnanswered: true }));
  const sent = send(command, { id, word: tap.word, ...terms, ...(tap.only && { only: tap.only }) }).then((answer) => {
    keep((record) => (record.words[slot] = { ...tap, isUnanswered: undefined }));
    document.dispatchEvent(new Event("witnessed"));
    return answer;
  });
  onTheirWay.add(sent);
  return sent.finally(() => onTheirWay.delete(sent));
}

/** The ids of the rolls that this browser has a receipt for, or only of those whose tap got no answer. */
export const tappedRolls = (onlyUnanswered = false) =>
  Object.entries(kept().words).flatMap(([slot, tap]) => (onlyUnanswered && !tap.isUnanswered ? [] : Number(slot.split(":")[1])));

/**
 * A tap's receipt, on the latest of its fingerprints that is not among the `lost`. The GM may know its word, so it binds for as long as its call is in the log.
 * @param {[string, Tap]} entry @param {string[]} lost
 */
function receipt([slot, { word, fingerprint, before = [], heroic, only }], lost = []) {
  const [command, id, call] = slot.split(":");
  const mark = command === "reroll" ? rerollMark(only) : heroic ? "+heroic" : "";
  const pins = [fingerprint ?? call, ...before, call];
  return `${id}${mark}:${pins.find((each) => !lost.includes(each)) ?? pins[0]}:${word}`;
}

/** @param {string} line */
const fingerprintIn = (line) => line.split(":")[1] ?? line;

export const keptSince = () => kept().since;

/** Every fingerprint and then every receipt, one to a line. @param {string[]} [lost] */
export function allEvidence(lost) {
  const { earlier, broken, fingerprint, words, brought } = kept();
  const fingerprints = [...earlier, ...broken.map((each) => each.fingerprint), fingerprint].flatMap((each) => each || []);
  return [...new Set([...fingerprints, ...brought, ...Object.entries(words).map((entry) => receipt(entry, lost))])];
}

/** The lines that a log is held to. */
export function evidenceInForce() {
  const { aside, waived } = kept();
  return allEvidence(aside).filter((line) => !aside.includes(fingerprintIn(line)) && !waived.includes(line));
}

export const receipts = () => evidenceInForce().filter((line) => line.includes(":"));

/** @param {string[]} lines */
export const bring = (lines) => keep((record) => (record.brought = [...new Set([...record.brought, ...lines])]));

export const acceptedChanges = () => kept().accepted;
/** @param {string} change */
export const accept = (change) => keep((record) => record.accepted.push(change));

export const waivedReceipts = () => kept().waived;
/** Stop holding logs to a receipt that failed. It stays in the evidence. @param {string} line */
export const waive = (line) => keep((record) => record.waived.push(line));

export const keptAppeals = () => kept().appeals;
/** @param {(appeals: Appeal[]) => Appeal[]} change */
export const keepAppeals = (change) => keep((record) => (record.appeals = change(record.appeals)));

/** When the player last agreed to go on from a changed history, if anything is set aside for that. */
export function setAsideAt() {
  const { aside, asideAt } = kept();
  return aside.length ? asideAt : null;
}

/** Every fingerprint that this browser has, also those of its receipts and of the calls that it saw. */
export function fingerprintsSeen() {
  const { words, calls, aside } = kept();
  const ofTaps = Object.entries(words).flatMap(([slot, { before = [] }]) => [...before, slot.split(":")[2]]);
  return [...new Set([...allEvidence().map(fingerprintIn), ...ofTaps, ...Object.values(calls), ...aside])];
}

/**
 * Stop holding logs to these fingerprints, and to the receipts that have no other to rest on. All of them stay in the evidence.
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
