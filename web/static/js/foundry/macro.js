// The script macro with which a GM on a hosted Foundry saves the one file that an import needs.

import { html } from "../core/html.js";
import { copyButton } from "../parts/actions.js";
import { SETTINGS } from "./world.js";

/**
 * @typedef {{id: string, toObject(): {author?: string, whisper: string[], rolls: unknown[], flags: object}}} Message
 * @typedef {(data: string, type: string, name: string) => void} Saver
 * @typedef {object} Foundry The globals that the macro uses.
 * @property {{utils: {saveDataToFile?: Saver}}} foundry
 * @property {Saver} saveDataToFile Up to v12.
 * @property {{notifications: {warn(text: string): void}}} ui
 * @property {{
 *   user: {isGM: boolean}, world: {id: string}, messages: {contents: Message[]},
 *   users: {contents: {id: string, name: string, role: number, isGM: boolean}[]}, actors: {contents: {id: string, type: string}[]},
 *   settings: {storage: {get(scope: "world"): {getSetting(key: string): {value: unknown} | undefined}}}
 * }} game
 */

/** It runs in Foundry, as its own text, so it can use nothing else of this file. @param {Foundry} globals @param {typeof SETTINGS} wanted */
function saveChatForLetitroll(globals, wanted) {
  const { game, foundry, ui } = globals;
  if (!game.user.isGM) return ui.notifications.warn("Only a GM can save the chat for letitroll.");
  const gms = game.users.contents.filter((user) => user.isGM).map((user) => user.id);
  // A whisper is kept only if it is a GM's or to one, and may hold dice.
  const messages = game.messages.contents
    .map((message) => message.toObject())
    .filter(({ author = "", whisper, rolls, flags }) => {
      const mayHoldDice = rolls.length > 0 || ["midi-qol", "monks-tokenbar"].some((module) => module in flags);
      return !whisper.length || (mayHoldDice && [author, ...whisper].some((id) => gms.includes(id)));
    });
  // Only the settings that are listed at the end are saved. They decide what the players saw.
  const settings = Object.entries(wanted).map(([key, fields]) => {
    const value = game.settings.storage.get("world").getSetting(key)?.value;
    return { key, value: fields ? Object.fromEntries(fields.map((field) => [field, Object(value)[field]])) : value };
  });
  const users = game.users.contents.map(({ id, name, role }) => ({ _id: id, name, role }));
  const actors = game.actors.contents.map(({ id, type }) => ({ _id: id, type }));
  const save = foundry.utils.saveDataToFile ?? globals.saveDataToFile;
  save(JSON.stringify({ messages, users, actors, settings }), "application/json", `${game.world.id}.json`);
}

const MACRO = `(${saveChatForLetitroll})(globalThis, ${JSON.stringify(SETTINGS, null, 2)});`;

export const macroView = () => html`
  <details>
    <summary>A macro for Foundry on The Forge or another host</summary>
    <div class="stack tight">
      <p>Copy the macro. In Foundry, as the GM, click an empty slot of the hotbar, set the type to Script, paste, and press Execute Macro.</p>
      <p>Then pick the file that it saves, under File above.</p>
      <small>The macro sends nothing anywhere. Its file holds no password, and no whisper between players.</small>
      <div>${copyButton("Copy the macro", MACRO)}</div>
    </div>
  </details>`;
