// A jsonl export as its header and lines, with each event's stored text exactly as it stands.

import { FromLaterRelease, Unusable } from "./faults.js";

const FORMAT = 2;
const LONGEST_HEADER = 2 ** 16;
const HASH = /^[0-9a-f]{64}$/i;

/** @param {string} text */
export const startsLikeALog = (text) => /^\s*\{\s*"letitroll"\s*:/.test(text);
/** Chromium's own `text()` would take UTF-16 too, and its stream would not. @param {Blob} file */
export const textOf = async (file) => new TextDecoder().decode(await file.arrayBuffer());
/** @param {Blob} file */
export const openingOf = (file) => textOf(file.slice(0, LONGEST_HEADER));

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** Only the file's opening is read, so a wrong file of any size is turned away at once. @param {Blob} file @returns {Promise<Format.Parsed>} */
export async function headerOf(file) {
  const header = parsed((await openingOf(file)).trimStart().split("\n", 1)[0]) ?? {};
  /** @param {number} value */
  const isCount = (value) => Number.isInteger(value) && value >= 1;
  const hasNewView = typeof header.view === "string" && !["gm", "players"].includes(header.view);
  if (isCount(header.letitroll) && (header.letitroll > FORMAT || hasNewView)) throw new FromLaterRelease();
  if (!(isCount(header.letitroll) && isCount(header.events) && header.view && /^[0-9a-f]{16}$/.test(header.campaign))) {
    throw new Unusable("This file doesn't start like a letitroll log in UTF-8. Ask your GM for the players' log, whose name ends in .jsonl.");
  }
  return header;
}

/** The lines that are not blank, as many at a time as the browser reads. @param {Blob} file */
export async function* linesOf(file) {
  const reader = file.stream().pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      const lines = read.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      yield lines.filter((line) => line.trim());
    }
    if (rest.trim()) yield [rest];
  } finally {
    await reader.cancel();
  }
}

/** @param {string} text @param {number} start */
function endOfString(text, start) {
  let at = start + 1;
  while (text[at] !== '"') at += text[at] === "\\" ? 2 : 1;
  return at;
}

/** The text of each member of a valid JSON object. A hash is of that text, which parsing would lose. @param {string} text */
function membersOf(text) {
  const members = new Map();
  let [depth, start, colon] = [0, text.indexOf("{") + 1, 0];
  for (let at = start; at < text.length; at++) {
    const mark = text[at];
    if (mark === '"') at = endOfString(text, at);
    else if (mark === "{" || mark === "[") depth++;
    else if (depth && (mark === "}" || mark === "]")) depth--;
    else if (!depth && mark === ":") colon = at;
    else if (!depth && (mark === "," || mark === "}")) {
      members.set(JSON.parse(text.slice(start, colon)), text.slice(colon + 1, at).trim());
      start = at + 1;
    }
  }
  return members;
}

/** Nothing if the line is cut off or garbled. @param {string} text */
export function readLine(text) {
  const { position, audience, link, withheld, event, words } = parsed(text) ?? {};
  /** @param {unknown} value */
  const isHash = (value) => typeof value === "string" && HASH.test(value);
  if (!(Number.isInteger(position) && [0, 1].includes(audience) && isHash(link) && (event || isHash(withheld)))) return null;
  const members = event ? membersOf(text) : null;
  const [storedText, wordsText] = [members?.get("event"), members?.get("words")];
  return { position, audience, link: link.toLowerCase(), withheld: event ? null : withheld.toLowerCase(), event, words, storedText, wordsText };
}
