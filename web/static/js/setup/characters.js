// The characters: their list, the party's sheets as a file, and tidying the cast.

import { address } from "../core/api.js";
import { classes, html } from "../core/html.js";
import { given } from "../core/page.js";
import { button, run } from "../parts/actions.js";
import { ask, opener } from "../parts/commands.js";
import { openDialog } from "../parts/dialogs.js";
import { bound, chips, options } from "../parts/fields.js";
import { dropReport } from "../parts/imports.js";
import { active, avatar, everyone, namesOf, party } from "../parts/party.js";
import { orEmpty } from "../parts/rolls.js";
import { editSheet } from "../parts/sheet/editor.js";
import { filePicker } from "../parts/sheet/files.js";
import { tell } from "../parts/toasts.js";

/** @typedef {import("./state.js").Setup} Setup */

/** @param {Setup} state */
const eraseName = (state) =>
  ask("erase", {
    heading: "Erase a name",
    submit: "Erase…",
    lead: "Name a player or a character. The rolls stay, under a stand-in name.",
    without: ["event", "earlier"],
    done: () => dropReport(state.import),
  });

/** An import brings in the monsters as well, and they would be many sheets to edit. @param {Setup} state */
function chooseParty(state) {
  const ticked = { party: namesOf(party(state.cast)) };
  const offered = () => namesOf(active(state.cast));
  openDialog({
    id: "recast",
    heading: "Choose the party",
    lead: "Pick the players' characters. The rest are yours.",
    body: () => html`
      <div><button type="button" class="small" id="nobody" onClick=${() => (ticked.party = [])}>Clear</button></div>
      ${chips(ticked, "party", offered())}`,
    submit: "Save",
    work: () => run("character party", { names: offered().filter((name) => ticked.party.includes(name)) }),
  });
}

/** @param {Setup} state */
function merge(state) {
  const terms = { name: "", into: "" };
  const choice = (/** @type {"name" | "into"} */ key) => html`
    <select name=${key} required ...${bound(terms, key)}>
      <option value="">–</option>
      ${options(Object.keys(state.cast.characters).sort((one, other) => one.localeCompare(other)))}
    </select>`;
  openDialog({
    id: "merging",
    heading: "Merge two characters",
    lead: `${given.forms["character merge"].purpose} Undo takes it back until they roll again.`,
    body: () => html`
      <label class="field"><span>Who goes</span>${choice("name")}</label>
      <label class="field"><span>Who stays</span>${choice("into")}<small>They keep their sheet, and the higher balance of points.</small></label>`,
    submit: "Merge",
    work: async () => tell((await run("character merge", terms)).told[0].text),
  });
}

/** @param {Setup} state @param {Api.CharacterDocument} each */
function row(state, each) {
  const { name, retired } = each;
  const tags = [each.player, each.npc && "GM's", ...each.remarks].filter(Boolean).map((tag) => html` <span class="tag">${tag}</span>`);
  return html`
    <li key=${name} class=${classes("person", retired && "absent")}>
      ${avatar(state.cast, name)}
      <div>
        <h3>${name}${tags}${each.unseen && html` <span class="tag hush">secret until met</span>`}</h3>
        <small class="abridged">${each.sheet || "An empty sheet"}</small>
      </div>
      ${button("small quiet", retired ? "Recall" : "Retire", () => run(retired ? "character recall" : "character retire", { name }))}
      <button class="small" aria-label="Edit ${name}" onClick=${() => editSheet(state, each)}>Edit</button>
    </li>`;
}

/** @param {Setup} state */
export function characters(state) {
  const cast = everyone(state.cast).sort((one, other) => Number(one.retired) - Number(other.retired) || Number(one.npc) - Number(other.npc));
  return html`
    <section class="card" id="characters">
      <div class="spread">
        <h2>Characters</h2>
        <div class="row">
          ${opener("", "Add a character", () => editSheet(state), "add-character")}
          ${opener("", "Add monsters", () => editSheet(state, undefined, { npc: true }), "add-monsters")}
          ${filePicker("Import sheets", { people: () => namesOf(active(state.cast)) })}
        </div>
      </div>
      <p class="soft">Import takes filled 5e PDFs, Pathbuilder and Foundry exports, or a spreadsheet or TOML file of the party.</p>
      <ul class="rows" id="cast">${orEmpty(cast.map((each) => row(state, each)), "No characters yet.")}</ul>
      <div class="row">
        ${opener("small", "Choose the party", () => chooseParty(state), "choose-party")}
        ${opener("small", "Merge", () => merge(state), "merge")}
        ${opener("small", "Erase a name", () => eraseName(state), "erase-name")}
        <a class="button small" download="" href=${address("party/export", { format: "csv" })}>Download the sheets</a>
      </div>
    </section>`;
}
