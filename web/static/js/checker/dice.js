// Which dice a call throws, and in which order.

import { FATE, FROM_ZERO, TENS, termsOf, UNITS } from "./notation.js";

/** @typedef {{value: number, run: string, label: string | undefined}} Die */

const MOST_ADDED = 1000;
const KEEPS = ["kh", "kl", "dh", "dl"];

/** @param {number} sides */
export const faceCount = (sides) => (sides === FATE ? 3 : sides === TENS ? 10 : sides < 0 ? FROM_ZERO - sides : sides);
/** @param {number} sides @param {number} place */
export const faceAt = (sides, place) => (sides === FATE ? place - 2 : sides === TENS ? (place - 1) * 10 : sides < 0 ? place - 1 : place);

/** @param {Format.Modifier} modifier */
const isDice = (modifier) => modifier.sides || modifier.formula;
/** @param {Format.Modifier[]} modifiers */
const sum = (modifiers) => modifiers.reduce((total, each) => total + each.value, 0);

/** Those of its effects come first. @param {Format.Call} call */
const modifiersOf = ({ effects, mods }) => [...effects.flatMap((each) => each.mods), ...mods];

/** Of the modifiers of one type, only the best bonus and the worst penalty count. @param {Format.Call} call */
function flatModifier(call) {
  const [{ sheet, scheme: { types = [] } }, mods] = [call, modifiersOf(call)];
  const strongest = new Set();
  const outranked = [...mods]
    .sort((one, other) => Math.abs(other.value) - Math.abs(one.value))
    .filter(({ label, value }) => {
      const type = types.find((/** @type {string} */ each) => label.toLowerCase().startsWith(each));
      const kind = `${value > 0} ${type}`;
      const isOutranked = type && strongest.has(kind);
      strongest.add(kind);
      return isOutranked;
    });
  return sum([...sheet, ...mods].filter((each) => !isDice(each))) - sum(outranked);
}

/** A critical hit throws twice as many dice, or twice over a term that keeps or drops some. @param {Format.Term[]} terms */
const doubled = (terms) =>
  terms.flatMap((term) => (term.sides === TENS || term.operators.some(({ name }) => KEEPS.includes(name)) ? [term, term] : [{ ...term, count: 2 * term.count }]));

/** Its advantages less its disadvantages. Unless they stack, any number of each is one. @param {Format.Call} call @param {boolean} heroic */
function edgeOf(call, heroic) {
  const more = Object.fromEntries(call.numbers ?? []);
  const up = (call.advantage?.length ?? 0) + Number(heroic) + call.effects.filter((each) => each.advantage).length;
  const down = [call, ...call.effects].filter((each) => each.disadvantage).length;
  return call.scheme?.stacks ? up + (more.advantage ?? 0) - down - (more.disadvantage ?? 0) : Math.sign(up) - Math.sign(down);
}

/** @param {Format.Call} call @param {boolean} heroic */
export function mainTerms(call, heroic) {
  if (call.take || call.auto) return [];
  const { dice = "d20", advantage, disadvantage, no_dice: noDice, no_dice_if: noDiceIf, adds = true } = call.scheme ?? {};
  if (call.critical === "dice") return doubled(termsOf(dice));
  const edge = edgeOf(call, Boolean(heroic));
  const [own, usual] = edge > 0 ? [advantage, "2d20kh1"] : [disadvantage, "2d20kl1"];
  const formula = edge ? own || (dice === "d20" ? usual : "") : dice;
  return termsOf(formula, { modifier: adds ? 0 : flatModifier(call), stack: Math.abs(edge), rerolls: call.rerolls ?? 0 }, noDice, noDiceIf);
}

/** @param {Format.Call} call */
export function bonusTerms(call) {
  const terms = modifiersOf(call).filter(isDice).flatMap(({ value, sides, formula }) => termsOf(sides ? `${Math.abs(value)}d${sides}` : formula));
  return call.critical === "dice" ? doubled(terms) : terms;
}

/** The dice that are left. Of equal ones, the first stays. @param {Die[]} dice @param {Format.Operator} operator */
function keep(dice, { name, number }) {
  const keepsLow = name === "kl" || name === "dh";
  const ranked = [...dice].sort((one, other) => (keepsLow ? one.value - other.value : other.value - one.value));
  const named = Math.min(Math.max(number ?? 0, 0), dice.length);
  const kept = new Set(ranked.slice(0, name[0] === "k" ? named : dice.length - named));
  return dice.filter((die) => kept.has(die));
}

/**
 * Throw these terms, and give each die's sides and face in the order of drawing. `draw` gives a face for a size.
 * @param {Format.Term[]} terms @param {Format.Draw} draw
 */
export function throwTerms(terms, draw) {
  /** @type {{sides: number, face: number, run: string, label?: string}[]} */
  const thrown = [];
  let room = MOST_ADDED;

  /** @param {number} sides @param {string} run @param {string} [label] */
  function throwOne(sides, run, label) {
    const face = draw(sides, run);
    thrown.push({ sides, face, run, label });
    return { value: face, run, label };
  }

  /**
   * Explode or reroll. Each waiting die comes with the one that a compounding explosion adds to.
   * @param {Die[]} dice @param {number} sides @param {Format.Operator} operator
   */
  function add(dice, sides, { name, compare, number }) {
    const target = number ?? faceAt(sides, faceCount(sides));
    /** @param {number} value */
    const meets = (value) => ({ "=": value === target, "<=": value <= target, ">=": value >= target })[compare];
    const left = new Set(dice);
    const waiting = dice.filter((die) => meets(die.value)).map((die) => [die, die]);
    for (const [die, first] of waiting) {
      if (!room) break;
      room--;
      const next = throwOne(sides, die.run, die.label);
      if (name === "!!") first.value += next.value;
      else left.add(next);
      if (name === "ro" || name === "rr") left.delete(die);
      if (name !== "ro" && meets(next.value)) waiting.push([next, first]);
    }
    return [...left];
  }

  for (const [at, { count, sides, operators, label }] of terms.entries()) {
    let dice = Array.from({ length: count }, (_, place) => throwOne(sides, `${at} ${sides} ${place}`, label));
    if (sides === TENS && count) throwOne(UNITS, `${at} ${UNITS} ${count}`, label);
    for (const operator of operators) {
      const { name, number } = operator;
      if (KEEPS.includes(name)) dice = keep(dice, operator);
      else if (name === "mi") dice = dice.map((die) => ({ ...die, value: Math.max(die.value, number ?? 0) }));
      else if (name === "ma") dice = dice.map((die) => ({ ...die, value: Math.min(die.value, number ?? 0) }));
      else if (name !== "cs") dice = add(dice, sides, operator);
    }
  }
  return thrown;
}
