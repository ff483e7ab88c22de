// Whether witnessed dice are those that the sealed key and the word give.

import { bonusTerms, faceAt, faceCount, mainTerms, throwTerms } from "./dice.js";
import { isThrow } from "./events.js";
import { ensure, faultIn } from "./faults.js";
import { sealOf, tidyWord, witnessedDice } from "./hashes.js";
import { facesIn, rethrown } from "./rerolls/faces.js";
import { endOfCall, originsOf, stagesOf } from "./stages.js";

const LONGEST_WORD = 200;

/** @param {Format.Term[]} terms @param {Format.Draw} draw */
const facesOf = (terms, draw) => throwTerms(terms, draw).map((die) => die.face);

/** @param {Format.Log} log @param {Format.Event[]} events @param {Format.Event} event @param {Format.Stage} before */
function judgeThrow(log, events, event, before) {
  /** @param {unknown} holds @param {string} fault */
  const must = (holds, fault) => ensure(holds, event.position, `roll #${event.check} ${fault}`);
  const { witness, lost } = event;
  const roll = lost ?? event.roll;
  const isReroll = event.type === "check.rerolled";
  const wasRolled = events.some((each) => each.type === "check.rolled" && each.position < event.position);
  must(isReroll === wasRolled, isReroll ? "is rerolled before it was rolled" : "is rolled twice");
  const all = originsOf(roll);
  const origins = isReroll ? rethrown(before, event.only, (_, at) => facesIn(roll)[at]).fresh.map((at) => all[at]) : all;
  must(!lost || String(facesIn(event.roll)) === String(facesIn(before.roll)), "keeps other dice than those that it had");
  if (!witness) return must(!origins.includes("witnessed"), "is called witnessed without a word and a key");
  // Damage that is only a number has no dice, and is rolled with a word like any other.
  must(origins.every((origin) => origin === "witnessed"), "has a word and a key, but dice from elsewhere");
  const seal = events[0].seals?.[Number(isReroll)];
  must(seal && seal === sealOf(witness.key), "has another key than the one that was sealed");
  must(witness.position === endOfCall(events) && witness.position < event.command, "has dice that don't rest on its call");
  /** @param {Format.Event} each */
  const usedKey = (each) => each.type === "check.rerolled" && each.witness && each.position < event.position;
  must(!events.some(usedKey), "uses a key that an earlier reroll published");
  const { length } = [...tidyWord(witness.word)];
  must(length && length <= LONGEST_WORD, "has no proper word");
  const next = witnessedDice(witness.key, log.links[witness.position], witness.word);
  const draw = (/** @type {number} */ sides) => faceAt(sides, next(faceCount(sides)));
  const faces = isReroll ? rethrown(before, event.only, draw).faces : [facesOf(mainTerms(before.call, event.heroic), draw), facesOf(bonusTerms(before.call), draw)];
  must(JSON.stringify(faces) === JSON.stringify([roll.dice ?? [], roll.bonus ?? []]), "has other dice than its key and word give");
}

/** Gives the number of this roll's throws that are witnessed. @param {Format.Log} log @param {Format.Event[]} events */
export function judgeDice(log, events) {
  let witnessed = 0;
  for (const { event, before } of stagesOf(events)) {
    try {
      if (event.type === "check.keys_sealed") {
        const areSealed = String(event.keys.map(sealOf)) === String(events[0].seals);
        ensure(areSealed, event.position, `roll #${event.check} has other keys than its call sealed`);
      }
      if (isThrow(event)) judgeThrow(log, events, event, before);
    } catch (error) {
      throw faultIn(error, event.position);
    }
    if (event.witness) witnessed++;
  }
  return witnessed;
}
