// How far a character's dice have run above or below the odds, as a line.

import { html } from "../core/html.js";

const [WIDTH, HEIGHT] = [600, 120];

/** @param {Api.Fortune} fortune */
export function fortuneLine({ points, verdict, meaning }) {
  const sums = [0, ...points.map(([, sum]) => sum)];
  // A line that has hardly moved must not look like a run of luck.
  const reach = Math.max(...sums.map(Math.abs), 3);
  const line = sums.map((sum, place) => `${(WIDTH * place) / points.length},${(HEIGHT / 2) * (1 - sum / reach)}`).join(" ");
  return html`
    <figure class="fortune-line">
      <figcaption>${verdict}</figcaption>
      ${points.length > 1 && html`
        <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none" role="img" aria-label=${meaning}>
          <polygon points="${line} ${WIDTH},${HEIGHT / 2}" />
          <line x1="0" x2=${WIDTH} y1=${HEIGHT / 2} y2=${HEIGHT / 2} />
          <polyline points=${line} />
        </svg>
        <p class="dateline">${meaning}</p>`}
    </figure>`;
}
