// What the players try, and the deals that they ask for.

import { html } from "../core/html.js";
import { button, run } from "../parts/actions.js";
import { summary } from "../parts/rolls.js";
import { takeUp } from "./composer.js";

/** @param {Api.Glance} glance @param {number} id */
function deal({ entries, offers }, id) {
  const roll = entries.find((entry) => entry.check?.id === id)?.check;
  const isAllowed = offers[id]?.moves.includes("deal");
  return [
    html`asks for a deal<small>${roll ? summary(roll) : `#${id}`}</small>${!isAllowed && html`<p class="aside">The rules no longer allow it.</p>`}`,
    isAllowed && button("small primary", "Make the deal", () => run("deal", { id })),
  ];
}

/** @param {Api.AskDocument} asked */
const attempt = (asked) => [
  html`tries: ${asked.task}${asked.how && html`<p class="aside">${asked.how}</p>`}`,
  html`<button class="small primary" onClick=${() => takeUp(asked)}>Set the check</button>`,
];

/** @param {Api.Glance} glance */
export const askItems = (glance) =>
  glance.asks.map((asked) => {
    const [words, answer] = asked.check === null ? attempt(asked) : deal(glance, asked.check);
    return html`
      <li key=${asked.position} class="notice">
        <div><b>${asked.character}</b> ${words}</div>
        <div class="row">${answer}${button("small", "Dismiss", () => run("dismiss", { event: asked.position }))}</div>
      </li>`;
  });
