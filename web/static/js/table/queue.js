// The rolls on their way to the log. They go one at a time, in the order in which they were made.

import { explained, run } from "../core/actions.js";
import { randomHex } from "../core/api.js";
import { $, h, redraw } from "../core/dom.js";

const waiting = [];
const refused = new Set();
let sending = null;
let listener;

/** Without a refusal by the rules, a roll may have been recorded or may yet be, so it keeps its place and its key. */
const isUnanswered = (error) => !(error.status < 500);

function row(roll) {
  const action = (label, onclick) => h("button.small", { type: "button", onclick }, label);
  const withdrawing = (next) => () => {
    withdraw(roll);
    next();
  };
  if (!roll.error) return h("li.soft", `${roll === waiting[0] ? "Sending" : "Waiting"}: ${roll.label}`);
  const discard = action("Discard", withdrawing(sendAll));
  const [state, next] = refused.has(roll)
    ? ["Not recorded", action("Put it back in the form", withdrawing(() => listener.mend({ ...roll, wasSeen: true })))]
    : ["No answer", action("Send it again", sendAll)];
  return h("li.notice.refusal", h("b", `${state}: ${roll.label}`), explained(roll.error), h("div.row", next, discard));
}

function draw() {
  const rolls = new Map([...refused, ...waiting].map((roll) => [roll.key, roll]));
  const items = [...rolls.values()].map((roll) => [roll.key, Boolean(roll.error), roll === waiting[0]]);
  redraw($("#queue"), items, ([key]) => row(rolls.get(key)));
}

function withdraw(roll) {
  if (!refused.delete(roll)) waiting.splice(waiting.indexOf(roll), 1);
  draw();
}

/** Keep a refused roll in sight until the GM mends or discards it. */
export function setAside(roll) {
  refused.add(roll);
  draw();
  $("#queue").scrollIntoView({ block: "nearest" });
}

function record({ command, body, amend, key }) {
  return amend ? run("amend-and-roll", { amend, command, roll: body }, key) : run(command, body, key);
}

async function drain() {
  while (waiting.length) {
    const [roll] = waiting;
    roll.error = null;
    draw();
    const answer = await record(roll).catch((error) => {
      roll.error = error;
    });
    if (roll.error && isUnanswered(roll.error)) {
      draw();
      return $("#queue").scrollIntoView({ block: "nearest" });
    }
    withdraw(roll);
    if (roll.error) listener.refused(roll);
    else listener.recorded(answer);
  }
}

/** Done once every roll is answered, or one of them can't be sent. */
export const sendAll = () => (sending ??= drain().finally(() => (sending = null)));

/** A roll has a `command`, its `body` and a `label`, and may `amend` another roll, which is recorded with it or not at all. */
export function enqueue(roll) {
  waiting.push({ ...roll, key: randomHex() });
  draw();
  sendAll();
}

export const unsent = () => [...waiting];

/** Say what to do with a roll that was `recorded` or `refused`, or that the GM wants to `mend`. */
export const listen = (handlers) => (listener = handlers);

/** Whether a roll is on its way, or was refused and waits to be mended. */
export const holdsRolls = () => waiting.length + refused.size > 0;

addEventListener("beforeunload", (event) => holdsRolls() && event.preventDefault());
