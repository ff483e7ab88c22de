// Which dice a reroll throws again, and which stay.

import { bonusTerms, mainTerms, throwTerms } from "../dice.js";
import { afterAReroll } from "../stages.js";

/** @param {Format.Parsed} roll @returns {number[]} */
export const facesIn = ({ dice = [], bonus = [] }) => [...dice, ...bonus];

/** The main dice, then the bonus dice. Their runs are named apart. @param {Format.Call} call @param {boolean} heroic @param {Format.Draw} draw */
const throwAll = (call, heroic, draw) =>
  [mainTerms(call, heroic), bonusTerms(call)].map((terms, part) =>
    throwTerms(terms, (sides, run) => draw(sides, `${part} ${run}`)).map((die) => ({ ...die, run: `${part} ${die.run}` })));

/** Upper case first, so that ß is ss, as in the rulebook's reader. @param {string} [label] */
const folded = (label = "") => label.toUpperCase().toLowerCase().trim().split(/\s+/).join(" ");

/** The places, from 1, of the dice that are thrown where the player names none. @param {Format.Call} call @param {{face: number, label?: string}[]} dice */
function openPlaces({ scheme }, dice) {
  const faces = dice.map(({ face }) => face);
  if (scheme?.reroll === "lower") return [faces.indexOf(Math.min(...faces)) + 1];
  /** @type {[string, number[]][]} */
  const keep = scheme?.reroll?.keep ?? [];
  return dice.flatMap(({ face, label }, at) =>
    keep.some(([name, kept]) => (!name || folded(name) === folded(label)) && (!kept.length || kept.includes(face))) ? [] : at + 1);
}

/**
 * The main and the bonus faces after a reroll, and the places, from 0, of those that are `fresh` from `draw`.
 * @param {Format.Stage} before @param {number[] | undefined} only @param {(sides: number, at: number) => number} draw
 */
export function rethrown({ call, heroic, roll }, only, draw) {
  const had = facesIn(roll);
  let at = 0;
  const [main, bonus] = throwAll(call, heroic, () => had[at++]);
  const places = only?.length ? only : openPlaces(call, call.kind === "damage" ? [...main, ...bonus] : main);
  /** @type {Record<string, number[]>} */
  const staying = {};
  const cut = new Set();
  for (const [place, { run, face }] of [...main, ...bonus].entries()) {
    if (places.includes(place + 1)) cut.add(run);
    if (!cut.has(run)) staying[run] = [...(staying[run] ?? []), face];
  }
  /** @type {number[]} */
  const fresh = [];
  at = -1;
  const thrown = throwAll(afterAReroll(call), heroic, (sides, run) => {
    at++;
    const stays = staying[run]?.shift();
    if (stays === undefined) fresh.push(at);
    return stays ?? draw(sides, at);
  });
  return { faces: thrown.map((dice) => dice.map(({ face }) => face)), fresh };
}
