// The rolls on their way to the log. They go one at a time, in the order in which they were made.

import { isAnswered } from "../core/api.js";
import { redraw } from "../core/html.js";
import { randomHex } from "../core/writes.js";
import { runTerms } from "../parts/actions.js";
import { ordersOf } from "./draft.js";

/**
 * @typedef {object} Roll
 * @property {import("./draft.js").Draft} draft The form as it was.
 * @property {boolean} isCall
 * @property {Terms} [added] Terms that the form doesn't hold.
 * @property {Api.Amend} [amend] An amendment of another roll, which is recorded with this one or not at all.
 */
/** @typedef {Roll & {key: string, orders: import("./draft.js").Order[], error: Error | null}} Sent `orders` are those not yet recorded. */

export const queue = {
  /** @type {Sent[]} */
  waiting: [],
  /** A refused roll never comes back into the form by itself, since the next keys would then mean something else. @type {Sent[]} */
  refused: [],
  /** @type {(answer: Api.RollAnswer, roll: Sent) => void} */
  onRecorded: () => {},
};

/** @type {Promise<void> | null} */
let sending = null;

/** @param {Sent} roll */
export const hasRealDice = ({ orders }) => orders.some(({ body }) => body.dice);

/** @param {Sent} roll */
export function withdraw(roll) {
  queue.waiting = queue.waiting.filter((each) => each !== roll);
  queue.refused = queue.refused.filter((each) => each !== roll);
  redraw();
}

/** @param {Sent} roll */
function record({ orders: [{ command, body }], added, amend, key }) {
  const terms = { ...body, ...added };
  return amend ? runTerms("amend-and-roll", { amend, command, roll: terms }, { key }) : runTerms(command, terms, { key });
}

async function drain() {
  while (queue.waiting.length) {
    const [roll] = queue.waiting;
    roll.error = null;
    redraw();
    const answer = await record(roll).catch((error) => {
      roll.error = error;
    });
    // Without a refusal by the rules, a roll may have been recorded or may yet be, so it keeps its place and its key.
    if (roll.error && !isAnswered(roll.error)) return redraw();
    if (!roll.error && roll.orders.length > 1) {
      // The players are called, so only the GM's characters are left to roll.
      const [, ...orders] = roll.orders;
      const { who, members = who.split(",") } = orders[0].body;
      Object.assign(roll, { orders, key: randomHex(), isCall: false, draft: { ...roll.draft, who: [], other: members.join(", ") } });
      continue;
    }
    withdraw(roll);
    if (roll.error) queue.refused.push(roll);
    else queue.onRecorded(/** @type {Api.RollAnswer} */ (answer), roll);
  }
}

/** Done once every roll is answered, or one of them can't be sent. */
export const sendAll = () => (sending ??= drain().finally(() => (sending = null)));

/** @param {Roll} roll */
export function enqueue({ draft, isCall, added, amend }) {
  queue.waiting.push({ draft: structuredClone(draft), isCall, added, amend, orders: ordersOf(draft, isCall), key: randomHex(), error: null });
  redraw();
  sendAll();
}

/** Whether leaving the page would lose a roll that is on its way, or real dice that were refused. */
export const holdsRolls = () => queue.waiting.length > 0 || queue.refused.some(hasRealDice);

addEventListener("beforeunload", (event) => holdsRolls() && event.preventDefault());
