// All that Set-up shows: what the server last said, and what the GM has typed or picked.

import { read } from "../core/api.js";
import { newTask } from "../core/tasks.js";
import { newImport } from "../parts/imports.js";

/** @typedef {ReturnType<typeof newForms>} Forms */
/** @typedef {Forms & Awaited<ReturnType<typeof readAll>> & {refresh: () => Promise<void>, arrivals: import("../parts/arrivals.js").Arrivals}} Setup */

export const newForms = () => ({
  newSeat: { ...newTask(), characters: /** @type {string[]} */ ([]), may_type_dice: false },
  code: /** @type {Api.BindingCode | null} */ (null),
  /** The house rules that are chosen, and on their way to the log. */
  chosen: /** @type {Map<string, string>} */ (new Map()),
  import: newImport(),
});

export async function readAll() {
  const [cast, game, { seats }, { gms }, me] = await Promise.all([read("characters"), read("game"), read("seats"), read("gms"), read("me")]);
  return { cast, game, seats, gms, me };
}
