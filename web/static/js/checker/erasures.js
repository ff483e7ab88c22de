// The words beside an event, and whether each erasure took only what it may.

import { isErased, isSecret } from "./events.js";
import { ensure } from "./faults.js";
import { wordsHash } from "./hashes.js";

/** @type {Record<string, string[]>} */
export const WORDS = {
  "character.added": ["name"],
  "character.renamed": ["name", "old"],
  "character.recast": ["player"],
  "note.added": ["text"],
  "session.summary": ["text"],
  "chat.imported": ["text"],
  "chat.retold": ["text"],
  "appeal.raised": ["text"],
  "appeal.ruled": ["text"],
  "session.started": ["title"],
  "roll.imported": ["source", "mark", "found"],
  "roll.dice_hidden": ["mark", "found"],
  "roll.retold": ["mark", "found"],
  "roll.superseded": ["where"],
  "import.skipped": ["skipped", "read"],
  "import.speakers": ["speakers"],
  "import.spreadsheet": ["continues", "columns", "mended", "dropped"],
};
const NAMINGS = ["character.added", "character.renamed", "character.recast"];
const REMARKS = ["note.added", "session.summary", "chat.imported", "chat.retold", "appeal.raised", "appeal.ruled"];
const BROUGHT = ["roll.imported", "chat.imported"];
const KEEPING = ["roll.dice_hidden", "roll.retold", "character.added"];
/** @type {Record<string, string[]>} */
export const REACH = { note: REMARKS, character: NAMINGS, player: NAMINGS, private: ["roll.imported", "roll.retold", ...NAMINGS], import: Object.keys(WORDS) };

/** @param {Format.Parsed} words @param {string[]} fields */
const holdsJust = (words, fields) => Object.keys(words).length === fields.length && fields.every((field) => field in words);

/**
 * Whether these are the words that were recorded, and hold nothing that erasing them would take from play.
 * @param {Format.Parsed} stored @param {Format.Parsed} words @param {string | undefined} wordsText
 */
export function belongTogether(stored, words, wordsText) {
  const hasWords = wordsText !== undefined;
  if (stored.type === "check.revealed") return !stored.words_hash && (!hasWords || holdsJust(words, ["copies"]));
  if (!WORDS[stored.type] || !stored.words_hash) return !(hasWords || stored.words_hash || stored.words_salt);
  const fields = ["words_salt", ...WORDS[stored.type]];
  if (!hasWords) return !fields.some((field) => field in stored);
  return stored.words_hash === wordsHash(wordsText) && holdsJust(words, fields) && Boolean(words.words_salt);
}

/** @param {Format.Log} log @param {Format.Event} erasure */
export function judgeErasure(log, erasure) {
  /** @param {unknown} holds @param {string} fault */
  const must = (holds, fault) => ensure(holds, erasure.position, `this erasure ${fault}`);
  /** @type {number[]} */
  const positions = erasure.events;
  must(positions.every((position) => position > 0 && position < erasure.position), "names no earlier event");
  const erased = positions.map((position) => log.events[position]).filter((event) => event !== undefined);
  const added = erasure.what === "private" ? log.events.filter((event) => event?.type === "character.added").filter((event) => event !== undefined) : [];
  for (const event of erased) {
    must(REACH[erasure.what].includes(event.type), `names event ${event.position}, which is not what it says it erases`);
    must(isErased(event), `names event ${event.position}, which still has its words`);
    const isSeen = !isSecret(event) || log.opened.has(event.position);
    must(isSeen !== isSecret(erasure), `names event ${event.position}, which is for another audience`);
    if (erasure.what === "private" && log.hasSecrets) {
      const own = NAMINGS.includes(event.type) ? added.filter((each) => each.character === event.character) : log.checks.get(event.check);
      const kept = own?.some((each) => each.command === erasure.command && KEEPING.includes(each.type));
      must(kept, `doesn't keep event ${event.position} for the GM`);
    }
  }
  const { undone, characters = [], sessions = [] } = /** @type {Format.Event & {characters?: number[], sessions?: number[]}} */ (erasure);
  const unnamed = erased.filter((event) => erasure.what === "private" && NAMINGS.includes(event.type)).map((event) => event.character);
  if (erasure.what !== "import") return must(characters.every((id) => unnamed.includes(id)) && !sessions.length, "takes more than words out of sight");
  const earlier = log.events.filter((event) => event !== undefined);
  const isWhole =
    earlier.every((event) => !BROUGHT.includes(event.type) || event.command !== undone || isErased(event)) &&
    erased.every((event) => !BROUGHT.includes(event.type) || event.command === undone);
  must(isWhole, "names other rolls than those of one whole import");
  const brought = broughtBy(earlier, undone, log.hasSecrets);
  const isItsOwn = characters.every((id) => brought.characters.has(id)) && sessions.every((id) => brought.sessions.has(id));
  must(isItsOwn, "takes out of sight what is not that import's alone");
}

/** @param {Format.Event} event */
function usedBy({ type, call, character, targets = [], fell = [] }) {
  if (call) return [call.who, ...(call.team ?? []), ...(call.helpers ?? []), ...(call.targets ?? [])];
  return BROUGHT.includes(type) || type === "sheet.set" ? [character, ...targets, ...fell] : targets;
}

/**
 * The characters and sessions that a command made, and that nothing since has had a use for. An open session is in use.
 * @param {Format.Event[]} events @param {number} command @param {boolean} hasSecrets
 */
function broughtBy(events, command, hasSecrets) {
  const [known, characters, sessions, rolls] = [new Set(), new Set(), new Set(), new Set()];
  let open;
  for (const event of events) {
    if (event.type === "session.started") open = event.session;
    if (event.type === "session.ended") open = null;
    if (event.type === "session.undone") open = event.reopens ? event.session - 1 : null;
    if (event.command < command) {
      if (event.type === "character.added") known.add(event.character);
    } else if (event.command === command) {
      if (event.type === "character.added" && !known.has(event.character)) characters.add(event.character);
      if (event.type === "session.started" && event.imported) sessions.add(event.session);
      if (event.type === "roll.imported") rolls.add(event.check);
    } else if (!rolls.has(event.check)) {
      // The players can't tell a new character from one whom the import added in secret.
      if (!hasSecrets && event.type === "character.added" && !known.has(event.character)) characters.add(event.character);
      for (const id of usedBy(event)) characters.delete(id);
      if (BROUGHT.includes(event.type)) sessions.delete(event.session);
    }
  }
  sessions.delete(open);
  return { characters, sessions };
}
