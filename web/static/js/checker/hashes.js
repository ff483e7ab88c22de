// The links of the chain, and the dice that follow from one. Every hash is given and taken in hex.

import { sha256 } from "../../vendor/js-sha256/core.mjs";

const DRAWS = 2 ** 32;
// biome-ignore lint/suspicious/noControlCharactersInRegex: the format counts these four separators as space, and trim() doesn't.
const SPACE_AROUND = /^[\p{White_Space}\x1c-\x1f]+|[\p{White_Space}\x1c-\x1f]+$/gu;

/** @param {string} hex */
function bytesOf(hex) {
  const bytes = [];
  for (let at = 0; at < hex.length; at += 2) bytes.push(parseInt(hex.slice(at, at + 2), 16));
  return bytes;
}

/** @param {number} number */
const fourBytes = (number) => [24, 16, 8, 0].map((shift) => (number >>> shift) & 255);

/** @param {string} text */
export const digest = (text) => sha256(text);
/** @param {string} campaign */
export const firstLink = (campaign) => sha256(`letitroll/1${campaign}`);
/** @param {string} link @param {number} audience @param {string} inner */
export const nextLink = (link, audience, inner) => sha256(bytesOf(`${link}0${audience}${inner}`));
/** @param {number} position @param {string} link */
export const fingerprintOf = (position, link) => `${position}-${link.slice(0, 32)}`;
/** @param {string} words */
export const wordsHash = (words) => sha256(words).slice(0, 32);
/** @param {string} key */
export const sealOf = (key) => (/^([0-9a-f]{2})+$/i.test(key) ? sha256(bytesOf(key)) : null);
/** @param {string} word */
export const tidyWord = (word) => word.replace(SPACE_AROUND, "").normalize("NFC");

/**
 * Gives the next face, from 1 up, of a die with that many.
 * @param {string} key @param {string} link @param {string} word @returns {(faces: number) => number}
 */
export function witnessedDice(key, link, word) {
  const spelled = new TextEncoder().encode(tidyWord(word));
  const message = [...bytesOf(link), ...fourBytes(spelled.length), ...spelled];
  let counter = 0;
  return (sides) => {
    while (true) {
      const draw = new DataView(sha256.hmac.arrayBuffer(bytesOf(key), [...message, ...fourBytes(counter++)])).getUint32(0);
      // Draws past the last whole multiple of the sides would favour the low faces.
      if (draw < DRAWS - (DRAWS % sides)) return (draw % sides) + 1;
    }
  };
}
