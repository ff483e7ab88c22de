// The buttons under the stage, and the keys that do the same.

import { html, icon, redraw } from "../core/html.js";
import { SPEEDS, changeSpeed, choose, nextPart, playOrPause, previousPart, step, toEnd, toStart } from "./player.js";
import { toSearch } from "./search.js";
import { replay } from "./state.js";

/** @type {Record<string, () => unknown>} */
const KEYS = {
  " ": playOrPause,
  ArrowLeft: () => step(-1),
  ArrowRight: () => step(1),
  "Shift ArrowLeft": previousPart,
  "Shift ArrowRight": nextPart,
  Home: toStart,
  End: toEnd,
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "/": toSearch,
};

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const work = KEYS[`${event.shiftKey ? "Shift " : ""}${event.key}`] ?? KEYS[event.key];
  const isTaken = /** @type {Element} */ (event.target).closest(`select, dialog, #filters${event.key === " " ? ", button, summary, input:not(#cursor)" : ""}`);
  if (!work || isTaken || !replay.timeline || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  work();
  redraw();
}

/** @param {string} label @param {string} key @param {View} face @param {() => unknown} work */
const control = (label, key, face, work) => html`<button type="button" class="quiet" aria-label=${label} title="${label} (${key})" onClick=${() => work()}>${face}</button>`;

export function controls({ isPlaying, isPreviously, speed, hasNews } = replay) {
  const part = isPreviously ? "session" : "scene or fight";
  return html`
    <div class="controls">
      <div class="transport">
        ${control("To the start", "Home", icon("first"), toStart)}
        ${control(`Previous ${part}`, "Shift and left arrow", [icon("back"), icon("back")], previousPart)}
        ${control("Step back", "left arrow", icon("back"), () => step(-1))}
        <button type="button" id="play" class="primary" title="Space" onClick=${playOrPause}>
          ${icon(isPlaying ? "pause" : "play")}<span class="unseen">${isPlaying ? "Pause" : "Play"}</span>
        </button>
        ${control("Step on", "right arrow", icon("on"), () => step(1))}
        ${control(`Next ${part}`, "Shift and right arrow", [icon("on"), icon("on")], nextPart)}
        ${control("To the end", "End", icon("last"), toEnd)}
      </div>
      <select id="speed" aria-label="Speed" title="Speed (+ and -)" value=${speed} onInput=${(/** @type {Heard} */ { currentTarget }) => (replay.speed = Number(currentTarget.value))}>
        ${SPEEDS.map((each) => html`<option key=${each} value=${each}>${each}×</option>`)}
      </select>
      ${hasNews && !isPreviously && html`<button type="button" id="news" class="gold" onClick=${() => choose("", false)}>More has happened</button>`}
    </div>`;
}
