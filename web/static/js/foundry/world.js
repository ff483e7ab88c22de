// What is sent of a Foundry world's folder: its chat, its users, each actor's type, and a few settings.

import { badInput } from "../core/api.js";
import { readable } from "../parts/fields.js";

/** The settings that decide what the players saw, each with the fields that are wanted of it, if not all. */
export const SETTINGS = {
  "dnd5e.attackRollVisibility": null,
  "dnd5e.challengeVisibility": null,
  "pf2e.metagame_tokenSetsNameVisibility": null,
  "sf2e.metagame_tokenSetsNameVisibility": null,
  "midi-qol.ConfigSettings": ["hideRollDetails", "autoCheckHit"],
};
const OF_THE_CHAT = /^[^/]+\/(data\/)?((chat|messages|users)\.db|((messages|users)\/)?(CURRENT|MANIFEST-\d+|\d+\.(ldb|log|sst)))$/;

/** @typedef {{_id: string, type?: string, key?: string, value?: unknown, $$deleted?: boolean}} Stored */

/** From LevelDB, or else from the older file with a document on each line. @param {import("../parts/fields.js").Picked} folder @param {string} store @returns {Promise<Stored[]>} */
async function documents(folder, store) {
  const named = (/** @type {string} */ rest) => readable(folder, (each) => new RegExp(`^[^/]+/(data/)?${store}${rest}$`).test(each.webkitRelativePath));
  const [tables, [lines]] = [await named("/\\d+\\.(ldb|log|sst)"), await named("\\.db")];
  try {
    const { storedIn } = await import("./leveldb.js");
    const texts = tables.length ? await storedIn(tables, `!${store}!`) : ((await lines?.text())?.split("\n") ?? []);
    const latest = new Map(texts.filter((text) => text.trim()).map((text) => JSON.parse(text)).map((each) => [each._id, each]));
    return [...latest.values()].filter((each) => !each.$$deleted);
  } catch {
    throw badInput(`the world's ${store} can't be read.`, "close Foundry and pick the folder again, or use the macro");
  }
}

/** @param {Stored} setting @returns {Stored[]} */
function wanted({ _id, key, value }) {
  return Object.entries(SETTINGS).flatMap(([name, fields]) => {
    if (name !== key) return [];
    const whole = fields && typeof value === "string" ? JSON.parse(value) : value;
    return [{ _id, key, value: fields ? Object.fromEntries(fields.map((field) => [field, Object(whole)[field]])) : value }];
  });
}

/** Modules keep passwords among a world's settings, so the rest of those never leaves this computer. @param {import("../parts/fields.js").Picked} folder */
export async function filesOfTheWorld(folder) {
  const chat = await readable(folder, (each) => OF_THE_CHAT.test(each.webkitRelativePath));
  if (!chat.length) return chat;
  const excerpts = {
    settings: (await documents(folder, "settings")).flatMap(wanted),
    actors: (await documents(folder, "actors")).map(({ _id, type }) => ({ _id, type })),
  };
  // The server looks for them beside the chat, whether the world's folder was picked or its data folder.
  const [data] = chat[0].webkitRelativePath.match(/^[^/]+\/(data\/)?/) ?? [];
  const asFile = (/** @type {[string, Stored[]]} */ [store, kept]) => {
    const file = new File(kept.map((each) => `${JSON.stringify(each)}\n`), `${store}.db`, { lastModified: 0 });
    return Object.defineProperty(file, "webkitRelativePath", { value: `${data}${store}.db` });
  };
  return [...chat, ...Object.entries(excerpts).filter(([, kept]) => kept.length).map(asFile)];
}
