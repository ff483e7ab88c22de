// Whom a player's attacks and damage are for. The choice stays from roll to roll, and shows beside the attacks.

import { html } from "../core/html.js";
import { options } from "../parts/fields.js";
import { active, namesOf } from "../parts/party.js";

const MOST_CHIPS = 6;

/** @typedef {import("./state.js").Seat} Seat */

/** @param {Seat} seat */
const situationOf = ({ glance: { state, fight } }) => JSON.stringify([state.session, state.scene, fight.round === null]);

/** The last fight's goblin, or one who has fallen since they were chosen, would give the next attack a wrong DC. @param {Seat} seat */
export function targetsOf(seat) {
  const { aim, glance: { state, fight } } = seat;
  const hasFallen = (/** @type {string} */ name) => fight.down.includes(name) && !aim.down.includes(name);
  return aim.situation === situationOf(seat) ? aim.targets.filter((name) => namesOf(active(state)).includes(name) && !hasFallen(name)) : [];
}

/** In a fight, the GM's characters who are up. Otherwise those whom the players met last. @param {Seat} seat */
function likelyTargets({ glance: { state, fight } }) {
  const met = namesOf(active(state).filter((each) => each.npc));
  const fighting = fight.order.filter((name) => met.includes(name));
  return fighting.length ? fighting.filter((name) => !fight.down.includes(name)) : met.slice(-MOST_CHIPS);
}

/** `maySpread`: the sheet has damage that can reach several. @param {Seat} seat @param {boolean} maySpread */
export function targetChips(seat, maySpread) {
  const { aim } = seat;
  const picked = targetsOf(seat);
  const names = [...new Set([...likelyTargets(seat), ...picked])];
  const others = namesOf(active(seat.glance.state)).filter((name) => !names.includes(name));
  const toggle = (/** @type {string} */ name) => {
    const rest = aim.isSeveral ? picked.filter((each) => each !== name) : [];
    Object.assign(aim, { targets: picked.includes(name) ? rest : [...rest, name], situation: situationOf(seat), down: seat.glance.fight.down });
  };
  const spread = () => Object.assign(aim, { isSeveral: !aim.isSeveral, targets: picked.slice(0, 1) });
  return html`
    <div id="targets" class="chips" role="group" aria-label="Target">
      <span class="label">Target</span>
      ${names.map((name) => html`<button key=${name} type="button" class="pick" aria-pressed=${picked.includes(name)} onClick=${() => toggle(name)}>${name}</button>`)}
      ${others.length > 0 && html`
        <select aria-label="Another target" value="" onInput=${(event) => toggle(event.currentTarget.value)}><option value="">${names.length ? "Other" : "Pick"}</option>${options(others)}</select>`}
      ${maySpread && html`<button type="button" class="pick several" aria-pressed=${aim.isSeveral} onClick=${spread}>Several</button>`}
    </div>`;
}
