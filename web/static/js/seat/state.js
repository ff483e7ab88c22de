// What a seat shows of its own characters, and what its player has typed.

import { newTask } from "../core/tasks.js";

/** @typedef {ReturnType<typeof newForms>} Forms */
/** @typedef {Forms & {glance: Api.Glance, me: Api.Viewer}} Seat */

export const newForms = () => ({
  /** By the throw and its roll, like "reroll 4". */
  entries: /** @type {Record<string, Task & {faces: string, isOpen: boolean, heroic: boolean}>} */ ({}),
  olderRolls: /** @type {Api.OfferedRoll[]} */ ([]),
  dice: { ...newTask(), who: "", formula: "", faces: "", isByHand: false },
  attempt: { ...newTask(), who: "", task: "", how: "" },
  /** The ids of the calls that the player has been told of. */
  announced: /** @type {Set<number>} */ (new Set()),
});
