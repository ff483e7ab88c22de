// What the GM is typing into the story. A draft outlasts every live update, until it is saved or cancelled.

import { html, onArrival } from "../core/html.js";
import { newTask, submits } from "../core/tasks.js";
import { refusal } from "../parts/actions.js";
import { bound, ticks } from "../parts/fields.js";

/** @typedef {Task & {text: string, secret: boolean, stored: string}} Draft `stored` is the text that it began from. */

/** By what they are of, such as "summary". @type {Map<string, Draft>} */
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some(({ text, stored }) => text !== stored)) event.preventDefault();
});

/** @param {string} key @param {string} stored */
export const begin = (key, stored = "") => drafts.set(key, { ...newTask(), text: stored, secret: false, stored });

/** @param {string} key */
export const drop = (key) => drafts.delete(key);

const takesFocus = onArrival((element) => queueMicrotask(() => element.focus()));

/** Ctrl+Enter saves, since Enter makes a new line. @param {Event} event */
function saveOnControlEnter(event) {
  if (!(event instanceof KeyboardEvent && event.key === "Enter" && (event.ctrlKey || event.metaKey))) return;
  event.preventDefault();
  /** @type {HTMLElement} */ (event.target).closest("form")?.querySelector("button")?.click();
}

/**
 * The form of a draft, if one has been begun.
 * @param {string} key
 * @param {object} form
 * @param {string} form.label
 * @param {string} [form.stored] The text that the log has now.
 * @param {string} [form.help]
 * @param {number} [form.rows] Without them, the field has one line.
 * @param {boolean} [form.mayBeSecret]
 * @param {(draft: Draft) => Promise<unknown>} form.save
 */
export function editor(key, { label, stored = "", help, rows, mayBeSecret, save }) {
  const draft = drafts.get(key);
  if (!draft) return null;
  // The words may have been erased, and must then leave this page too.
  if (draft.text === draft.stored || draft.text.trim() === stored) Object.assign(draft, { text: draft.text.trim() === stored ? draft.text : stored, stored });
  const work = async () => {
    if (draft.text.trim() !== stored || !stored) await save(draft);
    drop(key);
  };
  const control = rows
    ? html`<textarea rows=${rows} onKeyDown=${saveOnControlEnter} ...${bound(draft, "text")} ...${takesFocus} />`
    : html`<input autocomplete="off" ...${bound(draft, "text")} ...${takesFocus} />`;
  return html`
    <form key="editor ${key}" class="editor" data-place=${key} ...${submits(draft, work)}>
      <label class="field"><span>${label}</span>${control}</label>
      ${help && html`<small>${help}</small>`}
      ${draft.stored !== stored && html`<p class="notice warm" role="status">This was changed elsewhere while you were typing. ${stored ? `Saving replaces: ${stored}` : "It is erased there."}</p>`}
      ${mayBeSecret && html`<label class="flag"><input type="checkbox" ...${ticks(draft, "secret")} /><span>Keep it from the players</span></label>`}
      <div class="row"><button class="primary">Save</button><button type="button" onClick=${() => drop(key)}>Cancel</button></div>
      ${refusal(draft)}
    </form>`;
}
