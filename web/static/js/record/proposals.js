// Whether an amendment gives just what an appeal proposed. The proposal is the one that this browser kept, and not the log's.

import { asTold, isSame } from "../checker/amendments.js";
import { positionOf } from "../seat/witness.js";

/** @typedef {import("../seat/witness.js").Appeal} Appeal */

/**
 * Numbers and plain dice, as in "rope=2" or "d4+1". Anything else comes to NaN, and matches no modifier.
 * @param {string} text @returns {Format.Modifier[]}
 */
function modifiersIn(text) {
  const equals = text.indexOf("=");
  const label = text.slice(0, Math.max(equals, 0)).trim().replace(/\s+/g, " ");
  return text.slice(equals + 1).replace(/\s/g, "").replace(/[−–]/g, "-").split(/(?=[+-])/).map((term) => {
    const [found, sign, count, sides = 0] = /^([+-]?)([0-9]*)(?:d([0-9]+))?$/i.exec(term) ?? [];
    return { label, value: found ? Number(`${sign}${count || 1}`) : NaN, sides: Number(sides), formula: "" };
  });
}

/** @param {number[]} faces @param {number[]} earlier */
function keepsFaces(faces = [], earlier = []) {
  let place = 0;
  for (const face of faces) if (face === earlier[place]) place++;
  return place === earlier.length;
}

/** @param {Format.Change} change @param {Appeal} appeal */
function gives({ event, before: { call, roll } }, { advantage, disadvantage, mod }) {
  // An amendment to a hidden DC looks like any other, but has no `why`.
  if (event.type !== "check.amended" || !event.why) return false;
  const proposed = mod.flatMap(modifiersIn);
  /** A modifier takes the place of one with its label and sign. @param {Format.Modifier} old */
  const isReplaced = (old) => proposed.some(({ label, value }) => label && label.toLowerCase() === old.label.toLowerCase() && value < 0 === old.value < 0);
  const terms = {
    ...asTold(call),
    ...(advantage && event.call.advantage?.length && { advantage: event.call.advantage }),
    ...(disadvantage && { disadvantage }),
    mods: [...call.mods.filter((each) => !isReplaced(each)), ...proposed],
  };
  const isAllThere = (advantage || disadvantage || proposed.length > 0) && (!advantage || event.call.advantage?.length);
  return isAllThere && isSame(event.call, terms) && keepsFaces(event.roll.dice, roll.dice) && keepsFaces(event.roll.bonus, roll.bonus);
}

/**
 * Those of a roll's changes that the player didn't ask for. An appeal excuses one change.
 * @param {Format.Log} log @param {Format.Change[]} changes @param {Appeal[]} appeals
 */
export function unasked(log, changes, appeals) {
  const unused = new Set(appeals);
  return changes.filter((change) => {
    const { check, position } = change.event;
    const appeal = [...unused].find((each) => {
      const sent = positionOf(each.fingerprint);
      return each.check === check && sent < position && log.fingerprint(sent) === each.fingerprint && gives(change, each);
    });
    return !(appeal && unused.delete(appeal));
  });
}
