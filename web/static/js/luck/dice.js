// How the faces of one die have fallen, for the table or a character.

import { classes, html } from "../core/html.js";
import { counted } from "../core/text.js";

/** @param {Api.Faces} faces @param {Api.LuckDocument} chart */
function histogram({ histogram: faces, count }, { bars: names, faces_a_bar: step }) {
  const counts = names.map((_, place) => faces.slice(place * step, (place + 1) * step).reduce((sum, times) => sum + times));
  const fair = (count * step) / faces.length;
  const share = (/** @type {number} */ times) => `${(100 * times) / Math.max(...counts, fair)}%`;
  const isNamed = (/** @type {number} */ place) => names.length <= 12 || place === 0 || place % 5 === 4;
  const bars = counts.map((times, place) => html`
    <div title="${names[place]}: ${counted(times, "time")}" style="height: ${share(times)}">${isNamed(place) && html`<span>${names[place]}</span>`}</div>`);
  const label = `How often each face came up. ${names.map((name, place) => `${name}: ${counts[place]}`).join(", ")}`;
  return html`<div class="histogram" role="img" aria-label=${label}>${bars}<div class="even" style="bottom: ${share(fair)}" /></div>`;
}

/** @param {{label: string, value: string | number | null | undefined}[]} all */
export const figures = (all) => html`<ul class="figures">${all.map(({ label, value }) => html`<li><b>${value}</b><small>${label}</small></li>`)}</ul>`;

/** @param {string} name @param {Api.Luck} luck @param {Api.LuckDocument} chart @param {string} [colour] */
export function diceReport(name, luck, chart, colour) {
  // The chosen die's faces are under its own name, which a schema can't say.
  const faces = /** @type {Record<string, Api.Faces>} */ (/** @type {unknown} */ (luck))[luck.die];
  const ordinary = faces.ordinary && faces.count > 0 && `Fair dice usually average ${faces.ordinary.join(" to ")} over this many rolls.`;
  const told = [ordinary, ...luck.remarks].filter(Boolean).join(" ");
  const numbers = [
    { label: `${luck.die}s`, value: faces.count.toLocaleString("en") },
    { label: "average", value: faces.average },
    { label: chart.highest, value: faces.histogram.at(-1) },
    { label: chart.lowest, value: faces.histogram[0] },
  ];
  return html`
    <section key=${name} class=${classes("card", colour)}>
      <div><h2>${name}</h2><p class=${luck.unusual ? "notice warm" : "soft"}>${luck.sentence}</p></div>
      ${faces.count > 0 && [histogram(faces, chart), figures(numbers)]}
      ${told && html`<p class="soft">${told}</p>`}
    </section>`;
}
