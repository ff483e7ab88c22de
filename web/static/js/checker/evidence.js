// The fingerprints and receipts in a text, such as a seat's download or messages from the group's chat.

import { Unusable } from "./faults.js";
import { startsLikeALog } from "./file.js";
import { tidyWord } from "./hashes.js";
import { rerollMark } from "./rerolls/marks.js";

const RECEIPT = /(`?)#?([0-9]{1,15})(\+heroic|\+reroll(?:=[0-9]{1,4}(?:,[0-9]{1,4})*)?|):[ `]*([0-9]{1,15})-([0-9a-f]{32})[ `.]*:(.*)/is;
const FINGERPRINT = /(:?)([0-9]{1,15})-([0-9a-f]{16,})(:?)/gi;

/** @param {string} position @param {string} hex */
const pinOf = (position, hex) => ({ position: Number(position), fingerprint: `${Number(position)}-${hex.toLowerCase()}` });

/** @param {string} line */
function receiptIn(line) {
  const [, quote, check, mark, position, hex, rest] = RECEIPT.exec(line) ?? [];
  const word = check && tidyWord(quote ? rest.replace(/`[^`]*$/, "") : rest);
  const places = mark?.split("=")[1]?.split(",").map(Number);
  return word && { check: Number(check), mark: places ? rerollMark(places) : mark.toLowerCase(), ...pinOf(position, hex), word };
}

/** @param {string} line @param {number} number */
function pinsIn(line, number) {
  return [...line.matchAll(FINGERPRINT)].map(([, before, position, hex, after]) => {
    if (hex.length !== 32) throw new Unusable(`The fingerprint on line ${number} is not whole. It is a number, a dash, then 32 letters and digits.`);
    if (before && after) throw new Unusable(`The receipt on line ${number} is not whole. It is CHECK:FINGERPRINT:WORD, with +heroic, +reroll or +reroll=2,5 after CHECK if you asked for that.`);
    return pinOf(position, hex);
  });
}

/** `pins` has every fingerprint once, those of the receipts too, from the earliest on. @param {string} text @returns {Format.Evidence} */
export function readEvidence(text) {
  if (startsLikeALog(text)) throw new Unusable("That is a log, not a file of receipts. Give a fingerprint or receipts that you kept.");
  const [pins, receipts] = [new Map(), new Map()];
  for (const [place, line] of text.split(/\r\n?|\n/).entries()) {
    const receipt = receiptIn(line);
    if (receipt) receipts.set(JSON.stringify(receipt), receipt);
    for (const pin of receipt ? [receipt] : pinsIn(line, place + 1)) pins.set(pin.fingerprint, pin);
  }
  if (text.trim() && !pins.size) {
    throw new Unusable("There is no fingerprint or receipt in that text. A fingerprint is a number, a dash, then 32 letters and digits.");
  }
  const inOrder = [...pins.values()].sort((one, other) => one.position - other.position || (one.fingerprint < other.fingerprint ? -1 : 1));
  return { pins: inOrder, receipts: [...receipts.values()] };
}
