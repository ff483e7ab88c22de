// How things stand at the cursor: the fight's order, the party and the standing results.

import { classes, html } from "../core/html.js";
import { hue, lockItems, party, partyItems } from "../parts/party.js";
import { hasReel, place, replay, steps } from "./state.js";

/** @param {Api.Frame} frame */
function order({ fight, state }) {
  // Another tool's log has no turns, but its initiative rolls give the order.
  const places = fight.round === null ? (hasReel() && steps()[place()]?.part.order) || [] : fight.places;
  const names = fight.round === null ? places.map((each) => each.character) : [...new Set([...fight.order, ...fight.waiting])];
  const combatant = (/** @type {string} */ name, /** @type {number} */ at) => {
    const { total, secret } = (fight.round === null ? places[at] : places.find((each) => each.character === name)) ?? {};
    const tally = fight.death_saves[name];
    const fate = fight.down.includes(name) && (tally?.state === "dying" ? `dying: ${tally.successes} saved, ${tally.failures} failed` : (tally?.state ?? "down"));
    return html`
      <li key="${at} ${name}" class=${classes(hue(state, name), fate && "down", secret && "secret")} aria-current=${name === fight.turn || undefined}>
        <span>${name}</span> <small>${fate || (total ?? "to roll")}</small>
      </li>`;
  };
  return names.length > 0 && html`
    <section id="order" class="card">
      <div class="spread"><h2>Fight</h2>${fight.round !== null && html`<span class="soft">Round ${fight.round}</span>`}</div>
      <ol>${names.map(combatant)}</ol>
    </section>`;
}

export const standing = ({ frame } = replay) => html`
  <aside id="standing" aria-label="At the cursor">
    ${frame && order(frame)}
    <section class="card"><h2>Party</h2><ul id="party" class=${classes("rows", !(frame && party(frame.state).some(({ points }) => points)) && "unscored")}>${frame && partyItems(frame.state)}</ul></section>
    <section class="card"><h2>Standing results</h2><ul id="locks" class="rows">${frame && lockItems(frame.state)}</ul></section>
  </aside>`;
