// A roll as a card, and the log as a feed of cards and lines.

import { classes, html, icon, local } from "../core/html.js";
import { inView, pages } from "../core/page.js";
import { when } from "../core/text.js";

const HEADINGS = ["session.started", "session.ended", "scene.entered", "campaign.created"];
const STORY = ["note.added", "summary", "situation.changed"];
const HUSHED = ["secret", "DC hidden"];

/** @typedef {(check: Api.RollDocument) => {shown?: View[], folded?: View[], star?: View}} Moves A roll's buttons. The folded ones open from its menu. */
/** @typedef {{moves?: Moves, extra?: (entry: Api.ScreenLine) => View, whenFound?: (entry: Api.ScreenLine) => View, style?: (check: Api.RollDocument) => string | undefined}} Extras `extra` follows a line that is no roll, and `whenFound` the time of one that a filter picked out. */

/** @param {number} id */
export const auditOf = (id) => inView(`${pages}/audit/${id}`);
/** @param {Api.RollDocument} check */
export const summary = (check) => `#${check.id} ${check.title}: ${[check.working, check.verdict].filter(Boolean).join(", ")}`;
export const secretTag = () => html`<span class="tag hush">secret</span>`;
export const starSign = () => html`<span class="star" role="img" aria-label="Starred">${icon("star")}</span>`;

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

/** @param {Api.RollDocument} check */
function spelled(check) {
  const text = spellings.get(check) ?? JSON.stringify(check);
  spellings.set(check, text);
  return text;
}

/**
 * A roll that changes gets a new card, so its menu folds, and the keyboard leaves the button that was pressed.
 * @param {Api.RollDocument} check @param {Moves} [moves] @returns {View}
 */
export const rollCard = (check, moves) =>
  local(spelled(check), { isUnfolded: false, face: /** @type {View} */ (null) }, (menu) => {
    // Preact passes over a node that it has drawn before, which keeps a long feed quick.
    menu.face ??= [die(check), story(check)];
    const { shown = [], folded = [], star } = moves?.(check) ?? {};
    const verdict = check.status !== "open" ? check.verdict : check.members ? "tie" : "called";
    const fold = () => (menu.isUnfolded = !menu.isUnfolded);
    return html`
      <article class=${classes("roll", tone(check), check.secret && "secret", check.status === "void" && "void")} data-check=${check.id}>
        ${menu.face}
        <div class="side">
          <p class="score">${check.total != null && html`<b>${check.score ?? check.total}</b>`}${verdict}</p>
          <div class="keys-beside">
            ${star || (check.starred && starSign())}
            ${folded.length > 0 && html`
              <button type="button" class="quiet small" aria-label="More for #${check.id}" aria-expanded=${menu.isUnfolded} onClick=${fold}>${icon("more")}</button>`}
          </div>
        </div>
        ${check.members && html`<div class="members">${check.members.map((member) => rollCard(member, moves))}</div>`}
        ${shown.length > 0 && html`<div class="moves">${shown}</div>`}
        ${folded.length > 0 && menu.isUnfolded && html`<div class="moves">${folded}</div>`}
      </article>`;
  });

/** @param {Api.ScreenLine} entry @param {boolean} opensSession @param {Extras} extras */
export function feedItem(entry, opensSession, { moves, extra, whenFound, style: styleOf }) {
  const { type, position, heading, time } = entry;
  const check = type === "roll" ? entry.check : null;
  const style = check ? styleOf?.(check) : classes("line", HEADINGS.includes(type) && "heading", STORY.includes(type) && "story");
  const content = check
    ? rollCard(check, moves)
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
