// Fields whose values live in the state. Each is tied to one key of an object.

import { badInput } from "../core/api.js";
import { html } from "../core/html.js";

/** In bytes. A larger file is not held in memory. */
const LARGEST_COPY = 2 ** 28;

/**
 * For a text field or a select.
 * @template {string} Key
 * @param {{[key in Key]?: unknown}} holder @param {Key} key @param {() => void} [changed] @returns {Attributes}
 */
export const bound = (holder, key, changed) => ({
  value: String(holder[key] ?? ""),
  onInput: ({ currentTarget }) => {
    holder[key] = currentTarget.value;
    changed?.();
  },
});

/**
 * For a checkbox.
 * @template {string} Key
 * @param {{[key in Key]?: unknown}} holder @param {Key} key @returns {Attributes}
 */
export const ticks = (holder, key) => ({
  checked: Boolean(holder[key]),
  onInput: ({ currentTarget }) => (holder[key] = currentTarget.checked),
});

/**
 * For one of several checkboxes, whose values make a list.
 * @template {string} Key
 * @param {{[key in Key]?: unknown}} holder @param {Key} key @param {string} value @returns {Attributes}
 */
export function ticksInList(holder, key, value) {
  const list = () => (Array.isArray(holder[key]) ? holder[key] : []);
  return {
    value,
    checked: list().includes(value),
    onInput: ({ currentTarget }) => (holder[key] = [...list().filter((each) => each !== value), ...(currentTarget.checked ? [value] : [])]),
  };
}

/**
 * A chip for each name, of which any may be picked.
 * @template {string} Key
 * @param {{[key in Key]?: unknown}} holder @param {Key} key @param {string[]} names
 */
export const chips = (holder, key, names) => html`
  <div class="chips">
    ${names.map((name) => html`<label key=${name} class="chip"><input type="checkbox" name=${key} ...${ticksInList(holder, key, name)} /><span>${name}</span></label>`)}
  </div>`;

/** A select's options. @param {(string | number | null)[]} values */
export const options = (values) => values.map((value) => html`<option key=${value} value=${value}>${value}</option>`);

/** One of a command's fields, as the server declares it. `people` may be picked in it. @param {Api.Field} declared @param {Values} values @param {string[]} people */
export function field({ name, label, help, kind, required, choices, signs }, values, people = []) {
  if (kind === "flag") {
    return html`<label key=${name} class="flag" data-term=${name}><input type="checkbox" name=${name} ...${ticks(values, name)} /><span>${label}<small>${help}</small></span></label>`;
  }
  if (kind === "people") return html`<fieldset key=${name} data-term=${name}><legend>${label}</legend>${chips(values, name, people)}</fieldset>`;
  const keyboard = kind === "faces" ? (signs ? "text" : "decimal") : undefined;
  const typed = kind === "long"
    ? html`<textarea name=${name} rows="5" required=${required} ...${bound(values, name)} />`
    : html`<input name=${name} type=${kind === "number" ? "number" : undefined} inputmode=${keyboard} required=${required} autocomplete="off" ...${bound(values, name)} />`;
  const control = choices.length ? html`<select name=${name} ...${bound(values, name)}><option value="">–</option>${options(choices)}</select>` : typed;
  // The command line's help for a field called Note is "The note.", which adds nothing to a label.
  return html`<label key=${name} class="field" data-term=${name}><span>${label}</span>${control}${help.toLowerCase() !== `the ${label.toLowerCase()}.` && html`<small>${help}</small>`}</label>`;
}

/** @typedef {{files: File[]}} Picked */

/** For a file field. @param {Picked} picked @param {() => void} [changed] */
export function picks(picked, changed) {
  const take = (/** @type {Heard} */ { currentTarget }) => {
    picked.files = [...(currentTarget.files ?? [])];
    if (picked.files.length) changed?.();
  };
  // Picking the same file again counts as cancelling, though the browser then reads it as it is now.
  return { value: picked.files.length ? undefined : "", onInput: take, onCancel: take };
}

/** Firefox reads a file that has changed on the disk, but uploads it under its old length. So a copy is sent. @param {File} file */
async function copyOf(file) {
  if (file.size > LARGEST_COPY) return file.slice(0, 1).arrayBuffer().then(() => file);
  const copy = new File([await file.arrayBuffer()], file.name, { lastModified: file.lastModified });
  return Object.defineProperty(copy, "webkitRelativePath", { value: file.webkitRelativePath });
}

/**
 * The picked files that are `wanted`, as they are now. Most browsers won't read one that has changed, so the field is then emptied.
 * @param {Picked} picked @param {(file: File) => boolean} wanted
 */
export function readable(picked, wanted = () => true) {
  const refuse = (/** @type {File} */ file) => {
    picked.files = [];
    throw badInput(`"${file.name}" has changed since you picked it.`, "pick it again, so that the browser reads it as it is now");
  };
  return Promise.all(picked.files.filter(wanted).map((file) => copyOf(file).catch(() => refuse(file))));
}

/** A key for each face of a die that shows signs. @param {(sign: string) => void} press */
export const signKeys = (press) => html`
  <div class="chips keys">${["-", "0", "+"].map((sign) => html`<button type="button" class="pick" onClick=${() => press(sign)}>${sign}</button>`)}</div>`;
