// What the server last said, for all the views of the table.

import { campaign } from "../core/page.js";
import { keptSheets } from "../parts/bonuses.js";
import { party } from "../parts/party.js";

/** Nothing is drawn before the first glance has come. */
export const table = { glance: /** @type {Api.ScreenModel} */ (/** @type {unknown} */ (null)), sheets: keptSheets() };

/** @param {string} name @returns {Api.CharacterDocument | undefined} */
export const characterOf = (name) => (Object.hasOwn(table.glance.state.characters, name) ? table.glance.state.characters[name] : undefined);

/** @param {string} name */
export const isPlayers = (name) => characterOf(name)?.npc === false;

/** The names of the party that is here tonight. */
export const present = () => party(table.glance.state).filter((each) => !each.absent).map((each) => each.name);

/** The number that an attack must reach goes by the rulebook's word for it. @param {string} kind @param {string} text */
export const inItsWords = (kind, text) => text.replace(/\bDC\b/g, () => (kind === "attack" && table.glance.rules.armour) || "DC");

/** A choice that this browser keeps for this campaign. @param {string} name @param {Storage} storage */
export function kept(name, storage = localStorage) {
  const key = `letitroll:${campaign}:${name}`;
  return { get: () => storage.getItem(key) ?? "", set: (/** @type {string} */ value) => void (storage.getItem(key) === value || storage.setItem(key, value)) };
}
