// What a seat tells its player of the record unasked: a changed history, changed or failed rolls, rulings, and when to save their receipts.

import { html, mount } from "../core/html.js";
import { rest } from "../core/tasks.js";
import { button } from "../parts/actions.js";
import { findingNotices } from "../record/findings.js";
import { isLasting } from "../record/storage.js";
import { readRulings, rulingNotices } from "./rulings.js";
import { saveEvidence, saveReceipts } from "./saving.js";
import { acknowledge, broken, isOfferDue, settleOffer } from "./witness.js";

/** @type {Api.BriefState | undefined} */
let state;

const alarm = () => broken().length > 0 && html`
  <div key="alarm" id="alarm" class="notice refusal" role="alert">
    <strong>The history has changed since you last saw it.</strong>
    <span>It was rewritten, or put back from an older backup. Ask your GM, and tap the red badge above for the details and the way on.</span>
    <div class="row">${button("small", "Download my evidence", () => saveEvidence(state?.campaign))}${button("small", "Dismiss", acknowledge)}</div>
  </div>`;

/** @param {Api.BriefState} ended */
function offer(ended) {
  const take = () => {
    saveReceipts(ended.campaign);
    settleOffer(ended);
  };
  return html`
    <div key="offer" id="offer" class="notice warm" role="status">
      <strong>The session is over. Keep your receipts?</strong>
      <span>They are your proof of its history and your dice, and a browser may forget them after a week without a visit.</span>
      <div class="row">${button("primary", "Download my receipts", take)}${button("", "Not now", () => settleOffer(ended))}</div>
    </div>`;
}

/** How many notices the seat last drew. @type {number | undefined} */
let drawn;

function notices() {
  const all = [alarm(), ...findingNotices(), ...rulingNotices(), state && !isLasting() && isOfferDue(state) && offer(state)].filter(Boolean);
  // They push the sheet down, and a tap that is on its way would roll the wrong line.
  if (all.length > (drawn ?? Infinity)) rest();
  drawn = all.length;
  return all;
}

/** @param {Api.ScreenModel} glance */
export function drawRecord(glance) {
  if (!state) mount("record-notices", notices);
  state = glance.state;
  readRulings(glance);
}
