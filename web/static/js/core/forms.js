// Reading the forms of templates/parts/forms.html, and opening a command's dialog.

import { onSubmit, run } from "./actions.js";
import { $, $$, fill, h, redraw, showDialog } from "./dom.js";

export const ticked = (root) => $$("input:checked", root).map((input) => input.value);
export const commas = (text) => text.split(",").map((part) => part.trim()).filter(Boolean);

/** A phone's number pad has a dot or a comma, but seldom both. */
export const faces = (text) => text.trim().replace(/[\s.,]+/g, ",");

/** A number pad has no - or +. Whether the faces need them is the game's to say, unless the dice are typed too. */
export const keyboardFor = (formula) => ((formula === undefined ? "signs" in document.body.dataset : /df/i.test(formula)) ? "text" : "decimal");

/** A key for each face of a die that shows signs. */
export function signKeys(input) {
  const press = (sign) => () => {
    input.value = `${input.value} ${sign}`.trim();
    input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return h("div.chips.keys", ["-", "0", "+"].map((sign) => h("button.pick", { type: "button", onclick: press(sign) }, sign)));
}

const typed = (term) => $("input, select", term).value.trim();
const READERS = {
  text: typed,
  number: (term) => (typed(term) === "" ? "" : Number(typed(term))),
  choice: (term) => (/^\d+$/.test(typed(term)) ? Number(typed(term)) : typed(term)),
  flag: (term) => $("input", term).checked,
  one: (term) => [typed(term)].filter(Boolean),
  commas: (term) => commas(typed(term)),
  faces: (term) => [faces(typed(term))].filter(Boolean),
  people: ticked,
};

/** The terms that are shown and filled in. */
export function readTerms(form) {
  const shown = $$("[data-term]", form).filter((term) => !term.closest("[hidden]"));
  const values = shown.map((term) => [term.dataset.term, READERS[term.dataset.kind](term)]);
  return Object.fromEntries(values.filter(([, value]) => value !== false && value.length !== 0));
}

export function clearTerms(form, but) {
  for (const term of $$("[data-term]", form).filter((each) => !but.includes(each.dataset.term))) {
    for (const input of $$("input, select", term)) input[input.type === "checkbox" ? "checked" : "value"] = "";
  }
}

/** Put back what `readTerms` read. */
export function fillTerms(form, terms) {
  for (const [name, value] of Object.entries(terms)) {
    const values = [value].flat();
    for (const input of $$(`[data-term="${name}"] :is(input, select)`, form)) {
      if (input.type === "checkbox") input.checked = value === true || values.includes(input.value);
      else input.value = values.join(", ");
    }
  }
}

export const chip = (type, name, value) => h("label.chip", h("input", { type, name, value }), h("span", value));

/** A choice among names, which shows only if there are several. */
export function offerOneOf(list, names) {
  redraw(list, names, (name) => chip("radio", list.id, name));
  if (names.length && !ticked(list).length) $("input", list).checked = true;
  list.hidden = names.length < 2;
}

/** Give a select its `[value, label]` choices, after the first one, which it keeps. */
export function offerChoices(select, choices, chosen) {
  const fresh = [select.options[0], ...choices.map(([value, label]) => h("option", { value }, label))];
  // A list that is open would close if it were drawn again.
  if (fresh.length !== select.length || fresh.some((option, place) => option.text !== select.options[place].text)) fill(select, fresh);
  select.value = chosen;
}

export function offerPeople(root, names) {
  for (const term of $$('[data-kind="people"]', root)) {
    redraw($(".chips", term), names, (name) => chip("checkbox", term.dataset.term, name));
  }
}

/** Show a dialog with its form reset. It closes once `work` has succeeded. */
export function open(dialog, work, filled = {}) {
  const form = $("form", dialog);
  form.reset();
  fill($(":scope > .refusal", form));
  for (const [name, value] of Object.entries(filled)) {
    const input = form.elements.namedItem(name);
    if (input) input[input.type === "checkbox" ? "checked" : "value"] = value ?? "";
  }
  $("[data-close]", form).onclick = () => dialog.close();
  onSubmit(form, async (pressed) => {
    await work(readTerms(form), pressed);
    dialog.close();
  });
  showDialog(dialog);
}

/**
 * Ask for a command's terms in its dialog.
 * @param {string} command
 * @param {object} [options]
 * @param {object} [options.given] Sent as it is, and not asked for.
 * @param {object} [options.filled] Shown in the form, where it can be edited.
 * @param {string | Node | (string | Node)[]} [options.about] Shown above the form.
 * @param {(terms: any) => object} [options.mend] Changes the terms before they are sent.
 * @param {(answer: any) => void} [options.done] Gets the answer.
 */
export function ask(command, { given = {}, filled, about, mend = (terms) => terms, done } = {}) {
  const dialog = $(`dialog[data-command="${command}"]`);
  fill($("[data-about]", dialog), about);
  for (const term of $$("[data-term]", dialog)) term.hidden = term.dataset.term in given;
  const work = async (terms) => {
    const answer = await run(command, mend({ ...terms, ...given }));
    done?.(answer);
  };
  open(dialog, work, filled);
}

/** A button that asks for a command's terms. */
export const opener = (label, command, settings, style = "") =>
  h(`button.small${style}`, { type: "button", onclick: () => ask(command, settings) }, label);
