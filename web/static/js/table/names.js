// Whom a typed name stands for. The page shows that, and sends the name that it showed.

import { commas } from "../core/terms.js";
import { everyone } from "../parts/party.js";
import { table } from "./state.js";

/** @param {string} name */
const keyOf = (name) => name.normalize("NFKC").replace(/[‘’ʼ]/g, "'").toLowerCase().trim().split(/\s+/).join(" ");
/** @param {string} name */
const wordsOf = (name) => ` ${keyOf(name).split(" ").map((word) => word.replace(/^["'()[\].“”]+|["'()[\].“”]+$/g, "")).join(" ")} `;

/** As the server reads it: a whole name, or words that fit one player character and nobody else. @param {string} typed */
function reading(typed) {
  const all = everyone(table.glance.state);
  const exact = all.find(({ name }) => keyOf(name) === keyOf(typed));
  const fitting = all.filter(({ name, unseen }) => !unseen && wordsOf(name).includes(wordsOf(typed)));
  const guessed = !exact && fitting.length === 1 && !fitting[0].npc ? fitting[0] : undefined;
  return { typed, name: (exact ?? guessed)?.name ?? typed, isGuess: Boolean(guessed), isNew: !exact && !guessed };
}

/** @param {string} text One name, or several with commas between them. */
export const readings = (text) => (text && !reading(text).isNew ? [text.trim()] : commas(text)).map(reading);

/** A name that is there more than once, and how often. @param {string[]} names */
export const repeated = (names) =>
  names.map((name) => ({ name, count: names.filter((each) => keyOf(each) === keyOf(name)).length })).find(({ count }) => count > 1);
