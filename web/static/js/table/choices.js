// The roll that is in the form, and what each choice does to the rest of it.

import { redraw } from "../core/html.js";
import { FOR_SEVERAL, SECRECY, blankDraft, rollers } from "./draft.js";
import { characterOf, kept, present, table } from "./state.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** Not even a visit to another page, or a phone reloading its tab, turns secrecy off. */
const secrecy = SECRECY.map((name) => ({ name, ...kept(name, sessionStorage) }));

export const form = {
  /** @type {Draft} */
  draft: { ...blankDraft(), values: Object.fromEntries(secrecy.map(({ name, get }) => [name, get() === "true"])) },
  /** Whether a tap on a name adds it to those who are chosen. */
  isPickingSeveral: false,
  /** Whether the GM named the kind of roll, and no line of the sheet did. */
  isKindNamed: false,
  isUnfolded: false,
  /** The position of the log at which the turn last chose the character. */
  turnBegan: 0,
  /** Why the last press rolled nothing, and the draft of which that was true. */
  lack: { text: "", of: "" },
};

export const snapshot = () => JSON.stringify(form.draft);
/** The draft as the page last left it. */
let settled = snapshot();
let lastTurn = "";

/** Whether the GM has begun another roll. */
export const isTouched = () => snapshot() !== settled;

/** Whether the GM is in one of the form's text fields, and may be typing without a look at the screen. */
const isTyping = () => Boolean(document.activeElement?.matches("#composer input:not([type='checkbox'], [type='radio'])"));

export function keepSecrecy() {
  for (const { name, set } of secrecy) set(String(Boolean(form.draft.values[name])));
}

/** Drop every term but secrecy and these. @param {string[]} lasting */
function dropTerms(...lasting) {
  const { draft } = form;
  draft.values = Object.fromEntries(Object.entries(draft.values).filter(([name]) => [...SECRECY, ...lasting].includes(name)));
  Object.assign(draft, { rows: {}, ability: "", answering: null });
}

/** A skill never stays from one kind of roll to another, and a check's DC never becomes an attack's. @param {Draft["kind"]} kind */
export function chooseKind(kind) {
  const { draft } = form;
  if (kind === draft.kind) return;
  if (![kind, draft.kind].every((each) => each === "check" || each === "save")) delete draft.values.dc;
  if (kind === "attack" || draft.kind !== "attack") delete draft.values.target;
  delete draft.values.without;
  Object.assign(draft, { kind, what: "", ability: "" });
  form.isKindNamed = false;
}

/** @param {Draft["kind"]} kind @param {string} what */
export function chooseUse(kind, what) {
  chooseKind(kind);
  Object.assign(form.draft, { what, ability: "" });
}

/** @param {string} name */
function entriesOf(name) {
  const { attacks = {}, damage = {}, skills = {} } = characterOf(name) ?? {};
  return Object.keys({ ...attacks, ...damage, ...skills });
}

/** Take the player's words out of these fields, unless the GM has made them their own. @param {("task" | "how")[]} names */
function dropAsk(...names) {
  const { values, answering } = form.draft;
  for (const name of names) if (answering && values[name] === answering[name]) delete values[name];
}

/** What was the last character's own leaves with them. @param {string[]} who @param {string} other The names that are typed. */
export function choose(who, other = "") {
  const { draft } = form;
  const before = rollers(draft);
  Object.assign(draft, { who, other });
  const now = rollers(draft);
  if (String(now) === String(before)) return;
  const holds = (/** @type {string[]} */ names) => names.some((name) => entriesOf(name).includes(draft.what));
  const isWeapon = ["attack", "damage"].includes(draft.kind);
  if (isWeapon && holds(before) && !holds(now)) draft.what = "";
  if (isWeapon && !draft.what && !form.isKindNamed) chooseKind("check");
  if (now.length > 1 && !FOR_SEVERAL.includes(draft.kind)) chooseKind("check");
  for (const name of ["target", "without"]) delete draft.values[name];
  if (draft.answering && !now.includes(draft.answering.character)) dropAsk("how");
  const monster = now.length === 1 && !other ? characterOf(now[0]) : undefined;
  const [attack] = monster?.npc ? Object.keys(monster.attacks) : [];
  if (attack && !draft.what && ["check", "attack"].includes(draft.kind)) chooseUse("attack", attack);
}

/** @param {string} name */
export function tap(name) {
  const { who, other } = form.draft;
  if (!form.isPickingSeveral) return choose([name]);
  choose(who.includes(name) ? who.filter((each) => each !== name) : [...who, name], other);
}

/** Begin a roll with nothing in it but secrecy. @param {string[]} who */
export function beginFor(who) {
  dropTerms();
  form.draft = { ...blankDraft(), values: form.draft.values };
  Object.assign(form, { isPickingSeveral: false, isKindNamed: false });
  choose(who);
}

/** The party is ticked, and a tap adds each monster. */
export function beginFight() {
  beginFor(present());
  chooseKind("initiative");
  form.isPickingSeveral = true;
}

/** Start a check from what a player said they try. @param {Api.AskDocument} ask */
export function takeUp(ask) {
  beginFor([ask.character]);
  // As a field holds them, since it drops line breaks.
  const [task, how] = [ask.task, ask.how].map((text) => (text ?? "").replace(/\s*[\r\n]+\s*/g, " "));
  Object.assign(form.draft.values, { task, how });
  form.draft.answering = { ...ask, task, how };
  toTheSheet();
}

/** Move the keyboard to what the chosen character can roll. */
export function toTheSheet() {
  redraw();
  queueMicrotask(() => /** @type {HTMLElement | null} */ (document.querySelector("#uses button, #composer [name='what']"))?.focus());
}

/** After a roll, who rolls, the skill, the DC and the target stay lit. Every other term was meant for that roll alone. */
export function moveOn() {
  const { draft } = form;
  dropTerms("dc", "dcName", "formula", "target");
  if (draft.kind !== "damage") draft.what = draft.what.split("/").at(-1) ?? "";
  // A second initiative would start the fight afresh.
  if (draft.kind === "initiative") beginFor([]);
  Object.assign(form, { isPickingSeveral: false, isUnfolded: false });
  settled = snapshot();
}

/** Put a refused roll back. Secrecy that was turned on since then stays on. @param {Draft} draft */
export function putBack(draft) {
  const hushed = SECRECY.filter((name) => form.draft.values[name]).map((name) => [name, true]);
  form.draft = { ...structuredClone(draft), values: { ...draft.values, ...Object.fromEntries(hushed) } };
  settled = "";
}

/** @param {Api.FightDocument} fight */
const turnOf = ({ round, turn }) => (turn ? `${round} ${turn}` : "");

/** The turn chooses the character, and the death save of one who is dying. @param {Api.FightDocument} fight */
export function chooseTurn(fight) {
  const { turn, down, death_saves: tallies } = fight;
  lastTurn = turnOf(fight);
  if (!turn) return;
  beginFor([turn]);
  form.turnBegan = table.glance.state.position;
  const save = table.sheets.of(turn)?.dying_save;
  if (save && down.includes(turn) && !characterOf(turn)?.npc && (tallies[turn]?.state ?? "dying") === "dying") chooseUse("save", save);
  settled = snapshot();
}

/** What happens elsewhere never changes a roll that the GM has begun. @param {Api.ScreenModel} glance */
export function keepUpWith({ asks, fight }) {
  const { draft } = form;
  if (draft.answering && !asks.some(({ position }) => position === draft.answering?.position)) {
    dropAsk("task", "how");
    draft.answering = null;
  }
  // A name that is gone stays in sight as a typed one, where it would otherwise be rolled for unseen.
  const gone = draft.who.filter((name) => characterOf(name)?.retired !== false);
  if (gone.length) Object.assign(draft, { who: draft.who.filter((name) => !gone.includes(name)), other: [...gone, draft.other].filter(Boolean).join(", ") });
  if (turnOf(fight) !== lastTurn && !isTouched() && !isTyping()) chooseTurn(fight);
  lastTurn = turnOf(fight);
}
