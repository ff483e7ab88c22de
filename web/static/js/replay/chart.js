// The party's fortune over the stretch, with its sessions, fights and stars. A tap or a drag moves the cursor.

import { classes, html } from "../core/html.js";
import { go, pause } from "./player.js";
import { position, replay } from "./state.js";

/** In hundredths of the chart's height. The sessions' numbers are above the line, and the fights below it. */
const [TOP, BOTTOM] = [20, 86];
/** A line that has hardly moved must not look like a run of luck. */
const LEAST_REACH = 3;
/** In hundredths of the chart's width. */
const RUN_UP = 2;
const MOST_NUMBERS = 10;
/** A tap within so many pixels of a star is meant for it. */
const NEAR = 12;

/** In hundredths of the chart's width. @param {number} at @param {Api.Timeline} timeline */
const across = (at, { start, end }) => 100 * Math.min(Math.max((at - start) / Math.max(end - start, 1), 0), 1);

/** @param {Api.Fortune} fortune */
function heights({ points }) {
  const sums = points.map(([, sum]) => sum);
  const [most, least] = [Math.max(0, ...sums), Math.min(0, ...sums)];
  const margin = Math.max((most - least) / 5, LEAST_REACH);
  const [high, low] = [Math.max(most, margin), Math.min(least, -margin)];
  return (/** @type {number} */ sum) => TOP + ((high - sum) / (high - low)) * (BOTTOM - TOP);
}

/** @param {Api.Fortune} fortune @param {Api.Timeline} timeline */
function layers(fortune, timeline) {
  const [x, y] = [(/** @type {number} */ at) => across(at, timeline), heights(fortune)];
  const sumAt = (/** @type {number} */ at) => fortune.points.filter(([own]) => own <= at).at(-1)?.[1] ?? 0;
  const even = y(0);
  // Where no die is rolled, the line stays level.
  const corners = fortune.points.flatMap(([at, sum], count) => {
    const [before, then] = fortune.points[count - 1] ?? [0, 0];
    return [`${Math.max(x(before), x(at) - RUN_UP)},${y(then)}`, `${x(at)},${y(sum)}`];
  });
  const line = [`0,${even}`, ...corners, `100,${y(sumAt(Infinity))}`].join(" ");
  // Each half shows only its own part of the same shape.
  const half = (/** @type {string} */ side, /** @type {number} */ from, /** @type {number} */ height) => html`
    <svg class=${side} y="${from}%" height="${height}%" viewBox="0 ${from} 100 ${height}" preserveAspectRatio="none">
      <polygon points="${line} 100,${even}" /><polyline points=${line} />
    </svg>`;
  let free = 0;
  const number = (/** @type {Api.FortuneMark} */ { chapter, start }) => {
    if (x(start) < free || x(start) > 95 || chapter > timeline.session_count) return null;
    free = x(start) + 100 / MOST_NUMBERS;
    return html`<text x="${x(start)}%" dx="4" y="13">${chapter}</text>`;
  };
  const span = (/** @type {Api.FortuneMark} */ { start, end }) => ({ x: `${x(start)}%`, width: `${Math.max(x(end) - x(start), 0.25)}%` });
  const box = (/** @type {Api.FortuneMark} */ mark, /** @type {string} */ style, /** @type {number} */ from) =>
    html`<rect class=${style} x=${span(mark).x} width=${span(mark).width} y="${from}%" height="${100 - from}%" data-position=${from ? mark.start : undefined}><title>${mark.text}</title></rect>`;
  return {
    under: html`
      <g>
        ${fortune.chapters.map((each, at) => box(each, classes("band", at % 2 === 0 && "odd"), 0))}
        ${fortune.chapters.length > 1 && fortune.chapters.map(number)}
        <g class="fortune">${fortune.points.length > 0 && [half("above", 0, even), half("below", even, 100 - even)]}</g>
        <line class="even" x2="100%" y1="${even}%" y2="${even}%" />
        ${fortune.fights.map((each) => box(each, "fight", BOTTOM + 4))}
      </g>`,
    stars: html`<g>${fortune.stars.map(({ start, text }) => html`<text class="star" x="${x(start)}%" y="${y(sumAt(start))}%">★<title>${text}</title></text>`)}</g>`,
  };
}

/** Preact passes over a node that it has drawn before, so only the cursor is drawn at each beat. @type {WeakMap<Api.Fortune, ReturnType<typeof layers>>} */
const drawn = new WeakMap();

/** @param {Event} event @param {Api.Fortune} fortune @param {Api.Timeline} timeline */
function tap(event, fortune, timeline) {
  const { clientX, target, currentTarget } = /** @type {MouseEvent & {target: SVGElement, currentTarget: SVGElement}} */ (event);
  const { left, width } = currentTarget.getBoundingClientRect();
  const distance = (/** @type {Api.FortuneMark} */ { start }) => Math.abs(left + (across(start, timeline) * width) / 100 - clientX);
  const isTap = event.type === "click";
  if (isTap && target.dataset.position) return go(Number(target.dataset.position), 1);
  const [star] = isTap ? fortune.stars.filter((each) => distance(each) <= NEAR).sort((a, b) => distance(a) - distance(b)) : [];
  return go(star?.start ?? Math.round(timeline.start + ((clientX - left) / width) * (timeline.end - timeline.start)));
}

export function chart({ fortune, timeline } = replay) {
  if (!(fortune && timeline)) return html`<div class="track" />`;
  const own = drawn.get(fortune) ?? layers(fortune, timeline);
  drawn.set(fortune, own);
  const x = across(position(), timeline);
  const drag = (/** @type {Event} */ event) => /** @type {PointerEvent} */ (event).buttons === 1 && tap(event, fortune, timeline);
  const slide = (/** @type {Heard} */ { currentTarget }) => {
    pause();
    go(currentTarget.valueAsNumber);
  };
  return html`
    <figure class="track">
      <svg id="chart" class=${classes(!fortune.points.length && "flat")} role="img" aria-label="The party's fortune. ${fortune.verdict}"
        onClick=${(/** @type {Heard} */ event) => tap(event, fortune, timeline)} onPointerMove=${drag}>
        ${own.under}
        <rect class="future" x="${x}%" width="${100 - x}%" height="100%" />
        <line class="cursor" x1="${x}%" x2="${x}%" y2="100%" />
        ${own.stars}
      </svg>
      <input id="cursor" type="range" min=${timeline.start} max=${timeline.end} value=${position()} aria-label="Position in the log" onInput=${slide} />
    </figure>`;
}

export const legend = ({ fortune } = replay) => fortune && html`
  <details id="legend">
    <summary><b>Fortune.</b> ${fortune.verdict}</summary>
    <p class="soft">${fortune.meaning} A bar at the foot is a fight, and a star is a starred moment. Tap one to go there.</p>
  </details>`;
