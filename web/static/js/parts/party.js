// The characters with their points, and the results that stand.

import { classes, html, icon, local } from "../core/html.js";
import { dotted } from "../core/text.js";
import { auditOf, orEmpty, secretTag } from "./rolls.js";

const HUES = 8;
// On a phone, the feed comes after them.
const LOCKS_IN_VIEW = matchMedia("(max-width: 50rem)").matches ? 3 : 6;

/** @typedef {{characters: Record<string, Api.CharacterDocument>}} Cast */

/** @param {Cast} cast */
export const everyone = (cast) => Object.values(cast.characters);
/** @param {Cast} cast */
export const active = (cast) => everyone(cast).filter((each) => !each.retired);
/** @param {Cast} cast */
export const party = (cast) => active(cast).filter((each) => !each.npc);
/** @param {{name: string}[]} characters */
export const namesOf = (characters) => characters.map((each) => each.name);

/**
 * The GM and the players see the same colours. So the party's go by their place, and the GM's characters, of whom the players
 * know only some, take theirs from their names, out of a second set that only a large party reaches.
 * @param {Cast} cast @param {string} name
 */
export function hue(cast, name) {
  const place = everyone(cast).filter((each) => !each.npc).findIndex((each) => each.name === name);
  return `hue-${place < 0 ? HUES + [...name].reduce((sum, letter) => (sum * 3 + letter.charCodeAt(0)) % HUES, 0) : place % (2 * HUES)}`;
}

/** @param {Cast} cast @param {string} name */
export const avatar = (cast, name) => html`<span class="avatar ${hue(cast, name)}" aria-hidden="true">${[...name][0].toUpperCase()}</span>`;

/** @param {Api.BriefState} state @param {number} count */
const unit = ({ point }, count) => (count === 1 ? point.name : point.plural);

/** @param {Api.BriefState} state @param {Api.CharacterDocument} character */
export function points(state, { points: count }) {
  if (state.switches["heroic-points"] === "off") return null;
  return html`<span class=${classes("points", !count && "none")} title="${count} ${unit(state, count)}">${count}<span class="unit"> ${unit(state, count)}</span></span>`;
}

/** @param {Api.BriefState} state @param {Api.CharacterDocument} character @param {() => void} press */
export function pointsButton(state, character, press) {
  const [shown, label] = [points(state, character), `${character.name} has ${character.points} ${unit(state, character.points)}`];
  return shown && html`<button class="small" aria-label=${label} onClick=${press}>${shown}</button>`;
}

/** The items of the party's list. @param {Api.BriefState} state */
export function partyItems(state) {
  const items = party(state).map((each) => html`
    <li key=${each.name} class=${classes("person", each.absent && "absent")}>
      ${avatar(state, each.name)}
      <div><h3>${each.name}</h3><small>${dotted(each.player, ...each.remarks)}</small></div>
      ${points(state, each)}
    </li>`);
  return orEmpty(items, "No player characters yet.");
}

/** @typedef {(lock: Api.LockDocument) => View} LockExtra */

/** @param {Api.LockDocument} lock @param {LockExtra} [extra] */
const standing = (lock, extra) => html`
  <li key=${lock.check} class="standing ${lock.outcome ?? "plain"}">
    ${icon("lock")}
    <div>
      <a href=${auditOf(lock.check)}>${lock.title}</a>${lock.secret && [" ", secretTag()]}
      <small><b>${lock.verdict}</b> · ${lock.who}</small>
    </div>
    ${extra?.(lock)}
  </li>`;

/**
 * The standing results: the latest first, and the older ones on request.
 * @param {Api.BriefState} state @param {LockExtra} [extra] @param {(lock: Api.LockDocument) => boolean} isPast Those count as older.
 */
export const lockItems = (state, extra, isPast = () => false) =>
  local("locks", { isWhole: false }, (own) => {
    const all = [...state.locks].reverse();
    const shown = own.isWhole ? all : all.filter((lock) => !isPast(lock)).slice(0, LOCKS_IN_VIEW);
    return [
      orEmpty(shown.map((lock) => standing(lock, extra)), all.length ? "None in this scene." : "No result stands."),
      all.length > shown.length
        ? html`<li><button class="quiet small" onClick=${() => (own.isWhole = true)}>Show older ones</button></li>`
        : state.more_locks && html`<li class="soft">Older results stand too. Search for a task in the replay.</li>`,
    ];
  });
