// The GM's rulings on the appeals that this browser sent, which stay on the seat until the player has seen them.

import { Refusal, read } from "../core/api.js";
import { html, redraw } from "../core/html.js";
import { button } from "../parts/actions.js";
import { inALine } from "../parts/rolls.js";
import { keepAppeals, keptAppeals, positionOf } from "./witness.js";

/** An appeal that the log still lacks after this long never arrived. */
const IN_FLIGHT = 60_000;

/** @typedef {import("./witness.js").Appeal} Appeal */

/** By the time of the appeal. @type {Map<number, {roll: Api.RollDocument, ruled: Api.AppealDocument}>} */
const rulings = new Map();

/** @param {number} time */
function markTold(time) {
  keepAppeals((appeals) => appeals.map((each) => (each.time === time ? { ...each, isTold: true } : each)));
  rulings.delete(time);
}

/** The roll may be weeks old, and out of the glance. @param {Appeal} sent @param {Api.ScreenModel} glance */
async function readRuling({ check, fingerprint, time }, { me, asks }) {
  /** @param {Api.AppealDocument | undefined} each */
  const isIt = (each) => each && each.event > positionOf(fingerprint) && me?.characters.includes(each.by ?? "");
  if (asks.some((ask) => ask.check === check && isIt(ask.appeal))) return rulings.delete(time);
  const roll = await read("audit/{id}", { id: check }).catch((error) => (error.code === "unknown_name" ? null : Promise.reject(error)));
  const ruled = roll?.appeals.find(isIt);
  if (roll && ruled && ruled.status !== "open") return rulings.set(time, { roll, ruled });
  rulings.delete(time);
  if (!ruled && Date.now() - time > IN_FLIGHT) markTold(time);
}

/** One that can't be read now is read at the next update. @param {Api.ScreenModel} glance */
export async function readRulings(glance) {
  const untold = keptAppeals().filter((each) => !each.isTold);
  await Promise.all(untold.map((each) => readRuling(each, glance).catch((error) => error instanceof Refusal || reportError(error))));
  if (untold.length) redraw();
}

export const rulingNotices = () =>
  keptAppeals().flatMap(({ time, isTold }) => {
    const { roll, ruled } = (!isTold && rulings.get(time)) || {};
    return roll && ruled ? html`
      <div key=${time} class="notice" role="status" data-ruling=${ruled.status}>
        <strong>The GM ${ruled.status} your appeal on #${roll.id}.</strong>
        ${ruled.ruling && html`<span>“${ruled.ruling}”</span>`}
        <span>${inALine(roll)}</span>
        <div class="row">${button("small", "OK", () => markTold(time))}</div>
      </div>` : [];
  });
