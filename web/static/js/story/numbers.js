// A session or a character in numbers.

import { html } from "../core/html.js";
import { particulars } from "./lines.js";

/** @param {Api.Figure[]} figures */
export const tallies = (figures) => figures.length > 0 && html`<ul class="tallies">${figures.map(({ value, label }) => html`<li><b>${value}</b>${label}</li>`)}</ul>`;

/** @param {Api.Card} card */
export const honours = (card) => card.honours.map((honour) => [" ", html`<span class="pill honour">${honour}</span>`]);

/** @param {Api.Card} card @param {string} colour @param {string} [page] The address of the character's page. */
export const portrait = (card, colour, page) => html`
  <article key=${card.name} class="portrait ${colour}">
    <h3>${page ? html`<a href=${page}>${card.name}</a>` : card.name}${honours(card)}</h3>
    ${tallies(card.figures)}
    ${particulars(card.lines)}
  </article>`;
