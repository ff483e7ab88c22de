// Drawing. A view is a function from state to `html`. Whoever changes the state calls `redraw`, and Preact patches the page.

import htm from "../../vendor/htm/htm.mjs";
import { Component, h, render } from "../../vendor/preact/preact.mjs";
import { markFocus } from "./focus.js";

/** @type {Map<Element, () => View>} */
const mounted = new Map();
/** @type {Set<Element>} */
const due = new Set();

function draw() {
  const roots = [...due];
  due.clear();
  const refocus = markFocus();
  for (const root of roots) render(mounted.get(root)?.(), root);
  refocus();
}

/** Draw every view again, once the code that is running has finished. */
export function redraw() {
  if (!due.size) queueMicrotask(draw);
  for (const root of mounted.keys()) due.add(root);
}

/** From now on, the element with this id shows `view()`. @param {string} id @param {() => View} view */
export function mount(id, view) {
  const root = document.getElementById(id);
  if (!root) throw new Error(`The page has no #${id}.`);
  mounted.set(root, view);
  redraw();
}

/** A listener only has to change the state. @param {Function} listener */
const redrawing = (listener) => (/** @type {Event} */ event) => {
  const result = listener(event);
  redraw();
  if (result instanceof Promise) result.finally(redraw);
};

/** @type {(strings: TemplateStringsArray, ...values: (View | Attributes | ((event: Heard) => unknown))[]) => View} */
export const html = htm.bind((type, attributes, ...children) => {
  for (const name in attributes) if (name.startsWith("on") && typeof attributes[name] === "function") attributes[name] = redrawing(attributes[name]);
  return h(type, attributes, ...children);
});

/** Attributes that call `work` when their element comes onto the page. Make them once, outside the view. @param {(element: HTMLElement) => void} work @returns {Attributes} */
export const onArrival = (work) => /** @type {Attributes} */ ({ ref: (/** @type {HTMLElement | null} */ element) => element && work(element) });

/** @extends {Component<{initial: object, view: (own: any) => View}>} */
class Local extends Component {
  own = this.props.initial;

  render() {
    return this.props.view(this.own);
  }
}

/**
 * A view with state that nothing else needs, such as whether a menu is unfolded. It starts afresh when its key changes.
 * @template {object} Own
 * @param {string} key @param {Own} initial @param {(own: Own) => View} view
 */
export const local = (key, initial, view) => h(Local, { key, initial, view });

/** @extends {Component<{basis: unknown[], view: () => View}>} */
class Still extends Component {
  /** @param {{basis: unknown[]}} next */
  shouldComponentUpdate({ basis }) {
    return basis.some((each, place) => each !== this.props.basis[place]);
  }

  render() {
    return this.props.view();
  }
}

/**
 * A costly view, which is drawn again only when a value of its `basis` is another. That must cover all that it shows and its listeners hold.
 * @param {unknown[]} basis @param {() => View} view @returns {View}
 */
export const still = (basis, view) => h(Still, { basis, view });

/** The classes that are there. @param {unknown[]} names */
export const classes = (...names) => names.filter(Boolean).join(" ");

/** One of the symbols in templates/parts/icons.html. @param {string} name */
export const icon = (name) => html`<svg class="icon" aria-hidden="true"><use href="#icon-${name}" /></svg>`;
