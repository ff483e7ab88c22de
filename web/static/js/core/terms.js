// From what is typed into a command's fields to the terms that are sent.

/** @param {string} text */
export const commas = (text) => text.split(",").map((part) => part.trim()).filter(Boolean);

/** A phone's number pad has a dot or a comma, but seldom both. @param {string} text */
export const faces = (text) => text.trim().replace(/[\s.,]+/g, ",");

/** A number pad has no - or +. Whether the faces need them is the game's to say, unless the dice are typed too. @param {string} [formula] */
export const keyboardFor = (formula) => ((formula === undefined ? "signs" in document.body.dataset : /df/i.test(formula)) ? "text" : "decimal");

/** @type {Record<string, (text: string) => string | number | string[]>} */
const READERS = {
  number: (text) => text && Number(text),
  choice: (text) => (/^\d+$/.test(text) ? Number(text) : text),
  one: (text) => [text].filter(Boolean),
  commas,
  faces: (text) => [faces(text)].filter(Boolean),
};

/** The terms of the fields that are filled in. @param {{name: string, kind: string}[]} fields @param {Values} values @returns {Terms} */
export function termsOf(fields, values) {
  const terms = fields.map(({ name, kind }) => {
    const value = values[name] ?? "";
    return [name, typeof value === "string" ? (READERS[kind] ?? String)(value.trim()) : value];
  });
  return Object.fromEntries(terms.filter(([, value]) => value !== false && value !== "" && !(Array.isArray(value) && !value.length)));
}

/** The modifiers and dice of several rollers. @param {{name: string, mod?: string, dice?: string}[]} rows */
export const rowTerms = (rows) => ({
  mod: rows.flatMap(({ name, mod = "" }) => commas(mod).map((each) => `${name}:${each}`)),
  dice: rows.map(({ dice = "" }) => faces(dice)).filter(Boolean),
});
