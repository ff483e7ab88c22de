// Reading and filling the composer's fields, which templates/parts/fields.html makes.

import { $, $$, fillList, h } from "../core/dom.js";
import { termsOf } from "../core/terms.js";

/** @typedef {Record<string, any>} Typed Terms as the form holds them. */

/** @param {Element} root @returns {string[]} */
export const ticked = (root) => $$("input:checked", root).map((input) => input.value);

/** @param {HTMLElement} term */
function valueIn(term) {
  if (term.dataset.kind === "people") return ticked(term);
  return term.dataset.kind === "flag" ? $("input", term).checked : $("input, select", term).value;
}

/** The terms that are shown and filled in. @param {Element} form @returns {Typed} */
export function readTerms(form) {
  const shown = $$("[data-term]", form).filter((term) => !term.closest("[hidden]"));
  const fields = shown.map(({ dataset }) => ({ name: dataset.term, kind: dataset.kind }));
  return termsOf(fields, Object.fromEntries(shown.map((term) => [term.dataset.term, valueIn(term)])));
}

/** @param {Element} form @param {string[]} but */
export function clearTerms(form, but) {
  for (const term of $$("[data-term]", form).filter((each) => !but.includes(each.dataset.term))) {
    for (const input of $$("input, select", term)) input[input.type === "checkbox" ? "checked" : "value"] = "";
  }
}

/** Put back what `readTerms` read. @param {Element} form @param {Terms} terms */
export function fillTerms(form, terms) {
  for (const [name, value] of Object.entries(terms)) {
    const values = [value].flat();
    for (const input of $$(`[data-term="${name}"] :is(input, select)`, form)) {
      if (input.type === "checkbox") input.checked = value === true || values.includes(input.value);
      else input.value = values.join(", ");
    }
  }
}

/** @param {string} name @param {string} value */
export const chip = (name, value) => h("label.chip", h("input", { type: "checkbox", name, value }), h("span", value));

/** @param {Element} root @param {string[]} names */
export function offerPeople(root, names) {
  for (const term of $$('[data-kind="people"]', root)) fillList($(".chips", term), names, (name) => chip(term.dataset.term, name));
}
