// The mark of a receipt, which says what the player asked for.

/** @type {Record<string, string>} */
const ASKED = { "": "a plain roll", "+heroic": "a roll with a heroic point", "+reroll": "a reroll" };

/** One choice of dice has one spelling. @param {number[]} [places] */
export const rerollMark = (places = []) => (places.length ? `+reroll=${[...places].sort((one, other) => one - other)}` : "+reroll");

/** A mark in words. @param {string} mark */
export function askedFor(mark) {
  const [kind, places] = mark.split("=");
  if (!places) return ASKED[kind];
  return `${ASKED[kind]} of ${places.includes(",") ? "dice" : "die"} ${places.replaceAll(",", ", ").replace(/, (\d+)$/, " and $1")}`;
}
