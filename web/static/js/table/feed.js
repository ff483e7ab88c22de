// The log as the table shows it, with the moves that only the table has.

import { html } from "../core/html.js";
import { counted } from "../core/text.js";
import { button, run } from "../parts/actions.js";
import { ask, opener } from "../parts/commands.js";
import { gmMoves, withDice } from "../parts/moves.js";
import { hue } from "../parts/party.js";
import { distinct, feedItem, orEmpty, rollCard, summary } from "../parts/rolls.js";
import { starButton } from "../parts/stars.js";
import { beginFor, chooseUse, form } from "./choices.js";
import { noteButtons } from "./notes.js";
import { characterOf, inItsWords, isPlayers, table } from "./state.js";
import { askToUndo } from "./tools.js";

const BOOKKEEPING = /^(rules|skill|sheet|character|campaign\.renamed|session\.titled|point\.earned|ask\.dismissed)/;

/** @param {Api.RollDocument} attack */
const isDealt = ({ id }) => table.glance.entries.some(({ check }) => check?.attack === id && check.status !== "void");

/** @param {Api.RollDocument} check @param {Api.Offer | undefined} offer */
function damageMoves(check, offer) {
  const [who, about] = [check.character ?? "", summary(check)];
  if (check.kind !== "attack" || check.status === "open" || check.status === "void" || check.outcome === "failure" || check.origin === "imported") return [];
  const question = { heading: "Roll the damage", submit: "Roll", lead: "A critical hit is doubled for you.", about, given: { who, attack: check.id } };
  if (offer?.damage) {
    return [
      button("small primary", "Roll damage", () => run("damage", { who, attack: check.id })),
      opener("small", "Real dice…", () => ask("damage", { ...question, only: ["dice", "mod"], submit: "Record", mend: withDice })),
    ];
  }
  const wording = { what: { label: "Dice", help: "Like 1d8+3 slashing.", required: true } };
  return isDealt(check) || !table.glance.rules.armour ? [] : [opener("small", "Damage…", () => ask("damage", { ...question, only: ["what", "dice"], wording }))];
}

/** @param {Api.RollDocument} check @param {Api.AllowedSave} save */
function saveMoves({ secret }, { who, what, dc, hide_dc }) {
  const terms = { what, dc, hide_dc };
  const prepare = () => {
    beginFor(who);
    chooseUse("save", what);
    Object.assign(form.draft.values, { dc: String(dc) }, hide_dc && { hide_dc }, secret && { secret });
    form.isPickingSeveral = true;
  };
  const label = `${what} save, DC ${dc}`;
  if (!who.length) return [opener("small primary", `Choose who makes the ${label}`, prepare)];
  // One who is a secret to the players stays one.
  const roll = () => run("save", { ...terms, who: who.join(","), secret: secret || who.some((name) => characterOf(name)?.unseen) });
  const call = () => run("call", { ...terms, who: who.join(","), kind: "save" });
  return [
    button("small primary", `Roll the ${label}`, roll),
    !secret && who.every(isPlayers) && button("small", "Players roll the save", call),
    opener("small", "Save with other terms", prepare),
  ];
}

/** @param {Api.RollDocument} check @param {boolean} isProminent */
export function tableMoves(check, isProminent) {
  const offer = table.glance.offers[check.id];
  const { shown, folded } = gmMoves(check, offer, isProminent, isPlayers(check.character ?? ""));
  const next = [...damageMoves(check, offer), ...(offer?.save ? saveMoves(check, offer.save) : [])].filter(Boolean);
  const star = !check.group && starButton({ id: check.id }, check.starred, `#${check.id}`);
  return isProminent ? { shown: [...next, ...shown], folded, star } : { shown, folded: [...next, ...folded], star };
}

/** All that `tableMoves` reads, besides the roll. @param {Api.RollDocument} check @param {boolean} isProminent */
function basisOfMoves(check, isProminent) {
  const { offers, rules } = table.glance;
  const named = [check.character ?? "", ...(offers[check.id]?.save?.who ?? [])];
  return JSON.stringify([isProminent, offers[check.id], named.map(isPlayers), isDealt(check), rules.armour]);
}

/** @param {Api.RollDocument} check @returns {Api.RollDocument} */
export function worded(check) {
  const say = (/** @type {string} */ text) => inItsWords(check.kind, text);
  return { ...check, working: say(check.working), struck: check.struck.map(say) };
}

/** @type {WeakMap<Api.ScreenModel, Api.ScreenLine[]>} */
const linesOf = new WeakMap();

/** The lines of the log, but for the calls that are shown among what waits. */
function lines() {
  const known = linesOf.get(table.glance);
  if (known) return known;
  const waiting = new Set(table.glance.calls.map((call) => call.id));
  const shown = table.glance.entries.filter(({ type, check }) => type !== "roll" || !(waiting.has(check?.id ?? 0) || waiting.has(check?.group ?? 0)));
  const all = distinct(shown).map((entry) => ({ ...entry, check: entry.check && worded(entry.check) }));
  linesOf.set(table.glance, all);
  return all;
}

/** The newest roll and, if it is one of several such as a party's saves, the others. @param {number} after A position of the log. */
function newest(after = 0) {
  const rolls = lines().flatMap(({ type, check, position }) => (type === "roll" && check && position > after ? [check] : []));
  const [first] = rolls;
  const isAlike = (/** @type {Api.RollDocument} */ check) => check.kind === first.kind && check.dc === first.dc && check.task === first.task && check.what === first.what;
  const end = rolls.findIndex((check, place) => !isAlike(check) || rolls.findIndex(({ character }) => character === check.character) < place);
  return end < 0 ? rolls : rolls.slice(0, end);
}

/** @param {Api.RollDocument} check */
export const hueOf = ({ character }) => (character && characterOf(character) ? hue(table.glance.state, character) : undefined);

/** On a phone the feed is far below, so this turn's newest rolls show by the buttons too. */
export function latestRolls() {
  const rolls = newest(form.turnBegan);
  if (!rolls.length) return null;
  const items = rolls.map((check) => html`<li key=${check.id} data-place="roll ${check.id}" class=${hueOf(check)}>${rollCard(check, (each) => tableMoves(each, rolls.length === 1 && each === check))}</li>`);
  return html`<ul id="latest" class="feed" aria-label="Newest rolls">${items}</ul>`;
}

/** What a player changed is news to the GM, whatever it is. @param {Api.ScreenLine} entry */
const isByAPlayer = ({ actor }) => actor.startsWith("seat ");

/** @param {Api.ScreenLine} entry */
function lineButtons(entry) {
  const { note, undo, type } = entry;
  const isTheirs = isByAPlayer(entry) && /^(sheet|effect)\./.test(type);
  return [isTheirs && html`<span class="tag waiting">by ${entry.by}</span>`, note ? noteButtons(entry) : undo && opener("quiet small", "Undo", () => askToUndo(undo))];
}

export function tableFeed() {
  const [latest] = newest();
  /** @type {import("../parts/rolls.js").Extras} */
  const extras = { moves: (check) => tableMoves(check, check.id === latest?.id), basis: (check) => basisOfMoves(check, check.id === latest?.id), extra: lineButtons, style: hueOf };
  /** Each is one line, or bookkeeping lines in a row. @type {{isFolded: boolean, entries: Api.ScreenLine[]}[]} */
  const runs = [];
  for (const entry of lines()) {
    const [isFolded, open] = [BOOKKEEPING.test(entry.type) && !isByAPlayer(entry), runs.at(-1)];
    if (isFolded && open?.isFolded) open.entries.push(entry);
    else runs.push({ isFolded, entries: [entry] });
  }
  const items = runs.map(({ isFolded, entries }) => {
    const drawn = entries.map((entry) => feedItem(entry, false, extras));
    if (!isFolded) return drawn[0];
    return html`<li key="fold ${entries.at(-1)?.position}" class="fold"><details><summary>${counted(entries.length, "bookkeeping line")}</summary><ol class="feed">${drawn}</ol></details></li>`;
  });
  return html`<ol id="feed" class="feed">${orEmpty(items, "Nothing has happened yet.")}</ol>`;
}
