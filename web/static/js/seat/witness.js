// What a player's browser keeps, so that it need not take the GM's word: receipts and a fingerprint.

import { campaign, randomHex, send } from "../core/api.js";

const KEY = `letitroll:${campaign}`;

/** Read afresh each time, since another tab may have written. */
const kept = () => ({ fingerprint: null, broken: [], calls: {}, words: {}, ...JSON.parse(localStorage.getItem(KEY)) });

function keep(change) {
  const record = kept();
  change(record);
  localStorage.setItem(KEY, JSON.stringify(record));
}

export const lastFingerprint = () => kept().fingerprint;
export const positionOf = (fingerprint) => fingerprint && parseInt(fingerprint, 10);

/** The fingerprints that the history once gave, and no longer does. */
export const broken = () => kept().broken.filter((each) => !each.seen).map((each) => each.fingerprint);
export const acknowledge = () => keep((record) => record.broken.forEach((each) => (each.seen = true)));

function compare(record, ours, theirs) {
  if (ours && ours !== theirs && !record.broken.some((each) => each.fingerprint === ours)) record.broken.push({ fingerprint: ours });
}

/** `asked` is the fingerprint whose position the glance was asked about. */
export function watch(glance, asked) {
  keep((record) => {
    compare(record, asked, glance.kept);
    record.fingerprint = glance.fingerprint;
    for (const [id, { fingerprint }] of Object.entries(glance.offers)) {
      if (!fingerprint) continue;
      compare(record, record.calls[id], fingerprint);
      record.calls[id] = fingerprint;
    }
  });
}

/** Roll or reroll with a fresh word. The receipt is stored before the word leaves this browser. */
export async function witness(command, id, terms) {
  const pinned = kept().calls[id];
  const slot = `${command}:${id}:${pinned}`;
  // A second try sends the same word, or a server could refuse until it liked the dice.
  const word = kept().words[slot]?.word ?? randomHex();
  const mark = command === "reroll" ? "+reroll" : terms?.heroic ? "+heroic" : "";
  const receipt = `${id}${mark}:${pinned}:${word}`;
  keep((record) => (record.words[slot] = { word, receipt }));
  try {
    await send(command, { id, word, ...terms });
  } catch (error) {
    if (error.status < 500) keep((record) => (record.words[slot].refused = true));
    throw error;
  }
}

export const receipts = () => Object.values(kept().words).filter((each) => !each.refused).map((each) => each.receipt);
export const fingerprints = () => [...kept().broken.map((each) => each.fingerprint), kept().fingerprint].filter(Boolean);
