// Set-up: characters, seats, house rules and import.

import { html, mount } from "../core/html.js";
import { goesToSection } from "../parts/actions.js";
import { watchArrivals } from "../parts/arrivals.js";
import { importForm } from "../parts/imports.js";
import { follow } from "../parts/live.js";
import { characters } from "../setup/characters.js";
import { discord, gms, seats } from "../setup/links.js";
import { newerRulebook, rules } from "../setup/rules.js";
import { newForms, readAll } from "../setup/state.js";

const SECTIONS = { seats: "Players", characters: "Characters", gms: "Co-GMs", discord: "Discord", rules: "House rules", import: "Import" };

/** @param {import("../setup/state.js").Setup} state */
const view = (state) => html`
  <h1 class="unseen">Set-up</h1>
  <div class="setup" ...${goesToSection}>
    <nav aria-label="Set-up">${Object.entries(SECTIONS).map(([id, label]) => html`<a href="#${id}">${label}</a>`)}</nav>
    <div class="stack">
      ${newerRulebook(state)}
      ${seats(state)}
      ${characters(state)}
      ${gms(state)}
      ${discord(state)}
      ${rules(state)}
      ${importForm(state.import, "Import")}
    </div>
  </div>`;

/** @param {import("../setup/state.js").Forms} forms */
function start(forms) {
  const arrivals = watchArrivals(() => refresh());
  /** @type {() => Promise<void>} */
  const refresh = follow(async () => {
    const state = Object.assign(forms, await readAll(), { refresh, arrivals });
    mount("page", () => view(state));
  });
}

start(newForms());
