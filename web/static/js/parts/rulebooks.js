// The choice of a game: a built-in rulebook, or a file of the GM's own.

import { badInput } from "../core/api.js";
import { html } from "../core/html.js";
import { given } from "../core/page.js";
import { picks, readable } from "./fields.js";

const OWN = { name: "My own rulebook", title: "My own rulebook", about: "A TOML file, such as one from Set-up", is_common: false };

/** @typedef {{chosen: string | null, files: File[], showsAll: boolean}} GameChoice `chosen` is empty for the GM's own file. */

/** @param {string} [name] @returns {GameChoice} */
export function newGameChoice(name) {
  const game = given.games.find((each) => each.name === name);
  return { chosen: game?.name ?? null, files: [], showsAll: Boolean(name) && !game?.is_common };
}

/** @param {GameChoice} choice */
export function gameChooser(choice) {
  const game = (/** @type {Api.OfferedGame} */ { name, title, about, is_common }, value = name) => (is_common || choice.showsAll) && html`
    <label class="chip">
      <input type="radio" name="rules" value=${value} aria-label=${name} checked=${choice.chosen === value} onInput=${() => (choice.chosen = value)} />
      <span><b>${title}</b>${!is_common && html`<small>${about}</small>`}</span>
    </label>`;
  const chosen = given.games.find((each) => each.is_common && each.name === choice.chosen);
  return html`
    <fieldset id="rulebooks" class="stack tight">
      <legend class="unseen">Game</legend>
      <div class="games">
        ${given.games.map((each) => game(each))}${game(OWN, "")}
        ${!choice.showsAll && html`<button type="button" onClick=${() => (choice.showsAll = true)}>Another game…</button>`}
      </div>
      ${chosen && html`<small>${chosen.about}.</small>`}
      <input type="file" accept=".toml,.txt" aria-label="Rulebook file" hidden=${choice.chosen !== ""} ...${picks(choice)} />
    </fieldset>`;
}

/** A rulebook's name, or the text of the GM's own. @param {GameChoice} choice */
export async function chosenRules(choice) {
  const rules = choice.chosen === "" ? await (await readable(choice))[0]?.text() : choice.chosen;
  if (rules?.trim()) return rules;
  throw badInput("pick your game above, or a file that holds a rulebook.");
}
