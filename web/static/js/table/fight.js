// A fight's moves, and what the order shows of those who are in it.

import { html } from "../core/html.js";
import { given } from "../core/page.js";
import { button, run } from "../parts/actions.js";
import { opener } from "../parts/commands.js";
import { beginFight, chooseTurn, snapshot } from "./choices.js";
import { table } from "./state.js";

/** @param {boolean} round */
async function passTurn(round) {
  const before = snapshot();
  const fight = await run("fight next", { round });
  // The GM may have begun the next roll while the answer was on its way.
  if (snapshot() === before) chooseTurn(fight);
}

/** @param {string} style */
export const nextTurn = (style) => button(style, "Next turn", () => passTurn(false));

export function fightHeading() {
  const { round, turn } = table.glance.fight;
  if (round === null) return "initiative" in given.forms && html`<div id="fight" class="row">${opener("grow", "Start a fight", beginFight)}</div>`;
  return html`
    <div id="fight" class="row">
      <h2 class="grow">Round ${round}</h2>
      ${turn && nextTurn("primary by-mouse")}
      <div class="row">
        ${turn && button("small quiet", "Next round", () => passTurn(true))}
        ${opener("small quiet", "New fight", beginFight)}
        ${button("small quiet", "End fight", () => run("fight end", {}))}
      </div>
    </div>`;
}

/** @param {string} who */
export function fallButton(who) {
  const isDown = table.glance.fight.down.includes(who);
  const label = html`<span aria-hidden="true">${isDown ? "Rises" : "Falls"}</span>`;
  return html`<span class="fall">${button("small", `${who} ${isDown ? "rises" : "falls"}`, () => run(isDown ? "fight up" : "fight down", { who }), { icon: label })}</span>`;
}

/** @param {string} who */
export function fallen(who) {
  const { down, death_saves: tallies } = table.glance.fight;
  if (!Object.hasOwn(tallies, who)) return down.includes(who) && html`<span class="tag failure">down</span>`;
  const { state, successes, failures } = tallies[who];
  return html`
    <span class="tag ${["stable", "revived"].includes(state) ? "success" : "failure"}">${state}</span>
    <span class="tally" role="img" aria-label="Death saves: ${successes} made, ${failures} failed"><b class="success">${"✓".repeat(successes)}</b><b class="failure">${"✗".repeat(failures)}</b></span>`;
}
