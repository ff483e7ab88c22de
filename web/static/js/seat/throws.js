// Throwing a call's dice or a reroll's: with the player's word, or as real dice that are typed in.

import { html } from "../core/html.js";
import { submits } from "../core/tasks.js";
import { faces } from "../core/terms.js";
import { send } from "../core/writes.js";
import { refusal } from "../parts/actions.js";
import { bound, signKeys } from "../parts/fields.js";
import { entryFor, showAnswer } from "./state.js";
import { witness } from "./witness.js";

/** @typedef {import("./state.js").Seat} Seat */
/** @typedef {import("./state.js").Roll} Roll */

/** @param {Seat} seat @param {Promise<Api.RollAnswer>} thrown */
export const shown = async (seat, thrown) => showAnswer(seat, await thrown);

/**
 * Only a roll that was called ahead has sealed keys. Any other is rolled by the server's own dice.
 * @param {Seat} seat @param {"roll" | "reroll"} command @param {Roll} roll @param {{heroic?: boolean, effect?: string, only?: number[]}} [terms]
 */
export const throwDice = (seat, command, { check, offer }, terms) =>
  shown(seat, offer?.fingerprint ? witness(command, check.id, offer.fingerprint, terms) : send(command, { id: check.id, ...terms }));

/** @param {{faces: string}} holder @param {boolean | undefined} signs @param {string | undefined} placeholder @param {View} buttons @param {Attributes} [more] */
export const facesField = (holder, signs, placeholder, buttons, more = {}) => html`
  ${signs && signKeys((sign) => (holder.faces = `${holder.faces} ${sign}`.trim()))}
  <div class="row">
    <input class="grow" inputmode=${signs ? "text" : "decimal"} required autocomplete="off" aria-label="Real dice" placeholder=${placeholder} ...${bound(holder, "faces")} ...${more} />
    ${buttons}
  </div>`;

/**
 * A folded form for real dice, with a button for each way to use them.
 * @param {Seat} seat @param {string} command @param {Roll} roll @param {string} summary
 * @param {Record<string, (dice: string[]) => Promise<Api.RollAnswer>>} ways By their labels.
 */
export function realDice(seat, command, { check, offer }, summary, ways) {
  const entry = entryFor(seat, `${command} by hand`, check.id);
  const labels = Object.keys(ways);
  const record = async (/** @type {string} */ pressed) => {
    await shown(seat, ways[pressed || labels[0]]([faces(entry.faces)]));
    Object.assign(entry, { faces: "", isOpen: false });
  };
  return html`
    <details open=${entry.isOpen} onToggle=${(event) => (entry.isOpen = event.currentTarget.hasAttribute("open"))}>
      <summary>${summary}</summary>
      <form class="stack tight" ...${submits(entry, record)}>
        ${facesField(entry, offer?.signs, offer?.dice?.join(", "), labels.map((label) => html`<button key=${label} value=${label}>${label}</button>`))}
        ${refusal(entry)}
      </form>
    </details>`;
}

/** After a tap the GM may know the word, so any other way of rolling would fail its receipt. */
export const tappedAlready = () => html`<p class="soft">Your earlier tap is on your receipt. Tapping again asks for the same dice.</p>`;
