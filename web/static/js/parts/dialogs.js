// The dialog that is open. A closed one leaves the page with all that it held, since those words may be erased later.

import { markFocus } from "../core/focus.js";
import { html, mount, onArrival, redraw } from "../core/html.js";
import { newTask, submits } from "../core/tasks.js";
import { refusal } from "./actions.js";

/**
 * @typedef {object} Dialog
 * @property {string} heading
 * @property {string} [id]
 * @property {string} [command] The command that it asks for.
 * @property {string} [lead] What it is for.
 * @property {View} [about] What it will act on.
 * @property {() => View} [body]
 * @property {string} [submit] The main button's label. Without one, the dialog only tells, and has Done.
 * @property {() => View} [buttons] Any more buttons.
 * @property {(pressed: string) => unknown} [work] The dialog closes once this has succeeded.
 */

const opens = onArrival((element) => /** @type {HTMLDialogElement} */ (element).showModal());

/** It takes the place of any that is open. @param {Dialog} dialog */
export function openDialog({ heading, id, command, lead, about, body, submit, buttons, work }) {
  const state = { ...newTask(), isOpen: true };
  const [key, refocus] = [String(performance.now()), markFocus()];
  const close = () => {
    state.isOpen = false;
    redraw();
    queueMicrotask(refocus);
  };
  const finish = async (/** @type {string} */ pressed) => {
    await work?.(pressed);
    close();
  };
  const footer = () =>
    submit
      ? html`<button class="primary">${submit}</button>${buttons?.()}<button type="button" onClick=${close}>Cancel</button>`
      : html`<button type="button" class="primary" onClick=${close}>Done</button>${buttons?.()}`;
  mount("dialog", () => state.isOpen && html`
    <dialog key=${key} id=${id} data-command=${command} aria-label=${heading} onClose=${close} ...${opens}>
      <form class="stack" ...${submits(state, finish)}>
        <div class="stack tight"><h2>${heading}</h2>${lead && html`<p class="soft">${lead}</p>`}</div>
        ${about && html`<p class="notice" data-about>${about}</p>`}
        ${body?.()}
        ${submit && refusal(state)}
        <footer>${footer()}</footer>
      </form>
    </dialog>`);
}
