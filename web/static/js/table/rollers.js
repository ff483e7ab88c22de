// A row of fields for each roller of a group or a contest.

import { $, $$, h } from "../core/dom.js";
import { keyboardFor } from "../core/terms.js";

/** @typedef {{name: string} & Record<string, string>} Row */

/** @type {Record<string, [label: string, attributes: object]>} */
const FIELDS = {
  skill: ["skill", { placeholder: "skill", list: "skills" }],
  mod: ["modifiers", { placeholder: "modifiers" }],
  dice: ["real dice", { placeholder: "real dice", "data-faces": true, inputmode: keyboardFor() }],
};

/** @param {string} name @param {string[]} fields */
export function rollerRow(name, fields) {
  /** @param {string} field */
  const input = (field) => {
    const [label, attributes] = FIELDS[field];
    return h("input", { ...attributes, "data-field": field, "aria-label": `${name}'s ${label}`, autocomplete: "off", autocapitalize: "none" });
  };
  return h("li", { "data-name": name }, h("p.spread", h("b", name), h("span.working")), h("div", fields.map(input)));
}

/** @param {Element} list @param {string} name */
export const rowOf = (list, name) => $$(":scope > li", list).find((row) => row.dataset.name === name);

/** Each row's `name`, and the text of its fields. @param {Element} list @returns {Row[]} */
export const readRows = (list) =>
  $$(":scope > li", list).map((row) => ({
    name: row.dataset.name,
    ...Object.fromEntries($$("input", row).map((input) => [input.dataset.field, input.value.trim()])),
  }));

/** @param {Element} list @param {Row[]} rows */
export function fillRows(list, rows) {
  for (const input of $$("input", list)) {
    input.value = rows.find(({ name }) => name === input.closest("li").dataset.name)?.[input.dataset.field] ?? "";
  }
}

/** @param {Element} list @param {string} name */
export const skillField = (list, name) => $('[data-field="skill"]', rowOf(list, name));
