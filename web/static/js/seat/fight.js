// The fight's order, whose turn it is, and the death saves of those who are down.

import { classes, html } from "../core/html.js";
import { sentence } from "../core/text.js";
import { hue } from "../parts/party.js";
import { rollLine } from "./own.js";
import { rollsOwn } from "./state.js";

/** @typedef {import("./state.js").Seat} Seat */

/** While initiative is still being rolled, the top of the order has no turn yet. @param {Seat} seat */
export const isOurTurn = ({ me, glance: { fight } }) => me.characters.includes(fight.turn ?? "") && !(fight.round === 1 && fight.waiting.length);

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
