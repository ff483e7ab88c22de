// A roll as the GM puts it together, and the commands that it comes to.

import { given } from "../core/page.js";
import { commas, rowTerms, termsOf } from "../core/terms.js";
import { readings, repeated } from "./names.js";
import { isPlayers, table } from "./state.js";

/** @typedef {"check" | "save" | "attack" | "damage" | "initiative" | "dice"} Kind */
/** @typedef {{skill?: string, mod?: string, dice?: string, advantage?: boolean, disadvantage?: boolean, heroic?: boolean}} Row */
/**
 * @typedef {object} Draft
 * @property {string[]} who Those who were tapped.
 * @property {string} other The names that were typed.
 * @property {Kind} kind
 * @property {"each" | "team" | "group" | "contest"} together How several make a check.
 * @property {string} what
 * @property {string} ability Another ability for the skill.
 * @property {Values} values The other terms, as their fields hold them.
 * @property {Record<string, Row>} rows What is meant for one of several, by their name.
 * @property {Api.AskDocument | null} answering The player's try whose words are in it.
 */
/** @typedef {{command: keyof Api.Writes, body: Record<string, any>}} Order */

/** They stay on until they are turned off: a roll can be revealed later, but never unseen. */
export const SECRECY = ["secret", "hide_dc"];
export const FOR_SEVERAL = ["check", "save", "initiative"];
export const LEANINGS = /** @type {const} */ (["advantage", "disadvantage", "heroic"]);
const NOT_TERMS = ["who", "what", "members", "attack", ...LEANINGS.map((each) => `${each}_for`)];
const TAKING = ["take", "pressure", "risky"];

/** @returns {Draft} */
export const blankDraft = () => ({ who: [], other: "", kind: "check", together: "each", what: "", ability: "", values: {}, rows: {}, answering: null });

/** @param {Draft} draft */
const named = ({ who, other }) => [...who, ...readings(other).map(({ name }) => name)];
/** @param {Draft} draft */
export const rollers = (draft) => [...new Set(named(draft))];
/** @param {Draft} draft */
export const namedTwice = (draft) => repeated(named(draft));

/** @param {Draft} draft */
export const commandOf = (draft) => (draft.kind === "check" && rollers(draft).length > 1 && draft.together !== "each" ? draft.together : draft.kind);

/** Whether several roll dice of their own, each in a row. @param {Draft} draft */
export const hasRows = (draft) => rollers(draft).length > 1 && FOR_SEVERAL.includes(draft.kind) && commandOf(draft) !== "team";

/** @param {Draft} draft */
export const hasMembers = (draft) => ["group", "contest"].includes(commandOf(draft));

/** A field of the draft's command, if this game has it for this kind of roll. @param {Draft} draft @param {string} name */
export function fieldOf(draft, name) {
  const command = commandOf(draft);
  return given.forms[command].fields.find((each) => each.name === name && !each.not_for.includes(command));
}

/** The fields that the form shows for this draft. Only those are sent. @param {Draft} draft */
export function fieldsOf(draft) {
  const [command, { choices, switches }] = [commandOf(draft), table.glance.rules];
  const elsewhere = [
    ...NOT_TERMS,
    ...(hasRows(draft) ? ["dice", "helper", "heroic"] : []),
    ...(rollers(draft).some(isPlayers) ? [] : ["heroic"]),
    ...(command === "contest" ? ["mod"] : []),
    ...(command === "save" && Object.hasOwn(choices.save_dcs, draft.what.trim().toLowerCase()) ? ["dc"] : []),
    ...(switches["take-20"] === "off" ? TAKING : []),
  ];
  const own = given.forms[command].fields.filter(({ name, not_for }) => !not_for.includes(command) && !elsewhere.includes(name));
  // Plain dice can have a total to reach even in a game with no DCs.
  const reach = { name: "dc", label: "Total to reach", help: "", kind: /** @type {const} */ ("number"), required: false, choices: [], not_for: [], signs: false };
  return command === "dice" ? [...own.filter(({ name }) => name !== "dc"), reach] : own;
}

/** @param {Draft} draft @param {string} name @returns {Row} */
export const rowOf = (draft, name) => (Object.hasOwn(draft.rows, name) ? draft.rows[name] : {});

/** The skill or ability that one of the rollers uses. @param {Draft} draft @param {string} [name] */
export const useOf = (draft, name = "") =>
  (hasMembers(draft) && rowOf(draft, name).skill?.trim()) || (draft.what.trim() && [draft.ability, draft.what.trim()].filter(Boolean).join("/"));

/** The terms that are the same for all who roll. @param {Draft} draft @returns {Record<string, any>} */
export function sharedTerms(draft) {
  const { target, ...terms } = termsOf(fieldsOf(draft), draft.values);
  // A DC that was tapped shows as its number, and is recorded with its name.
  if (terms.dc && draft.values.dcName && draft.kind !== "dice") terms.dc = draft.values.dcName;
  return { ...terms, ...(Array.isArray(target) && { target: target.join(",") }) };
}

/** @param {Draft} draft @param {string[]} names Of those for whom it is. @returns {Record<string, any>} */
export function bodyOf(draft, names = rollers(draft)) {
  const body = sharedTerms(draft);
  if (hasRows(draft)) {
    const { mod, dice } = rowTerms(names.map((name) => ({ ...rowOf(draft, name), name })));
    const aimed = { mod: [...(body.mod ?? []), ...mod], dice };
    const leanings = LEANINGS.map((term) => [`${term}_for`, names.filter((name) => rowOf(draft, name)[term])]);
    Object.assign(body, Object.fromEntries([...Object.entries(aimed), ...leanings].filter(([term, list]) => list.length && fieldOf(draft, String(term)))));
  }
  if (hasMembers(draft)) return { ...body, members: names.map((name) => `${name}:${useOf(draft, name)}`) };
  if (draft.kind === "initiative") return { ...body, members: names };
  return { ...body, who: names.join(","), ...(draft.kind !== "dice" && useOf(draft) && { what: useOf(draft) }) };
}

/** A player never sees a secret call, so could never roll it. @param {Draft} draft */
export function canBeCalled(draft) {
  const { secret, dice } = bodyOf(draft);
  return draft.kind !== "dice" && commandOf(draft) === draft.kind && rollers(draft).some(isPlayers) && !secret && !dice;
}

/** @param {Draft} draft @param {boolean} isCall @returns {Order[]} */
export function ordersOf(draft, isCall) {
  if (!isCall) return [{ command: commandOf(draft), body: bodyOf(draft) }];
  // No player would roll for the GM's characters. A check stays one command, since its rolls would meet each other's locks.
  const own = draft.kind === "check" ? [] : rollers(draft).filter((name) => !isPlayers(name));
  const called = rollers(draft).filter((name) => !own.includes(name));
  const { members, ...terms } = bodyOf(draft, called);
  /** @type {Order} */
  const call = { command: "call", body: { ...terms, who: called.join(","), kind: draft.kind } };
  return own.length ? [call, { command: draft.kind, body: bodyOf(draft, own) }] : [call];
}

/** What must still be chosen before anything can be rolled. @param {Draft} draft */
export function missing(draft) {
  const [names, twice, { dice = [], formula }] = [rollers(draft), namedTwice(draft), bodyOf(draft)];
  if (!names.length) return "Choose who rolls.";
  if (twice) return `${twice.name} is named ${twice.count} times, and can roll only once.`;
  if (names.length > 1 && !FOR_SEVERAL.includes(draft.kind)) return "Choose one character for this roll.";
  if (hasRows(draft) && dice.length && dice.length < names.length) return "Type everyone's real dice, or nobody's.";
  if (draft.kind === "dice" && !formula) return "Type the dice, like 2d6+3.";
  return ["check", "save"].includes(draft.kind) && !names.every((name) => useOf(draft, name)) ? "Choose a skill or an ability." : null;
}

/** A copy with the right word in the place of a misspelled name or skill, if it holds that word. @param {Draft} draft @param {string} wrong @param {string} right */
export function respelled(draft, wrong, right) {
  const mend = (text = "") => text.split(/([,/])/).map((part) => (part.trim() === wrong ? part.replace(wrong, () => right) : part)).join("");
  const rows = Object.entries(draft.rows).map(([name, row]) => [mend(name), row.skill ? { ...row, skill: mend(row.skill) } : row]);
  const copy = { ...draft, other: mend(draft.other), what: mend(draft.what), rows: Object.fromEntries(rows) };
  return JSON.stringify(copy) === JSON.stringify(draft) ? null : /** @type {Draft} */ (copy);
}

/** A copy in which this roller's skill goes with that ability. @param {Draft} draft @param {string} name @param {string} ability @returns {Draft} */
export function withAbility(draft, name, ability) {
  const row = rowOf(draft, name);
  return row.skill && hasMembers(draft) ? { ...draft, rows: { ...draft.rows, [name]: { ...row, skill: `${ability}/${row.skill}` } } } : { ...draft, ability };
}

/** A roll that is on its way, in a few words. @param {Order} order */
export function labelOf({ command, body: { who, what, members, formula, task, target, mod, advantage, disadvantage, dice } }) {
  const terms = [mod && `modifier ${mod.join(", ")}`, advantage && "advantage", disadvantage && "disadvantage", dice && `real dice ${dice.join(" / ")}`];
  const names = members ?? commas(who);
  return [...names, command === "initiative" && command, what, formula, target && `at ${target}`, task, ...terms].filter(Boolean).join(", ");
}
