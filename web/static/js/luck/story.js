// The recap's turning points, and a card for each character.

import { html } from "../core/html.js";
import { auditOf } from "../parts/rolls.js";
import { memberPage, rollInStory } from "../story/places.js";
import { figures } from "./dice.js";

/** @param {Api.TurningPoint} point */
export const turningPoint = ({ label, mood, figure, title, detail, roll }) => html`
  <li key=${label} class="card ${mood}">
    <small>${label}</small><b>${figure}</b><a href=${rollInStory(roll)}>${title}</a>
    <small>${detail} · <a href=${auditOf(roll)}>#${roll}</a></small>
  </li>`;

/** @param {Api.Card} card @param {string} colour */
export const characterCard = (card, colour) => html`
  <section key=${card.name} class="card ${colour}">
    <div class="row"><h2><a href=${memberPage(card)}>${card.name}</a></h2>${card.honours.map((honour) => html`<small class="honour">${honour}</small>`)}</div>
    ${figures(card.figures)}
    <dl>${card.lines.map(({ label, text }) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>
  </section>`;
