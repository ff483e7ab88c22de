// The GM's table.

import { html, mount, redraw } from "../core/html.js";
import { pages } from "../core/page.js";
import { watchArrivals } from "../parts/arrivals.js";
import { follow } from "../parts/live.js";
import { active, namesOf } from "../parts/party.js";
import { chooseTurn, isTouched, keepUpWith } from "../table/choices.js";
import { composer, holdsWork } from "../table/composer.js";
import { tableFeed } from "../table/feed.js";
import { queue } from "../table/queue.js";
import { roster } from "../table/roster.js";
import { shapeKeeper } from "../table/shape.js";
import { table } from "../table/state.js";
import { heading, standingResults, tools } from "../table/tools.js";
import { keepOwnRolls, waiting } from "../table/waiting.js";

const arrivals = watchArrivals();
const keepShape = shapeKeeper(() => holdsWork() || Boolean(document.querySelector("dialog[open]")));

/** Rolls made in another tool are not coming in, and nothing else on the page would show it. @param {Api.ScreenModel} glance */
const watchTrouble = ({ watch }) => watch && html`<p class="notice ${watch.state === "stopped" ? "refusal" : "warm"}" role="alert">${watch.text}</p>`;

const page = () => table.glance && html`
  <div id="watch">${watchTrouble(table.glance)}</div>
  <div class="table">
    <div class="column">${heading()}${roster(arrivals)}${standingResults()}</div>
    ${composer()}
    <div class="column">
      ${tools()}
      ${waiting(arrivals)}
      <section id="log" class="stack tight" aria-label="Feed">${tableFeed()}<a class="line" href="${pages}/replay#log">Earlier rolls, and search</a></section>
    </div>
  </div>`;

/** @param {string} selector */
const shown = (selector) => /** @type {HTMLElement | undefined} */ ([...document.querySelectorAll(selector)].find((each) => each.getClientRects().length));

/** A new roll or turn comes into view, but the page itself doesn't scroll under the GM's thumb. @param {string} list @param {string} item */
function reveal(list, item) {
  const [frame, inner] = [shown(list), shown(`${list} ${item}`)];
  if (!frame || !inner) return;
  const [outer, box] = [frame.getBoundingClientRect(), inner.getBoundingClientRect()];
  // In a phone's strip, there is then room for those who come next.
  frame.scrollBy(box.left - outer.left - outer.width / 6, Math.min(box.top - outer.top, Math.max(box.bottom - outer.bottom, 0)));
}

const refresh = follow(async (nextGlance) => {
  const [before, glance] = [table.glance?.fight.turn, await nextGlance()];
  table.glance = glance;
  keepShape(glance.rules);
  keepOwnRolls();
  // The read takes its names with commas between them.
  const names = namesOf(active(glance.state).filter(({ name, npc, sheet }) => (sheet || !npc) && !name.includes(",")));
  if (table.sheets.areStale(glance, names)) {
    redraw();
    await table.sheets.refresh(glance, names);
  }
  keepUpWith(glance);
  if (glance.fight.turn === before) return;
  redraw();
  queueMicrotask(() => reveal("#cast", "[aria-current]"));
}, { glance: true });

queue.onRecorded = async ({ id, rolls }, { draft }) => {
  await refresh();
  if (isTouched() || queue.waiting.length) return;
  if (draft.kind === "initiative") chooseTurn(table.glance.fight);
  redraw();
  const card = `[data-check="${rolls?.at(-1)?.id ?? id}"]`;
  reveal("#log", card);
  // If what the GM pressed has gone, the keyboard goes on from the new roll.
  if (!document.activeElement?.matches("input, button, select, a")) Object.assign(shown(card) ?? document.body, { tabIndex: -1 }).focus({ preventScroll: true });
};

mount("page", page);
