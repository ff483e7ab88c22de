// A session or a character in numbers.

import { html } from "../core/html.js";
import { particulars } from "./lines.js";
import { memberPage } from "./places.js";

/** @param {Api.Figure[]} figures */
export const tallies = (figures) => figures.length > 0 && html`<ul class="tallies">${figures.map(({ value, label }) => html`<li><b>${value}</b>${label}</li>`)}</ul>`;

/** @param {Api.Card} card */
export const honours = (card) => card.honours.map((honour) => [" ", html`<span class="pill honour">${honour}</span>`]);

/** @param {Api.Card} card @param {string} colour */
export const portrait = (card, colour) => html`
  <article key=${card.name} class="portrait ${colour}">
    <h3><a href=${memberPage(card)}>${card.name}</a>${honours(card)}</h3>
    ${tallies(card.figures)}
    ${particulars(card.lines)}
  </article>`;
