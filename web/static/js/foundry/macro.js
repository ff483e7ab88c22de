// The script macro with which a GM on a hosted Foundry saves the one file that an import needs.

import { html } from "../core/html.js";
import { copyButton } from "../parts/actions.js";
import { SETTINGS } from "./world.js";

/**
 * @typedef {string | null | undefined} Id
 * @typedef {{toObject(): {author?: Id, whisper: Id[], rolls: unknown[], flags: object, content?: string}}} Message
 * @typedef {object} Foundry The globals that the macro uses.
 * @property {(data: string, type: string, name: string) => void} save
 * @property {{notifications: {warn(text: string): void}}} ui
 * @property {{
 *   user: {isGM: boolean}, world: {id: string}, messages: {contents: Message[]},
 *   users: {contents: {id: Id, name: string, role: number, isGM: boolean}[]}, actors: {contents: {id: Id, type: string}[]},
 *   settings: {storage: {get(scope: "world"): {getSetting(key: string): {value: unknown} | undefined} | undefined}}
 * }} game
 */

/** It runs in Foundry, as its own text, so it can use nothing else of this file. @param {Foundry} globals @param {typeof SETTINGS} wanted */
function saveChatForLetitroll({ game, ui, save }, wanted) {
  if (!game.user.isGM) return ui.notifications.warn("Only a GM can save the chat for letitroll.");
  const accounts = [...game.users.contents];
  const isGM = (/** @type {unknown} */ id) => accounts.some((user) => user.isGM && user.id === id);
  // A whisper is kept only if it is a GM's or to one, and may hold dice.
  const messages = [...game.messages.contents]
    .map((message) => message.toObject())
    .filter(({ author, whisper, rolls, flags, content }) => {
      const drawsDice = /class="[^"]*(dice|inline)-roll/.test(content ?? "");
      const mayHoldDice = rolls.length > 0 || drawsDice || ["midi-qol", "monks-tokenbar"].some((module) => module in flags);
      return !whisper.length || (mayHoldDice && [author, ...whisper].some(isGM));
    });
  // Only the settings that are listed at the end are saved. They decide what the players saw.
  const settings = Object.entries(wanted).map(([key, fields]) => {
    const value = game.settings.storage.get("world")?.getSetting(key)?.value;
    return { key, value: fields ? Object.fromEntries(fields.map((field) => [field, Object(value)[field]])) : value };
  });
  const users = accounts.map(({ id, name, role }) => ({ _id: id, name, role }));
  const actors = [...game.actors.contents].map(({ id, type }) => ({ _id: id, type }));
  save(JSON.stringify({ messages, users, actors, settings }), "application/json", `${game.world.id}.json`);
}

// Up to v12, saveDataToFile is a global.
const GLOBALS = "{ game, ui, save: foundry.utils.saveDataToFile ?? saveDataToFile }";
const MACRO = `(${saveChatForLetitroll})(${GLOBALS}, ${JSON.stringify(SETTINGS, null, 2)});`;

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
