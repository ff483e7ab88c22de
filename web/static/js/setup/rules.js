// The rulebook, the house rules and the campaign's name.

import { address } from "../core/api.js";
import { html } from "../core/html.js";
import { button, complain, run } from "../parts/actions.js";
import { ask, opener } from "../parts/commands.js";
import { options } from "../parts/fields.js";
import { chosenRules, gameChooser, newGameChoice } from "../parts/rulebooks.js";
import { tell } from "../parts/toasts.js";

/** @typedef {import("./state.js").Setup} Setup */

/** On a closed list an arrow key is a choice, and the log would get a house rule for each value passed. @param {Heard} event */
function openOnArrow(event) {
  if (!(event instanceof KeyboardEvent && event.key.startsWith("Arrow") && event.currentTarget.showPicker)) return;
  event.preventDefault();
  event.currentTarget.showPicker();
}

/** @param {Setup} state @param {Api.HouseRule} rule */
function houseRule(state, { name, label, meaning, values }) {
  const choose = async (/** @type {Heard} */ { currentTarget: { value } }) => {
    state.chosen.set(name, value);
    try {
      const { told, notices } = await run("rules set", { switches: [`${name}=${value}`] });
      if (told.length && !notices.length) tell(`${label}: ${value}, from the next roll on.`);
      await state.refresh();
    } catch (error) {
      complain(error);
    }
    if (state.chosen.get(name) === value) state.chosen.delete(name);
  };
  return html`
    <li key=${name}>
      <label class="switch">
        <span>${label}<small>${meaning}</small></span>
        <select data-switch=${name} value=${state.chosen.get(name) ?? state.cast.switches[name]} onKeyDown=${openOnArrow} onInput=${choose}>${options(values)}</select>
      </label>
    </li>`;
}

/** @param {Setup} state */
function loadAnother(state) {
  const game = newGameChoice(state.cast.rulebook);
  ask("rules load", {
    heading: "Load a rulebook",
    submit: "Load",
    without: ["rules"],
    around: (fields) => [gameChooser(game), fields],
    mend: async (terms) => ({ ...terms, rules: await chosenRules(game) }),
  });
}

/** @param {Setup} state */
export function newerRulebook({ cast: { newer } }) {
  const update = async () => {
    const { notices } = await run("rules load", { rules: newer ?? "" });
    if (!notices.length) tell(`This campaign now has the newer ${newer} rulebook.`);
  };
  return newer && html`
    <section class="card" id="newer">
      <div class="spread"><h2>There is a newer ${newer} rulebook</h2>${button("primary", "Update the rulebook", update)}</div>
      <p>It follows the game's rules more closely. With it, players roll from their own sheets, without waiting for your call, unless you turn that off under House rules.</p>
      <p class="soft">Your sheets and house rules stay, and so do the results of earlier rolls.</p>
    </section>`;
}

/** @param {Setup} state */
export function rules(state) {
  const { cast, game } = state;
  const pairs = Object.entries(cast.pairs).map(([skill, ability]) => `${skill}\u00a0${ability}`).join(" · ");
  const pair = () => ask("rules pair", { heading: "Pair a skill", submit: "Pair" });
  // The server draws the name into the header and the title.
  const rename = () => ask("rename", { heading: "Rename the campaign", submit: "Rename", filled: { name: game.campaign }, done: () => location.reload() });
  return html`
    <section class="card" id="rules">
      <div class="spread"><h2>House rules</h2><span class="tag">${cast.rulebook} rulebook</span></div>
      <p class="soft">A change counts from the next check on, and the log shows it.</p>
      <ul class="rows">
        <li class="spread">
          <span class="grow">Rulebook<small>${cast.about}</small></span>
          <span class="row">
            <a class="button small" download="" href=${address("rules/export")}>Download the rulebook</a>
            ${opener("small", "Load another", () => loadAnother(state), "load")}
          </span>
        </li>
        ${game.house_rules.map((rule) => houseRule(state, rule))}
        ${Object.keys(cast.abilities).length > 0 && html`
          <li class="spread"><span class="grow">Skills and their abilities<small id="pairs">${pairs}</small></span>${opener("small", "Pair a skill", pair, "pair")}</li>`}
        <li class="spread"><span class="grow">The campaign's name<small>${game.campaign}</small></span>${opener("small", "Rename", rename, "rename")}</li>
      </ul>
    </section>`;
}
