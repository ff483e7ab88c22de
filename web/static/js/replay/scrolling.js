// Keeping the latest beat in sight on the stage, without moving the page.

import { onArrival } from "../core/html.js";

const MARGIN = 12;

/** @type {HTMLElement | null} */
let latest = null;
let page = 0;

/** A beat that is taller than the stage is shown a page at a time. @param {number} share How much of its time has passed. */
function show(share, isNew = false) {
  const screen = latest?.parentElement;
  if (!(latest && screen)) return;
  const hidden = latest.offsetHeight + 2 * MARGIN - screen.clientHeight;
  const turns = Math.max(Math.ceil(hidden / (screen.clientHeight * 0.6)), 0);
  const due = Math.min(Math.floor(share * (turns + 1)), turns);
  if (due === page && !isNew) return;
  page = due;
  screen.scrollTo({ top: latest.offsetTop - MARGIN + (turns ? (hidden * due) / turns : hidden) });
}

export const isLatest = onArrival((element) => {
  latest = element;
  queueMicrotask(() => show(0, true));
});

/** @param {number} share */
export const turnPage = (share) => show(share);
