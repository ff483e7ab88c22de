// The choice of a game: a built-in rulebook, or a file of the GM's own.

import { badInput } from "../core/api.js";
import { html } from "../core/html.js";
import { given } from "../core/page.js";
import { picks, readable } from "./fields.js";

const OWN = { name: "My own rulebook", about: "A TOML file, such as one from Set-up" };

/** @typedef {{chosen: string | null, files: File[]}} GameChoice `chosen` is empty for the GM's own file. */

/** @param {string} [name] @returns {GameChoice} */
export const newGameChoice = (name) => ({ chosen: given.games.find((each) => each.name === name)?.name ?? null, files: [] });

/** @param {GameChoice} choice */
export function gameChooser(choice) {
  const game = (/** @type {Api.OfferedGame} */ { name, about }, value = name) => html`
    <label class="chip">
      <input type="radio" name="rules" value=${value} aria-label=${name} checked=${choice.chosen === value} onInput=${() => (choice.chosen = value)} />
      <span><b>${name}</b><small>${about}</small></span>
    </label>`;
  return html`
    <fieldset id="rulebooks" class="stack tight">
      <legend class="unseen">Game</legend>
      <div class="games">${given.games.map((each) => game(each))}${game(OWN, "")}</div>
      <input type="file" accept=".toml,.txt" aria-label="Rulebook file" hidden=${choice.chosen !== ""} ...${picks(choice)} />
    </fieldset>`;
}

/** A rulebook's name, or the text of the GM's own. @param {GameChoice} choice */
export async function chosenRules(choice) {
  const rules = choice.chosen === "" ? await (await readable(choice))[0]?.text() : choice.chosen;
  if (rules?.trim()) return rules;
  throw badInput("pick your game above, or a file that holds a rulebook.");
}
