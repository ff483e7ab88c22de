// A roll as a card, and the log as a feed of cards and lines.

import { pages } from "../core/api.js";
import { h, icon, redraw, when } from "../core/dom.js";
import { inView } from "../core/view.js";

const HEADINGS = ["session.started", "session.ended", "scene.entered", "campaign.created"];
const STORY = ["note.added", "situation.changed"];
const HUSHED = ["secret", "DC hidden"];

export const auditOf = (id) => inView(`${pages}/audit/${id}`);
export const summary = (check) => `#${check.id} ${check.title}: ${[check.working, check.verdict].filter(Boolean).join(", ")}`;
export const secretTag = () => h("span.tag.hush", "secret");

const unbroken = (working) => working?.split(/(vs DC -?\d+)/).map((part, place) => (place % 2 ? h("span.unbroken", part) : part));

function tone(check) {
  if (check.status === "open") return "waiting";
  return (check.status !== "void" && check.outcome) || "plain";
}

function die(check) {
  const face = check.members ? `×${check.members.length}` : (check.die ?? (check.status === "open" ? "?" : "–"));
  return h("span.die", { class: check.natural && `natural-${check.natural}`, "aria-hidden": "true" }, face);
}

/** @typedef {(check: any) => {shown?: Node[], folded?: Node[]}} Moves A roll's buttons. The folded ones open from its menu. */

/** @type {Moves} */
const noMoves = () => ({});

export function rollCard(check, moves = noMoves) {
  const { shown = [], folded = [] } = moves(check);
  const row = (buttons, hidden) => buttons.length > 0 && h("div.moves", { hidden }, buttons);
  const more = row(folded, true);
  const unfold = ({ currentTarget }) => currentTarget.setAttribute("aria-expanded", !more.toggleAttribute("hidden"));
  const verdict = check.status !== "open" ? check.verdict : check.members ? "tie" : "called";
  return h(
    "article.roll",
    { class: [tone(check), check.secret && "secret", check.status === "void" && "void"], "data-check": check.id },
    die(check),
    h(
      "div",
      h("p.title", check.title),
      check.struck.map((version) => h("p.struck", h("s", version))),
      h("p.working", h("a", { href: auditOf(check.id), title: `Audit. ${when(check.time) ?? ""}` }, `#${check.id}`), " ", unbroken(check.working)),
      [check.how, ...(check.origin === "imported" ? check.notes : [])].map((text) => text && h("p.aside", text)),
      check.marks.length > 0 && h("p.marks", check.marks.map((mark) => h("span.tag", { class: HUSHED.includes(mark) && "hush" }, mark))),
    ),
    h(
      "div.side",
      h("p.score", check.total != null && h("b", check.total), verdict),
      more && h("button.quiet.small", { type: "button", "aria-label": `More for #${check.id}`, "aria-expanded": "false", onclick: unfold }, icon("more")),
    ),
    check.members && h("div.members", check.members.map((member) => rollCard(member, moves))),
    row(shown, false),
    more,
  );
}

export function orderCard(order) {
  const place = ({ character, total, secret }) => h("li", h("b", character), " ", total, secret && [" ", secretTag()]);
  return h("section.order", { "aria-label": "Initiative order" }, h("p.label", "Initiative order"), h("ol", order.map(place)));
}

function line(entry, extra) {
  const style = [HEADINGS.includes(entry.type) && "heading", STORY.includes(entry.type) && "story"];
  return h("li.line", { class: style, title: when(entry.time) }, h("p", entry.undone ? h("s", entry.text) : entry.text), entry.secret && secretTag(), extra?.(entry));
}

/** A line that a filter picked out says when it happened, and the first of a session's says which that is. */
function placed(item, { heading, time }, isFirst) {
  const shown = h("div", { class: [...item.classList] }, [...item.childNodes]);
  return h("li.found", isFirst && h("h3.line.heading", heading), time && h("time", { datetime: time }, when(time)), shown);
}

/** The entries that need a place of their own: a group's card holds its members. */
export function distinct(entries) {
  const cards = new Set(entries.filter((entry) => entry.type === "roll").map((entry) => entry.check.id));
  return entries.filter(({ type, check }) => type !== "roll" || !cards.has(check.group));
}

/**
 * @param {Element} list
 * @param {any[]} entries
 * @param {object} [options]
 * @param {Moves} [options.moves]
 * @param {(entry: any) => Node | Node[]} [options.extra] What follows a line that is no roll.
 * @param {(entry: any) => unknown} [options.stamp] What else an entry's buttons depend on. It is drawn again when that changes.
 * @param {string} [options.empty]
 */
export function drawFeed(list, entries, { moves, extra, stamp, empty = "Nothing has happened yet." } = {}) {
  const items = distinct(entries).map((entry, place, all) => [entry, stamp?.(entry), entry.heading !== all[place - 1]?.heading]);
  const draw = ([entry, , isFirst]) => {
    const item = entry.type === "roll" ? h("li", entry.order && orderCard(entry.order), rollCard(entry.check, moves)) : line(entry, extra);
    return entry.heading ? placed(item, entry, isFirst) : item;
  };
  redraw(list, items, draw, empty);
}
