// What the GM is typing into the story. A draft outlasts every live update, until it is saved or cancelled.

import { html, onArrival } from "../core/html.js";
import { newTask, submits } from "../core/tasks.js";
import { refusal } from "../parts/actions.js";
import { ticks } from "../parts/fields.js";

/** @typedef {Task & {text: string, secret: boolean, stored: string, listens: Attributes}} Draft `stored` is the text that it began from. */

/** By what they are of, such as "summary". @type {Map<string, Draft>} */
const drafts = new Map();

addEventListener("beforeunload", (event) => {
  if ([...drafts.values()].some(({ text, stored }) => text !== stored)) event.preventDefault();
});

/** @param {string} key @param {string} stored */
export function begin(key, stored = "") {
  // A view's own listeners draw the page again, and a session played in text has too many lines to draw at each key.
  const listens = onArrival((field) => {
    field.addEventListener("input", () => (draft.text = /** @type {HTMLInputElement} */ (field).value));
    field.addEventListener("keydown", saveOnControlEnter);
    queueMicrotask(() => field.focus());
  });
  const draft = { ...newTask(), text: stored, secret: false, stored, listens };
  drafts.set(key, draft);
}

/** @param {string} key */
export const drop = (key) => drafts.delete(key);

/** Ctrl+Enter saves, since Enter makes a new line. @param {KeyboardEvent} event */
function saveOnControlEnter(event) {
  if (!(event.key === "Enter" && (event.ctrlKey || event.metaKey))) return;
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
  // An untouched draft follows the log, since words that were erased must leave this page too.
  if (draft.text === draft.stored) draft.text = stored;
  if (draft.text.trim() === stored) draft.stored = stored;
  const work = async () => {
    if (draft.text.trim() !== stored || !stored) await save(draft);
    drop(key);
  };
  const control = rows
    ? html`<textarea rows=${rows} value=${draft.text} ...${draft.listens} />`
    : html`<input autocomplete="off" value=${draft.text} ...${draft.listens} />`;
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
