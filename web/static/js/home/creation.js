// A new campaign, from a game and some names or sheets.

import { html } from "../core/html.js";
import { attempt, newTask, submits } from "../core/tasks.js";
import { commas } from "../core/terms.js";
import { send, upload } from "../core/writes.js";
import { lines, refusal } from "../parts/actions.js";
import { bound, picks, readable } from "../parts/fields.js";
import { chosenRules } from "../parts/rulebooks.js";

/** @typedef {ReturnType<typeof newCreation>} Creation */
/** @typedef {import("../parts/rulebooks.js").GameChoice} GameChoice */

export const newCreation = () => ({
  ...newTask(),
  name: "",
  characters: "",
  sheets: /** @type {import("../parts/fields.js").Picked} */ ({ files: [] }),
  /** The campaign stays if its sheets are refused, so the next try only mends it. */
  made: /** @type {{id: string, rules: string} | null} */ (null),
  notices: /** @type {string[]} */ ([]),
});

/** @param {Creation} state @param {GameChoice} game @param {Terms} reading How to read the sheets. */
async function create(state, game, reading = {}) {
  const [rules, sheets] = [await chosenRules(game), await readable(state.sheets)];
  const terms = { name: state.name.trim(), characters: commas(state.characters), rules };
  state.made ??= { id: (await send("/api/campaigns", terms)).campaign_id, rules };
  const { made } = state;
  if (rules !== made.rules) await send("rules load", { rules }, { of: made.id });
  made.rules = rules;
  state.notices = sheets.length ? (await upload("party import", sheets, reading, made.id)).notices : [];
  if (!state.notices.length) location.assign(`/c/${made.id}/table`);
}

/** @param {Creation} state @param {GameChoice} game */
export function creationForm(state, game) {
  const isMade = Boolean(state.made);
  return html`
    <form id="new" class="card" ...${submits(state, () => create(state, game))}>
      <h2>New campaign</h2>
      <label class="field"><span>Name</span><input name="name" placeholder="Sunless Crypt" autocomplete="off" required readonly=${isMade} ...${bound(state, "name")} /></label>
      <label class="field">
        <span>Player characters</span>
        <input name="characters" placeholder="Mira, Bo, Tamsin" autocomplete="off" readonly=${isMade} ...${bound(state, "characters")} />
      </label>
      <label class="field">
        <span>Or the party's sheets</span>
        <input type="file" name="sheets" ...${picks(state.sheets)} />
        <small>A spreadsheet or a TOML file. Sheets can also wait.</small>
      </label>
      <button class="primary big create">Create campaign</button>
      ${refusal(state, state.made ? { retry: (step) => attempt(state, () => create(state, game, step.arguments)) } : {})}
      <div class="notice" role="status">
        ${state.notices.length > 0 && [lines(state.notices), html`<a class="button primary" href="/c/${state.made?.id}/table">Open the campaign</a>`]}
      </div>
    </form>`;
}
