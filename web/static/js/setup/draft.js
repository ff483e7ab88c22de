// A sheet as it is being typed, and what of it has changed.

/** @typedef {Pick<Api.CharacterDocument, "name" | "player" | "npc" | "unseen" | "abilities" | "skills" | "pairs" | "focus" | "level">} Sheet */
/** @typedef {{key: number, name: string, value: string, ability: string, isPicked?: boolean}} SkillRow */
/** @typedef {ReturnType<typeof draftOf>} Draft */

/** @type {Sheet} */
export const BLANK = { name: "", player: null, npc: false, unseen: true, abilities: {}, skills: {}, pairs: {}, focus: [], level: 1 };

/** The ability that each skill goes with for this character. @param {Api.Characters} cast @param {Sheet} sheet */
export const pairsOf = (cast, sheet) => new Map(Object.entries({ ...cast.pairs, ...sheet.pairs }));

/** @param {number} key @param {Map<string, string>} pairs @returns {SkillRow} */
export const newRow = (key, pairs, name = "", value = "") => ({ key, name, value, ability: pairs.get(name) ?? "" });

/** Its last row is always blank. @param {Sheet} sheet @param {Api.Characters} cast */
export const draftOf = (sheet, cast) => ({
  name: sheet.name,
  player: sheet.player ?? "",
  npc: sheet.npc,
  met: false,
  level: String(sheet.level),
  focus: [...sheet.focus],
  abilities: Object.fromEntries(Object.entries(sheet.abilities).map(([name, value]) => [name, String(value)])),
  rows: [...Object.entries(sheet.skills), ["", ""]].map(([name, value], key) => newRow(key, pairsOf(cast, sheet), name, String(value))),
});

/** @param {Draft} draft */
const abilitiesOf = (draft) => new Map(Object.entries(draft.abilities).filter(([, value]) => value !== ""));

/** @param {Draft} draft */
const skillsOf = ({ rows }) =>
  new Map(rows.filter(({ name }) => name.trim()).map(({ name, value, ability }) => [name.trim().toLowerCase(), { value: value.trim() || "0", ability }]));

/** @param {Draft} opened @param {Draft} typed @param {Sheet} now */
function skillChanges(opened, typed, now) {
  const before = skillsOf(opened);
  return [...skillsOf(typed)].flatMap(([name, { value, ability }]) => {
    const was = before.get(name);
    const isPaired = ability !== (was?.ability ?? "");
    if (value === was?.value && !isPaired) return [];
    return `${isPaired ? `${ability || "none"}/` : ""}${name}=${value === was?.value ? (now.skills[name] ?? value) : value}`;
  });
}

/**
 * Only what the GM changed since the dialog opened, so that an edit made elsewhere meanwhile is kept in `now`.
 * @param {Draft} opened @param {Draft} typed @param {Sheet} now @returns {Partial<Api.SetCharacter>}
 */
export function changes(opened, typed, now) {
  /** @param {(draft: Draft) => Map<string, unknown>} of @param {object} kept */
  const gone = (of, kept) => [...of(opened).keys()].filter((name) => !of(typed).has(name) && Object.hasOwn(kept, name));
  const isToggled = (/** @type {string} */ ability) => opened.focus.includes(ability) !== typed.focus.includes(ability);
  const focus = [...now.focus.filter((ability) => !isToggled(ability)), ...typed.focus.filter(isToggled)];
  const [player, level] = [typed.player.trim(), Number(typed.level || 1)];
  const terms = {
    player: player !== opened.player && player,
    level: level !== Number(opened.level) && level,
    focus: [...opened.focus, ...typed.focus].some(isToggled) && (focus.length ? focus : ["none"]),
    npc: typed.npc && !opened.npc,
    pc: opened.npc && !typed.npc,
    met: typed.met && typed.npc,
    ability: [...abilitiesOf(typed)].filter(([name, value]) => opened.abilities[name] !== value).map((pair) => pair.join("=")),
    skill: skillChanges(opened, typed, now),
    drop: [...gone(abilitiesOf, now.abilities), ...gone(skillsOf, now.skills)],
  };
  return Object.fromEntries(Object.entries(terms).filter(([, value]) => value !== false && !(Array.isArray(value) && !value.length)));
}
