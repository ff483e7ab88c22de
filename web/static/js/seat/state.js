// What a seat knows of the campaign, and what its player has chosen or typed.

import { newTask } from "../core/tasks.js";
import { keptSheets } from "../parts/bonuses.js";

/** @typedef {ReturnType<typeof newForms>} Forms */
/** @typedef {Forms & {glance: Api.ScreenModel, me: Api.Viewer}} Seat */
/** @typedef {{check: Api.RollDocument, offer?: Api.Offer}} Roll */
/** @typedef {ReturnType<typeof newTerms>} NextTerms */
/** A line of the sheet, or a skill that it lacks. @typedef {Pick<Api.SheetLine, "kind" | "what" | "label"> & Partial<Api.SheetLine>} Line */
/** What a player asks to roll. @typedef {Api.Writes["call"]["given"] & {kind: Api.SheetLine["kind"], what: string}} Wish */

/** What is added to one roll. `panel` is the part of the bar that is unfolded. */
export const newTerms = () => ({
  advantage: false,
  disadvantage: false,
  heroic: false,
  quick: /** @type {string[]} */ ([]),
  mod: "",
  /** By the name of one of the rulebook's numbers, what is typed for it. */
  numbers: /** @type {Record<string, string>} */ (Object.create(null)),
  task: "",
  how: "",
  ability: "",
  kind: /** @type {"check" | "attack" | "save"} */ ("check"),
  without: /** @type {string[]} */ ([]),
  panel: /** @type {"" | "task" | "more"} */ (""),
});

export const newForms = () => ({
  sheets: keptSheets(),
  /** The feed waits for the sheet's first paint, since it is most of a slow phone's work. */
  isPainted: false,
  who: "",
  terms: newTerms(),
  /** The targets stay from roll to roll, for as long as the `situation` in which they were chosen. `down` are those who had fallen by then. */
  aim: { targets: /** @type {string[]} */ ([]), isSeveral: false, situation: "", down: /** @type {string[]} */ ([]) },
  isByHand: false,
  /** The roll that is being made from the sheet. `terms` are those that it took from the bar, and `standing` is the result that refused it. */
  own: { ...newTask(), wish: /** @type {Wish | null} */ (null), typed: "", terms: newTerms(), standing: /** @type {Roll | null} */ (null), refusedAt: 0, how: "" },
  /** A line that needs an ability or real dice before it can be rolled. */
  question: /** @type {{line: Line, attack?: number, needs: "ability" | "faces", faces: string} | null} */ (null),
  /** The answer to the latest throw, which shows until a glance has caught up with it. */
  answer: /** @type {Api.RollAnswer | null} */ (null),
  /** The highest id of the calls that were waiting at that throw. */
  callsBefore: 0,
  /** The roll whose result the player has put away. */
  closed: 0,
  /** By the throw and its roll, like "reroll 4". */
  entries: /** @type {Record<string, Task & {faces: string, isOpen: boolean, terms: NextTerms}>} */ ({}),
  olderRolls: /** @type {Api.OfferedRoll[]} */ ([]),
  dice: { ...newTask(), formula: "", faces: "", isByHand: false },
  attempt: { ...newTask(), task: "", how: "" },
});

/** The character whose sheet is shown. @param {Seat} seat */
export const chosen = ({ who, me }) => (me.characters.includes(who) ? who : me.characters[0]);

/** Show another character's sheet. @param {Seat} seat @param {string} who */
export const choose = (seat, who) => Object.assign(seat, { who, terms: newTerms(), question: null });

/** @param {Seat} seat @param {Api.RollDocument} check */
export const isOurs = ({ me }, check) => me.characters.includes(check.character ?? "");

/** @param {Seat} seat */
export const rollsOwn = ({ glance }) => glance.state.switches["players-roll"] === "on";

/** Show a throw's result at once. @param {Seat} seat @param {Api.RollAnswer} answer */
export function showAnswer(seat, answer) {
  Object.assign(seat, { answer, closed: 0, callsBefore: Math.max(0, ...seat.glance.calls.map(({ id }) => id)) });
  Object.assign(seat.own, { error: null, standing: null });
  return answer;
}

/** What the player has typed or ticked for one throw. It outlasts all that happens meanwhile. @param {Seat} seat @param {string} command @param {number} id */
export function entryFor({ entries }, command, id) {
  entries[`${command} ${id}`] ??= { ...newTask(), faces: "", isOpen: false, terms: newTerms() };
  return entries[`${command} ${id}`];
}
