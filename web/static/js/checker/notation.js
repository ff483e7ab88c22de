// The dice terms of a stored formula, from left to right. What they add up to is the rules' business.

export const FATE = -3;
export const TENS = -10;
/** The sides of a die that runs from 0 are FROM_ZERO less their number. */
export const FROM_ZERO = -1000;
export const UNITS = FROM_ZERO - 10;
const [MOST_DICE, MOST_SIDES, LARGEST, LONGEST] = [100, 1000, 1e9, 1600];

/** @type {Record<string, [strength: number, apply: (one: number, other: number) => number | boolean]>} */
const SIGNS = {
  or: [1, (one, other) => one || other],
  and: [2, (one, other) => one && other],
  "<": [4, (one, other) => one < other],
  "<=": [4, (one, other) => one <= other],
  "=": [4, (one, other) => one === other],
  ">=": [4, (one, other) => one >= other],
  ">": [4, (one, other) => one > other],
  "+": [5, (one, other) => one + other],
  "-": [5, (one, other) => one - other],
  "*": [6, (one, other) => one * other],
  "/": [6, (one, other) => other && Math.floor(one / other)],
};
const [NOT, ARITHMETIC, MINUS] = [3, 5, 6];

/** Works out numbers as it reads them, and notes each term of dice. Whatever holds dice comes to NaN. */
class Reader {
  /** @param {string} formula @param {Record<string, number>} names */
  constructor(formula, names) {
    this.rest = formula;
    this.names = names;
    /** @type {Format.Term[]} */
    this.terms = [];
  }

  /** @param {RegExp} pattern */
  take(pattern) {
    const found = pattern.exec(this.rest);
    if (found) this.rest = this.rest.slice(found[0].length);
    return found;
  }

  /** @param {RegExp} pattern */
  expect(pattern) {
    const found = this.take(pattern);
    if (!found) throw new SyntaxError(`"${this.rest}" is no part of a formula`);
    return found;
  }

  /** @param {number} weakest @returns {number} */
  expression(weakest = 0) {
    let value = this.signed(weakest);
    while (true) {
      const found = /^ *([-+*/]|[<>]=?|=|and\b|or\b)/.exec(this.rest);
      if (!found || SIGNS[found[1]][0] < weakest) return value;
      const [strength, apply] = SIGNS[found[1]];
      this.rest = this.rest.slice(found[0].length);
      const result = apply(value, this.expression(strength + 1));
      value = strength < ARITHMETIC ? Number(Boolean(result)) : Math.min(Math.max(Number(result), -LARGEST), LARGEST);
    }
  }

  /** @param {number} weakest @returns {number} */
  signed(weakest) {
    if (this.take(/^ *not\b/)) return Number(!this.expression(NOT));
    if (this.take(/^ *-/)) return -this.expression(Math.max(weakest, MINUS));
    const [start, value] = [this.terms.length, this.atom()];
    const label = this.take(/^ *\[([^[\]]*)\]/)?.[1];
    for (const term of this.terms.slice(start)) term.label ||= label;
    return value;
  }

  /** @returns {number} */
  atom() {
    const name = this.take(/^ *(modifier|stack|rerolls)\b/);
    if (name) return this.names[name[1]] ?? 0;
    const extreme = this.take(/^ *(min|max)\(/);
    if (extreme) return (extreme[1] === "min" ? Math.min : Math.max)(...this.listed(/^ *\)/));
    if (this.take(/^ *\{/)) {
      this.listed(/^ *\}/);
      this.operators();
      return NaN;
    }
    this.take(/^ */);
    const count = /^[dz]/.test(this.rest) ? 1 : this.number();
    if (!/^[dz]/.test(this.rest)) return count;
    this.terms.push({ count: Math.max(count, 0), sides: this.sides(), operators: this.operators() });
    return NaN;
  }

  sides() {
    if (this.take(/^z/)) return FROM_ZERO - this.number();
    this.expect(/^d/);
    if (this.take(/^F/)) return FATE;
    return this.take(/^00(?![0-9])/) ? TENS : this.number();
  }

  /** @param {RegExp} closing */
  listed(closing) {
    const values = [this.expression()];
    while (this.take(/^ *,/)) values.push(this.expression());
    this.expect(closing);
    return values;
  }

  number() {
    return this.take(/^\(/) ? this.listed(/^ *\)/)[0] : Number(this.expect(/^[0-9]+/)[0]);
  }

  /** @returns {Format.Operator[]} */
  operators() {
    const found = this.take(/^([kd][hl]|!!?|r[or]|m[ia]|cs)([<>]?=)?/);
    if (!found) return [];
    const number = /^[0-9(]/.test(this.rest) ? this.number() : null;
    return [{ name: found[1], compare: found[2] ?? "=", number }, ...this.operators()];
  }
}

/**
 * `noDice` is thrown in place of a pool in which any term, or all of them, come to none.
 * @param {string} formula @param {Record<string, number>} names @returns {Format.Term[]}
 */
export function termsOf(formula, names = {}, noDice = "", noDiceIf = "any") {
  if (formula.length > LONGEST) throw new RangeError("the formula is too long");
  const reader = new Reader(formula, names);
  reader.expression();
  reader.expect(/^ *$/);
  if (noDice && reader.terms[noDiceIf === "all" ? "every" : "some"](({ count }) => !count)) return termsOf(noDice, names);
  /** @param {number} sides */
  const isASize = (sides) => sides >= 1 && sides <= MOST_SIDES;
  /** @param {Format.Term} term */
  const canBeThrown = ({ count, sides }) =>
    !count || (count <= MOST_DICE && (sides === FATE || sides === TENS || isASize(sides) || isASize(FROM_ZERO - sides)));
  if (!reader.terms.every(canBeThrown)) throw new RangeError("these dice can't be thrown");
  return reader.terms;
}
