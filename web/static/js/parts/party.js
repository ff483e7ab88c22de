// The characters with their points, and the results that stand.

import { h, icon, redraw } from "../core/dom.js";
import { auditOf, secretTag } from "./rolls.js";

const HUES = 8;
// On a phone, the feed comes after them.
const LOCKS_IN_VIEW = matchMedia("(max-width: 50rem)").matches ? 3 : 6;

export const everyone = (state) => Object.values(state.characters);
export const active = (state) => everyone(state).filter((each) => !each.retired);
export const party = (state) => active(state).filter((each) => !each.npc);

/** By place among the player characters, so that the GM and the players see the same colours. */
export function hue(state, name) {
  const place = everyone(state).filter((each) => !each.npc).findIndex((each) => each.name === name);
  return `hue-${place < 0 ? HUES - 1 : place % HUES}`;
}

export const avatar = (state, name) => h("span.avatar", { class: hue(state, name), "aria-hidden": "true" }, [...name][0].toUpperCase());

const unit = ({ point }, count) => (count === 1 ? point.name : point.plural);
const inPoints = (state, count) => `${count} ${unit(state, count)}`;

export function points(state, { points: count }) {
  if (state.switches["heroic-points"] === "off") return null;
  return h("span.points", { class: !count && "none", title: inPoints(state, count) }, count, h("span.unit", ` ${unit(state, count)}`));
}

export const remarks = (each) => [each.player, ...each.remarks].filter(Boolean).join(" · ");

export function drawParty(list, state, onPoints) {
  const draw = ([each]) => {
    const shown = points(state, each);
    const pressed = { "aria-label": `${each.name} has ${inPoints(state, each.points)}`, onclick: () => onPoints(each) };
    return h(
      "li.person",
      { class: each.absent && "absent" },
      avatar(state, each.name),
      h("div", h("h3", each.name), h("small", remarks(each))),
      shown && onPoints ? h("button.small", pressed, shown) : shown,
    );
  };
  redraw(list, party(state).map((each) => [each, state.switches, state.point]), draw, "No player characters yet.");
}

function standing(lock, extra) {
  return h(
    "li.standing",
    { class: lock.outcome ?? "plain" },
    icon("lock"),
    h(
      "div",
      h("a", { href: auditOf(lock.check) }, lock.title),
      lock.secret && [" ", secretTag()],
      h("small", h("b", lock.verdict), ` · ${lock.who}`),
    ),
    extra?.(lock),
  );
}

/** The latest first, and the older ones on request. */
export function drawLocks(list, state, extra) {
  const locks = [...state.locks].reverse();
  const shown = list.dataset.all ? locks : locks.slice(0, LOCKS_IN_VIEW);
  const unfold = () => {
    list.dataset.all = "yes";
    drawLocks(list, state, extra);
  };
  redraw(list, shown.map((lock) => [lock, state.scene]), ([lock]) => standing(lock, extra), "No result stands.");
  if (shown.length < locks.length) list.append(h("li", h("button.quiet.small", { onclick: unfold }, "Show older ones")));
  else if (state.more_locks) list.append(h("li.soft", "Older results stand too. Search for a task in the replay."));
}
