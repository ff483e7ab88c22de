// A row of fields for each roller of a group, a contest or a tie.

import { $, $$, h } from "../core/dom.js";
import { commas, faces, keyboardFor } from "../core/forms.js";

const FIELDS = {
  skill: ["skill", { placeholder: "skill", list: "skills" }],
  mod: ["modifiers", { placeholder: "modifiers" }],
  dice: ["real dice", { placeholder: "real dice", "data-faces": true, inputmode: keyboardFor() }],
};

export function rollerRow(name, fields = Object.keys(FIELDS)) {
  const input = (field) => {
    const [label, attributes] = FIELDS[field];
    return h("input", { ...attributes, "data-field": field, "aria-label": `${name}'s ${label}`, autocomplete: "off", autocapitalize: "none" });
  };
  return h("li", { "data-name": name }, h("p.spread", h("b", name), h("span.working")), h("div", fields.map(input)));
}

export const rowOf = (list, name) => [...list.children].find((row) => row.dataset.name === name);

/** Each row's `name`, and the text of its fields. */
export const readRows = (list) =>
  [...list.children].map((row) => ({
    name: row.dataset.name,
    ...Object.fromEntries($$("input", row).map((input) => [input.dataset.field, input.value.trim()])),
  }));

export function fillRows(list, rows) {
  for (const input of $$("input", list)) {
    input.value = rows.find(({ name }) => name === input.closest("li").dataset.name)?.[input.dataset.field] ?? "";
  }
}

export const skillField = (list, name) => $('[data-field="skill"]', rowOf(list, name));

/** The rows' modifiers and dice, in the words of the command. */
export const rowTerms = (rows) => ({
  mod: rows.flatMap(({ name, mod }) => commas(mod).map((each) => `${name}:${each}`)),
  dice: rows.map(({ dice = "" }) => faces(dice)).filter(Boolean),
});
