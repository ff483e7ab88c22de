// The earlier versions of edited notes and summaries, and the offer to erase them.

import { html } from "../core/html.js";
import { sentence } from "../core/text.js";
import { button, run } from "../parts/actions.js";

/** @param {number} [event] A version of one note or summary. Without it, all are meant. */
const erase = (event) => run("erase", { event, earlier: true, why: "before publishing" });

/** @param {Api.Edited} edited @param {boolean} isOneOfSeveral */
const versions = ({ what, latest, earlier }, isOneOfSeveral) => html`
  <li key=${latest.event} class="stack tight">
    <div class="spread">
      <h3 class="grow">${sentence(what)}</h3>
      ${isOneOfSeveral && button("small", "Erase earlier", () => erase(latest.event))}
    </div>
    <dl class="versions">
      ${earlier.map(({ event, text }) => html`<dt key=${event}>Was</dt><dd class="earlier">${text}</dd>`)}
      <dt>Now</dt><dd>${latest.text}</dd>
    </dl>
  </li>`;

/** @param {Api.Edited[]} edited */
export const earlierVersions = (edited) =>
  edited.length > 0 &&
  html`
    <section key="earlier" class="card" id="earlier">
      <h2>Earlier versions</h2>
      <p class="soft">The website comes with the players' log, which holds what these said before you edited them.</p>
      <ul class="rows">${edited.map((each) => versions(each, edited.length > 1))}</ul>
      ${button("gold", "Erase all but the latest", () => erase())}
    </section>`;
