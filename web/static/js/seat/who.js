// Which of a seat's characters a form is for.

import { html } from "../core/html.js";

/** @param {{who: string}} form @param {string[]} names */
export const chosenIn = ({ who }, names) => (names.includes(who) ? who : names[0]);

/** It shows only if there are several. @param {string} id @param {string} label @param {{who: string}} form @param {string[]} names */
export function whoChips(id, label, form, names) {
  const chip = (/** @type {string} */ name) => html`
    <label key=${name} class="chip">
      <input type="radio" name=${id} value=${name} checked=${name === chosenIn(form, names)} onInput=${() => (form.who = name)} /><span>${name}</span>
    </label>`;
  return html`<div class="chips" id=${id} role="radiogroup" aria-label=${label} hidden=${names.length < 2}>${names.map(chip)}</div>`;
}
