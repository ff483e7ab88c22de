// The rolls on their way to the log. They go one at a time, in the order in which they were made.

import { isAnswered } from "../core/api.js";
import { html, mount, redraw } from "../core/html.js";
import { randomHex } from "../core/writes.js";
import { explained, runTerms } from "../parts/actions.js";

/**
 * @typedef {object} Roll
 * @property {keyof Api.Writes} command
 * @property {import("./fields.js").Typed} body
 * @property {string} label
 * @property {Api.Amend | null} amend An amendment of another roll, which is recorded with this one or not at all.
 * @property {string | undefined} pressed
 * @property {Api.AskDocument | null} answering
 * @property {ReturnType<typeof import("./chooser.js").choice>} choice
 * @property {Terms} typed
 */
/** @typedef {Roll & {key: string, error?: Error | null, wasSeen?: boolean}} Sent */
/** @typedef {{mend: (roll: Sent) => void, refused: (roll: Sent) => void, recorded: (answer: Api.RollAnswer) => void}} Listener */

/** @type {Sent[]} */
const waiting = [];
/** @type {Set<Sent>} */
const refused = new Set();
/** @type {Promise<void> | null} */
let sending = null;
/** @type {Listener} */
let listener;

/** @param {Sent} roll */
function row(roll) {
  /** @param {string} label @param {() => unknown} press */
  const action = (label, press) => html`<button type="button" class="small" onClick=${press}>${label}</button>`;
  /** @param {() => unknown} next */
  const withdrawing = (next) => () => {
    withdraw(roll);
    next();
  };
  if (!roll.error) return html`<li key=${roll.key} class="soft">${roll === waiting[0] ? "Sending" : "Waiting"}: ${roll.label}</li>`;
  const [state, next] = refused.has(roll)
    ? ["Not recorded", action("Put it back in the form", withdrawing(() => listener.mend({ ...roll, wasSeen: true })))]
    : ["No answer", action("Send it again", sendAll)];
  return html`
    <li key=${roll.key} class="notice refusal">
      <b>${state}: ${roll.label}</b>
      ${explained(roll.error)}
      <div class="row">${next}${action("Discard", withdrawing(sendAll))}</div>
    </li>`;
}

/** Draw the queue, and then bring it into view. */
function show() {
  redraw();
  queueMicrotask(() => document.getElementById("queue")?.scrollIntoView({ block: "nearest" }));
}

/** @param {Sent} roll */
function withdraw(roll) {
  if (!refused.delete(roll)) waiting.splice(waiting.indexOf(roll), 1);
  redraw();
}

/** Keep a refused roll in sight until the GM mends or discards it. @param {Sent} roll */
export function setAside(roll) {
  refused.add(roll);
  show();
}

/** @param {Sent} roll */
function record({ command, body, amend, key }) {
  return amend ? runTerms("amend-and-roll", { amend, command, roll: body }, { key }) : runTerms(command, body, { key });
}

async function drain() {
  while (waiting.length) {
    const [roll] = waiting;
    roll.error = null;
    redraw();
    const answer = await record(roll).catch((error) => {
      roll.error = error;
    });
    // Without a refusal by the rules, a roll may have been recorded or may yet be, so it keeps its place and its key.
    if (roll.error && !isAnswered(roll.error)) return show();
    withdraw(roll);
    if (roll.error) listener.refused(roll);
    else listener.recorded(/** @type {Api.RollAnswer} */ (answer));
  }
}

/** Done once every roll is answered, or one of them can't be sent. */
export const sendAll = () => (sending ??= drain().finally(() => (sending = null)));

/** @param {Roll} roll */
export function enqueue(roll) {
  waiting.push({ ...roll, key: randomHex() });
  redraw();
  sendAll();
}

export const unsent = () => [...waiting];

/** Say what to do with a roll that was `recorded` or `refused`, or that the GM wants to `mend`. @param {Listener} handlers */
export const listen = (handlers) => (listener = handlers);

/** Whether a roll is on its way, or was refused and waits to be mended. */
export const holdsRolls = () => waiting.length + refused.size > 0;

mount("queue", () => [...refused, ...waiting].map(row));
addEventListener("beforeunload", (event) => holdsRolls() && event.preventDefault());
