// The campaign list, and the three ways to a new one: the sample, a game and some names, or an import.

import { openingOf, startsLikeALog } from "../checker/file.js";
import { read } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { html, mount, redraw } from "../core/html.js";
import { given } from "../core/page.js";
import { send } from "../core/writes.js";
import { campaignList } from "../home/campaigns.js";
import { creationForm, newCreation } from "../home/creation.js";
import { button } from "../parts/actions.js";
import { importForm, newImport } from "../parts/imports.js";
import { chosenRules, gameChooser, newGameChoice } from "../parts/rulebooks.js";

/** @typedef {ReturnType<typeof newHome>} Home */

function newHome() {
  const game = newGameChoice();
  // A letitroll export has a rulebook of its own, and so has a database, which the server tells how to restore.
  const hasRules = (/** @type {string} */ opening) => startsLikeALog(opening) || opening.startsWith("SQLite format 3");
  const rulesFor = async (/** @type {File} */ file) => (hasRules(await openingOf(file)) ? {} : { rules: await chosenRules(game) });
  return { campaigns: given.campaigns, game, creation: newCreation(), import: newImport(rulesFor) };
}

const welcome = () => html`<div class="welcome"><h1>Let it roll</h1><p>The record that your table can trust, and the story that it tells.</p></div>`;

const openSample = async () => location.assign(`/c/${(await send("/api/demo")).campaign_id}`);

const sample = () => html`
  <div class="spread">
    <p class="soft grow">Just looking? ${given.sample} has evenings to read and a party to roll for.</p>
    ${button("", "Open the sample", openSample, { id: "sample" })}
  </div>`;

/** @param {Home} state */
const view = (state) => html`
  ${state.campaigns.length ? campaignList(state.campaigns) : welcome()}
  ${given.may_create && html`
    ${!state.campaigns.some((each) => each.name === given.sample) && sample()}
    <section class="card" id="start"><h2>What do you play?</h2>${gameChooser(state.game)}</section>
    <div class="halves">${creationForm(state.creation, state.game)}${importForm(state.import, "Import a log")}</div>`}`;

/** @param {Home} state */
function start(state) {
  // If the server can't be reached, the list stays as it is, and the next press says so.
  const refresh = coalesced(async () => {
    state.campaigns = (await read("/api/campaigns").catch(() => state)).campaigns;
    redraw();
  });
  // Campaigns also come and go in other tabs and at the command line, and Back shows this page as it was left.
  for (const type of ["recorded", "visibilitychange"]) document.addEventListener(type, refresh);
  addEventListener("focus", refresh);
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    state.creation = newCreation();
    refresh();
  });
  mount("page", () => view(state));
}

start(newHome());
