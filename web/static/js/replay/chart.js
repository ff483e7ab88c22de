// The replay's timeline: sessions as bands, notable rolls as marks, and points as steps.

import { $, fill, h, svg } from "../core/dom.js";

const chart = $("#chart");
const [MARKS, TOP, BOTTOM] = [30, 50, 8];
const LETTER = 6.6;
/** @type {(position: number) => number} */
let across = () => 0;

/** @param {Api.Timeline} timeline @param {number} height */
function bands({ sessions, end }, height) {
  let free = 0;
  const drawn = sessions.map((each, number) => {
    const [left, right] = [across(each.position), across(sessions[number + 1]?.position ?? end)];
    const room = Math.floor((right - left - 8) / LETTER);
    const full = [each.session, each.title].filter(Boolean).join(" · ");
    const label = full.length <= room ? full : room > 9 ? `${full.slice(0, room - 1)}…` : `${each.session}`;
    const fits = left >= free && left + label.length * LETTER < across(end);
    if (fits) free = left + label.length * LETTER + 8;
    return [
      svg("rect.band", { class: number % 2 === 0 && "odd", x: left, width: right - left, y: 0, height }, svg("title", `Session ${full}`)),
      fits && svg("text", { x: left + 4, y: 14 }, label),
    ];
  });
  // A label may reach into the next band, so all bands go underneath.
  return [drawn.map(([band]) => band), drawn.map(([, label]) => label)];
}

/** @param {Api.Timeline} timeline @param {number} height */
function curves({ points, end }, height) {
  const most = Math.max(1, ...points.flatMap(({ steps }) => steps.map(([, count]) => count)));
  /** @param {number} count */
  const up = (count) => height - BOTTOM - (count / most) * (height - BOTTOM - TOP);
  const levels = [...new Set([0, Math.round(most / 2), most])];
  const lines = points.map(({ character, steps }, place) => {
    // Equal balances would hide each other, so each line keeps a little apart.
    const apart = (place - (points.length - 1) / 2) * 2;
    const path = steps.map(([at, count], step) => (step ? `H${across(at)}V` : `M${across(at)},`) + (up(count) + apart));
    return steps.length > 0 && svg("path.curve", { class: `hue-${place}`, d: `${path.join("")}H${across(end)}` }, svg("title", character));
  });
  /** @param {number} count */
  const scale = (count) => [svg("line.rule", { x1: 0, x2: across(end), y1: up(count), y2: up(count) }), svg("text", { x: -3, y: up(count) + 4, "text-anchor": "end" }, count)];
  return [levels.map(scale), lines];
}

/** @param {Api.Timeline} timeline @param {(position: number) => unknown} go */
export function drawChart(timeline, go) {
  const hasPoints = timeline.points.some(({ steps }) => steps.some(([, count]) => count));
  chart.classList.toggle("flat", !hasPoints);
  const { width, height } = chart.getBoundingClientRect();
  const span = Math.max(timeline.end - timeline.start, 1);
  across = (position) => Math.min(Math.max((position - timeline.start) / span, 0), 1) * width;
  const marks = timeline.notable.map((each) =>
    svg("circle.mark", { class: each.kind.replace(" ", "-"), cx: across(each.position), cy: MARKS, r: 5, "data-position": each.position }, svg("title", each.text)),
  );
  fill(chart, bands(timeline, height), hasPoints && curves(timeline, height), svg("rect.future", { y: 0, height }), marks, svg("line.cursor", { y1: 0, y2: height }));
  fill($("#curves"), hasPoints && [h("b", $("#curves").dataset.points), timeline.points.map(({ character }, place) => h("li", { class: `hue-${place}` }, character))]);
  const kinds = [...new Set(timeline.notable.map((each) => each.kind))].sort();
  fill($("#marks"), kinds.map((kind) => h("li", { class: kind.replace(" ", "-") }, kind)));
  /** @param {PointerEvent & {target: SVGElement}} event */
  const scrub = (event) => {
    const share = (event.clientX - chart.getBoundingClientRect().left) / width;
    if (event.buttons) go(Number(event.target.dataset.position ?? Math.round(timeline.start + share * span)));
  };
  chart.onpointerdown = chart.onpointermove = scrub;
}

/** @param {number} position */
export function drawCursor(position) {
  const x = across(position);
  for (const end of ["x1", "x2"]) $(".cursor", chart).setAttribute(end, x);
  $(".future", chart).setAttribute("x", x);
  $(".future", chart).setAttribute("width", across(Infinity) - x);
}
