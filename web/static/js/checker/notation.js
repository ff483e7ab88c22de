// The dice terms of a stored formula, from left to right. What they add up to is the rules' business.

export const FATE = -3;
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
  /** @param {string} formula @param {number} modifier */
  constructor(formula, modifier) {
    this.rest = formula;
    this.modifier = modifier;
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
    const value = this.atom();
    this.take(/^ *\[[^[\]]*\]/);
    return value;
  }

  /** @returns {number} */
  atom() {
    if (this.take(/^ *modifier\b/)) return this.modifier;
    const extreme = this.take(/^ *(min|max)\(/);
    if (extreme) return (extreme[1] === "min" ? Math.min : Math.max)(...this.listed(/^ *\)/));
    if (this.take(/^ *\{/)) {
      this.listed(/^ *\}/);
      this.operators();
      return NaN;
    }
    this.take(/^ */);
    const count = this.rest.startsWith("d") ? 1 : this.number();
    if (!this.take(/^d/)) return count;
    const sides = this.take(/^F/) ? FATE : this.number();
    this.terms.push({ count, sides, operators: this.operators() });
    return NaN;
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
 * `noDice` is thrown in place of a pool that comes to none.
 * @param {string} formula @param {number} modifier @param {string} noDice @returns {Format.Term[]}
 */
export function termsOf(formula, modifier = 0, noDice = "") {
  if (formula.length > LONGEST) throw new RangeError("the formula is too long");
  const reader = new Reader(formula, modifier);
  reader.expression();
  reader.expect(/^ *$/);
  if (noDice && reader.terms.some(({ count }) => count <= 0)) return termsOf(noDice, modifier);
  /** @param {Format.Term} term */
  const canBeThrown = ({ count, sides }) => count <= MOST_DICE && (sides === FATE || (sides >= 1 && sides <= MOST_SIDES));
  if (!reader.terms.every(canBeThrown)) throw new RangeError("these dice can't be thrown");
  return reader.terms;
}
