// The message at the foot of the screen. A new one takes the place of the last.

import { classes, html, mount, redraw } from "../core/html.js";

const [BRIEF, LONG] = [3500, 9000];

/** @param {(close: () => void) => View} view @param {{tone?: string, stays?: boolean}} options */
export function toast(view, { tone, stays } = {}) {
  const state = { isShown: true };
  const close = () => {
    state.isShown = false;
    redraw();
  };
  if (!stays) setTimeout(close, tone ? LONG : BRIEF);
  const key = String(performance.now());
  mount("toasts", () => state.isShown && html`
    <div key=${key} class=${classes("notice", tone)}>${view(close)}${stays && html`<button class="small quiet" onClick=${close}>Close</button>`}</div>`);
}

/** @param {string} text */
export const tell = (text) => toast(() => text);

export const clearToast = () => mount("toasts", () => null);
