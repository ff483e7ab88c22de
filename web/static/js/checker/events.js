// What this checker knows of the log's format, and an event of any version in today's shape.

import { FromLaterRelease } from "./faults.js";

const REVISION = 3;
/** @param {string} text */
const names = (text) => new Set(text.trim().split(/\s+/));

export const TAGS = names(`
  campaign.created campaign.created/2 campaign.renamed rules.loaded rules.set skill.paired session.started session.titled
  session.ended scene.entered situation.changed command.undone words.erased character.added character.renamed
  character.recast character.retired sheet.set point.earned points.granted point.spent point.returned deal.struck
  deal.undone debt.collected debt.returned ask.tried ask.deal ask.dismissed import.skipped note.added check.called
  check.dc_hidden check.sheet_veiled check.keys_sealed check.rolled check.rerolled check.boosted check.rewarded check.dealt
  check.collected check.restored check.amended check.voided check.revealed group.judged contest.settled lock.set
  lock.overridden lock.released roll.imported roll.dice_hidden roll.superseded session.undone point.taken_back
  character.merged character.split roll.retold import.keyed import.spreadsheet import.speakers ask.again effect.added
  effect.ended fight.started fight.joined fight.turn fight.down fight.ended fight.resumed appeal.raised appeal.ruled
  appeal.reopened chat.imported chat.retold roll.outcome_shown import.choices session.summary star.set`);

/** A new field in one of these could change which dice a word gives. One anywhere else can be passed over. */
export const FIELDS = {
  call: names(`
    revision kind who team helpers group members ability skill also combine threat task task_key how scene scene_key dc
    dc_name hide_dc hide_later_dc scheme sheet veiled mods advantage disadvantage approach technical knowledge trained_only
    solo each binary repeatable pressure risky take auto natural_20 partial step locking passive floor by_result
    own targets effects without attack critical least sheet_numbers numbers rerolls`),
  effect: names("name on mods advantage disadvantage floor boost reroll once temporary numbers"),
  scheme: names("dice advantage disadvantage no_dice adds results better worse reroll types score score_name numbers stacks no_dice_if boost counts_rerolls"),
  reroll: names("name cost choose keep better when repeats"),
  roll: names("dice bonus die total outcome result origin origins turned score"),
  witness: names("word key position"),
};

/** @param {Format.Parsed | undefined} part @param {Set<string>} fields */
function ensureKnown(part, fields) {
  if (part?.constructor === Object && !Object.keys(part).every((field) => fields.has(field))) throw new FromLaterRelease();
}

/** @param {[string, number, number?, string?, ...unknown[]]} stored @returns {Format.Modifier} */
function modifier([label, value, sides = 0, formula = "", ...more]) {
  if (more.length) throw new FromLaterRelease();
  return { label, value, sides, formula };
}

/** @param {Format.Parsed} stored */
function effect(stored) {
  ensureKnown(stored, FIELDS.effect);
  return { ...stored, mods: (stored.mods ?? []).map(modifier) };
}

/** Format 1 has a count and a size in place of a scheme. @param {Format.Parsed} stored */
function todaysCall({ count = 1, sides = 20, ...call }) {
  ensureKnown(call, FIELDS.call);
  ensureKnown(call.scheme, FIELDS.scheme);
  ensureKnown(call.scheme?.reroll, FIELDS.reroll);
  if (call.revision > REVISION || ![undefined, null, "dice", "total"].includes(call.critical)) throw new FromLaterRelease();
  if (count !== 1 || sides !== 20) {
    call.scheme = { dice: `${count === 1 ? "" : count}d${sides}`, ...(call.kind !== "dice" && { reroll: "none" }) };
  }
  const { sheet = [], mods = [], effects = [] } = call;
  return Object.assign(call, { sheet: sheet.map(modifier), mods: mods.map(modifier), effects: effects.map(effect) });
}

/** An event and its words as one object. @param {Format.Parsed} stored @param {Format.Parsed} words @returns {Format.Event} */
export function wholeEvent(stored, words) {
  const event = { ...stored, ...words };
  if (typeof event.type !== "string") throw new TypeError("an event has a tag");
  if (!TAGS.has(event.type)) throw new FromLaterRelease();
  ensureKnown(event.roll, FIELDS.roll);
  ensureKnown(event.lost, FIELDS.roll);
  ensureKnown(event.witness, FIELDS.witness);
  if (event.call) event.call = todaysCall(event.call);
  if (event.mods) event.mods = event.mods.map(modifier);
  return /** @type {Format.Event} */ (event);
}

/** @param {Format.Event} event */
export const isSecret = (event) => event.salt != null;
/** @param {Format.Event} event */
export const isErased = (event) => event.words_hash != null && event.words_salt == null;
/** @param {Format.Event} event */
export const isThrow = (event) => event.type === "check.rolled" || event.type === "check.rerolled";
