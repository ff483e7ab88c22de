// A roll as a card, and the log as a feed of cards and lines.

import { classes, html, icon, local, still } from "../core/html.js";
import { askedView, inView, pages } from "../core/page.js";
import { when } from "../core/text.js";

const HEADINGS = ["session.started", "session.ended", "scene.entered", "campaign.created"];
const STORY = ["note.added", "summary", "situation.changed"];
const HUSHED = ["secret", "DC hidden"];

/** @typedef {(check: Api.RollDocument) => {shown?: View[], folded?: View[], star?: View}} Moves A roll's buttons. The folded ones open from its menu. */
/** @typedef {{moves?: Moves, basis?: (check: Api.RollDocument) => string, extra?: (entry: Api.ScreenLine) => View, whenFound?: (entry: Api.ScreenLine) => View, style?: (check: Api.RollDocument) => string | undefined}} Extras `basis` spells what a roll's moves rest on, besides the roll. `extra` follows a line that is no roll, and `whenFound` the time of one that a filter picked out. */

/** @param {number} id */
export const auditOf = (id) => (askedView() ? inView(`${pages}/audit/${id}`) : `${pages}/audit/${id}`);
/** @param {Api.RollDocument} check */
export const inALine = ({ title, working, verdict }) => `${title}: ${[working, verdict].filter(Boolean).join(", ")}`;
/** @param {Api.RollDocument} check */
export const summary = (check) => `#${check.id} ${inALine(check)}`;
export const secretTag = () => html`<span class="tag hush">secret</span>`;
const starSign = () => html`<span class="star" role="img" aria-label="Starred">${icon("star")}</span>`;

/** @param {string} working */
const unbroken = (working) => working.split(/(vs \w+ -?\d+)/).map((part, place) => (place % 2 ? html`<span class="unbroken">${part}</span>` : part));

/** @param {Api.RollDocument} check */
function tone(check) {
  if (check.status === "open") return "waiting";
  return (check.status !== "void" && check.outcome) || "plain";
}

/** @param {Api.RollDocument} check */
function die(check) {
  const face = check.members ? `×${check.members.length}` : (check.die ?? (check.status === "open" ? "?" : "–"));
  return html`<span class=${classes("die", check.natural && `natural-${check.natural}`)} aria-hidden="true">${face}</span>`;
}

/** @param {Api.RollDocument} check */
function story(check) {
  const asides = [check.how, ...(check.origin === "imported" ? check.notes : [])].filter(Boolean);
  const marks = check.marks.map((mark) => html`<span class=${classes("tag", HUSHED.includes(mark) && "hush")}>${mark}</span>`);
  return html`
    <div>
      <p class="title">${check.title}</p>
      ${check.struck.map((version) => html`<p class="struck"><s>${version}</s></p>`)}
      <p class="working"><a href=${auditOf(check.id)} title="Audit. ${when(check.time)}">#${check.id}</a> ${unbroken(check.working)}</p>
      ${asides.map((text) => html`<p class="aside">${text}</p>`)}
      ${check.clashes.map((id) => html`<p class="clash"><span class="tag hush">A secret result stands for this: <a href=${auditOf(id)}>#${id}</a></span></p>`)}
      ${marks.length > 0 && html`<p class="marks">${marks}</p>`}
    </div>`;
}

/** @type {WeakMap<Api.RollDocument, string>} */
const spellings = new WeakMap();

/** All of a roll as one text, by which to tell that it has changed. @param {Api.RollDocument} check */
export function spelled(check) {
  const text = spellings.get(check) ?? JSON.stringify(check);
  spellings.set(check, text);
  return text;
}

/** @param {Api.RollDocument} check @param {Moves | undefined} moves @param {{isUnfolded: boolean, isUsed: boolean, face: View}} card */
function cardView(check, moves, card) {
  // Preact passes over a node that it has drawn before.
  card.face ??= [die(check), story(check)];
  const { shown = [], folded = [], star } = moves?.(check) ?? {};
  const verdict = check.status !== "open" ? check.verdict : check.members ? "tie" : "called";
  const [use, fold] = [() => (card.isUsed = true), () => (card.isUnfolded = !card.isUnfolded)];
  return html`
    <article class=${classes("roll", tone(check), check.secret && "secret", check.status === "void" && "void")} data-check=${check.id}>
      ${card.face}
      <div class="side" onClickCapture=${use}>
        <p class="score">${check.total != null && html`<b>${check.score ?? check.total}</b>`}${verdict}</p>
        <div class="keys-beside">
          ${star || (check.starred && starSign())}
          ${folded.length > 0 && html`
            <button type="button" class="quiet small" aria-label="More for #${check.id}" aria-expanded=${card.isUnfolded} onClick=${fold}>${icon("more")}</button>`}
        </div>
      </div>
      ${check.members && html`<div class="members">${check.members.map((member) => rollCard(member, moves))}</div>`}
      ${shown.length > 0 && html`<div class="moves" onClickCapture=${use}>${shown}</div>`}
      ${folded.length > 0 && card.isUnfolded && html`<div class="moves">${folded}</div>`}
    </article>`;
}

/**
 * A roll that changes gets a new card, so its menu folds, and the keyboard leaves the button that was pressed.
 * With the `basis` of its moves, a card is left as it is until that changes or a button on it is used, which keeps a long feed quick.
 * @param {Api.RollDocument} check @param {Moves} [moves] @param {string} [basis] @returns {View}
 */
export const rollCard = (check, moves, basis) =>
  local(spelled(check), { isUnfolded: false, isUsed: false, face: /** @type {View} */ (null) }, (card) =>
    still([basis === undefined || card.isUsed || check.members ? {} : basis], () => cardView(check, moves, card)));

/** @param {Api.ScreenLine} entry @param {boolean} opensSession @param {Extras} extras */
export function feedItem(entry, opensSession, { moves, basis, extra, whenFound, style: styleOf }) {
  const { type, position, heading, time } = entry;
  const check = type === "roll" ? entry.check : null;
  const style = check ? styleOf?.(check) : classes("line", HEADINGS.includes(type) && "heading", STORY.includes(type) && "story");
  const content = check
    ? rollCard(check, moves, basis?.(check) ?? "")
    : [html`<p>${entry.undone ? html`<s>${entry.text}</s>` : entry.text}</p>`, entry.secret && secretTag(), extra?.(entry)];
  const place = check ? `roll ${check.id}` : `line ${position}`;
  if (!heading) return html`<li key=${place} data-place=${place} class=${style} title=${check ? undefined : when(time)}>${content}</li>`;
  // A line that a filter picked out says when it happened, and the first of a session's says which that is.
  return html`
    <li key=${place} class="found">
      ${opensSession && html`<h3 class="line heading">${heading}</h3>`}
      <div class="spread">${time && html`<time datetime=${time}>${when(time)}</time>`}${whenFound?.(entry)}</div>
      <div class=${style}>${content}</div>
    </li>`;
}

/** The entries that need a place of their own: a group's card holds its members. @param {Api.ScreenLine[]} entries */
export function distinct(entries) {
  const cards = new Set(entries.filter((entry) => entry.type === "roll").map((entry) => entry.check?.id));
  return entries.filter(({ type, check }) => type !== "roll" || !check?.group || !cards.has(check.group));
}

/** A list's items, or a line that says that it has none. @param {View[]} items @param {string} text */
export const orEmpty = (items, text) => (items.length ? items : html`<li class="empty">${text}</li>`);

/** The items of a feed. @param {Api.ScreenLine[]} entries @param {Extras & {empty?: string}} options */
export const feed = (entries, { empty = "Nothing has happened yet.", ...extras } = {}) =>
  orEmpty(distinct(entries).map((entry, place, all) => feedItem(entry, entry.heading !== all[place - 1]?.heading, extras)), empty);
