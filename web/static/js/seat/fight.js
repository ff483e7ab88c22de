// The fight's order, whose turn it is, and the death saves of those who are down.

import { classes, html, redraw } from "../core/html.js";
import { rest } from "../core/tasks.js";
import { sentence } from "../core/text.js";
import { hue } from "../parts/party.js";
import { rollLine } from "./own.js";
import { choose, chosen, rollsOwn } from "./state.js";
import { addsAnything } from "./terms.js";

/** In pixels, around what is brought into view. */
const MARGIN = 8;

/** @typedef {import("./state.js").Seat} Seat */

/** While initiative is still being rolled, the top of the order has no turn yet. @param {Seat} seat */
export const isOurTurn = ({ me, glance: { fight } }) => me.characters.includes(fight.turn ?? "") && !(fight.round === 1 && fight.waiting.length);

/** Scroll the fight's card to the top, or further if what is `wanted` would still be under the dock. @param {string} wanted A selector. */
function bringIntoView(wanted) {
  const [call, card, dock, target] = ["#turn", "#fight", "#dock", wanted].map((each) => document.querySelector(each)?.getBoundingClientRect());
  if (!(call && card && dock && target)) return;
  const [top, bottom] = [call.height, innerHeight - dock.height];
  if (target.top >= top && target.bottom <= bottom) return;
  // A tap that is on its way would roll the wrong line.
  rest();
  scrollBy(0, Math.max(card.top - top - MARGIN, Math.min(target.bottom - bottom + MARGIN, target.top - top - MARGIN)));
}

let lastTurn = "";

/** When the turn comes to this seat, put that character's attacks or death save on the screen, unless the player is busy with something else. @param {Seat} seat */
export function meetTheTurn(seat) {
  const { round, turn, down } = seat.glance.fight;
  const before = lastTurn;
  lastTurn = isOurTurn(seat) ? `${round} ${turn}` : "";
  if (!(turn && lastTurn && lastTurn !== before && rollsOwn(seat))) return;
  if (document.activeElement?.matches("textarea, input:not([type='checkbox'], [type='radio'])")) return;
  if (turn !== chosen(seat)) {
    if (seat.question || addsAnything(seat.terms) || seat.terms.task) return;
    choose(seat, turn);
    rest();
  }
  redraw();
  queueMicrotask(() => bringIntoView(down.includes(turn) ? "#fight" : "[data-part='attacks']"));
}

/** @param {Seat} seat @param {string} name */
function fallen(seat, name) {
  const sheet = seat.sheets.of(name);
  const tally = seat.glance.fight.death_saves[name];
  const line = rollsOwn(seat) && sheet?.saves.find(({ what }) => what === sheet.dying_save);
  const roll = (/** @type {Api.SheetLine} */ save) => {
    seat.who = name;
    return rollLine(seat, save);
  };
  if (!(tally || line)) return null;
  const [successes, failures] = [tally?.successes ?? 0, tally?.failures ?? 0];
  return html`
    <p key=${name} class="fallen">
      <span>
        <b>${name}</b> is ${tally?.state ?? "down"}:
        ${" "}<span class="success">${successes} ${successes === 1 ? "success" : "successes"}</span>, <span class="failure">${failures} ${failures === 1 ? "failure" : "failures"}</span>
      </span>
      ${line && (tally?.state ?? "dying") === "dying" && html`<button type="button" class="small primary" onClick=${() => roll(line)}>${sentence(line.label)} save</button>`}
    </p>`;
}

/** @param {Seat} seat */
export function fightCard(seat) {
  const { fight, state } = seat.glance;
  if (fight.round === null) return null;
  const place = (/** @type {string} */ name) => {
    const total = fight.places.find((each) => each.character === name)?.total;
    const isDown = fight.down.includes(name);
    return html`
      <li key=${name} class=${classes(hue(state, name), isDown && "down")} aria-current=${name === fight.turn || undefined}>
        ${name} <small>${isDown ? "down" : (total ?? "to roll")}</small>
      </li>`;
  };
  const whose = isOurTurn(seat) ? `Your turn${seat.me.characters.length > 1 ? `, ${fight.turn}` : ""}` : fight.turn && `${fight.turn}'s turn`;
  return html`
    <section id="fight" class=${classes(isOurTurn(seat) && "ours")} aria-label="The fight">
      <p class="spread"><b role="status">${fight.round === 1 && fight.waiting.length ? "Rolling initiative" : whose}</b><span class="soft">Round ${fight.round}</span></p>
      <ol>${[...new Set([...fight.order, ...fight.waiting])].map(place)}</ol>
      ${fight.down.map((name) => fallen(seat, name))}
    </section>`;
}
