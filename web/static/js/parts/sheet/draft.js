// A sheet as it is being edited. A draft holds only what was touched, so an edit that is made elsewhere meanwhile shows, and is kept.

/** @typedef {Pick<Api.CharacterDocument, "name" | "player" | "npc" | "unseen" | "abilities" | "skills" | "attacks" | "damage" | "ac" | "numbers" | "pairs" | "focus" | "level">} Sheet */
/** @typedef {"skill" | "attack"} Term */
/** @typedef {{name: string, value: string, ability: string, damage: string}} Entry */

/**
 * One line of the grid.
 * @typedef {object} Row
 * @property {string} key
 * @property {Term} term
 * @property {Entry} stored Without a name, the row is a new one.
 * @property {Partial<Entry> & {isTyped?: boolean}} edits `isTyped` if it takes a number in place of a rank.
 */

/** @typedef {ReturnType<typeof newDraft>} Draft */

/**
 * @typedef {object} Editing
 * @property {Draft} draft
 * @property {Sheet} sheet As it is stored now.
 * @property {Api.Characters} cast
 * @property {Api.SheetPreview} preview
 * @property {boolean} isStale The preview of the latest edit could not be read.
 */

/** @type {Sheet} */
export const BLANK = { name: "", player: null, npc: false, unseen: true, abilities: {}, skills: {}, attacks: {}, damage: {}, ac: null, numbers: {}, pairs: {}, focus: [], level: 1 };

export const newDraft = () => ({
  fields: /** @type {Partial<Record<"name" | "player" | "level" | "ac" | "count", string>>} */ ({}),
  flags: /** @type {{npc?: boolean, met?: boolean}} */ ({}),
  abilities: /** @type {Record<string, string>} */ (Object.create(null)),
  numbers: /** @type {Record<string, string>} */ (Object.create(null)),
  focus: /** @type {Map<string, boolean>} */ (new Map()),
  /** By the name of their entry. */
  edits: /** @type {Map<string, Row["edits"]>} */ (new Map()),
  added: /** @type {Row[]} */ ([]),
});

/** @param {Record<string, string | number>} entries @param {string} name */
export const textOf = (entries, name) => (Object.hasOwn(entries, name) ? String(entries[name]) : "");

/** @param {Row} row */
const nameOf = (row) => (row.edits.name ?? row.stored.name).trim().replace(/\s+/g, " ").toLowerCase();

/** What a row shows. A new skill goes with the ability that the campaign gives it. @param {Row} row @param {Api.Characters} cast @returns {Entry} */
export function entryOf(row, cast) {
  const [name, { value, ability, damage }] = [nameOf(row), { ...row.stored, ...row.edits }];
  return { name, value: value.trim(), damage: damage.trim(), ability: row.edits.ability ?? (ability || textOf(cast.pairs, name)) };
}

/** The grid's rows, in the rulebook's order. The skills and the attacks each end in a blank one. @param {Draft} draft @param {Sheet} sheet @param {Api.Characters} cast */
export function rowsOf(draft, sheet, cast) {
  /** @param {Term} term @returns {(name: string) => Row} */
  const listed = (term) => (name) => {
    const edits = draft.edits.get(name) ?? {};
    draft.edits.set(name, edits);
    const value = textOf(sheet.attacks, name) || textOf(sheet.skills, name);
    return { key: name, term, edits, stored: { name, value, ability: textOf(sheet.pairs, name) || textOf(cast.pairs, name), damage: textOf(sheet.damage, name) } };
  };
  const added = (/** @type {Term} */ term) => {
    const own = () => draft.added.filter((row) => row.term === term);
    if (own().every(nameOf)) draft.added.push({ key: `/${draft.added.length}`, term, edits: {}, stored: { name: "", value: "", ability: "", damage: "" } });
    return own();
  };
  const attacks = [...new Set([...Object.keys(sheet.attacks), ...Object.keys(sheet.damage)])];
  const saves = cast.choices.entries.filter((name) => !attacks.includes(name));
  const skills = [...new Set([...cast.choices.skills, ...Object.keys(sheet.skills)])].filter((name) => !attacks.includes(name) && !saves.includes(name));
  return {
    saves: saves.map(listed("skill")),
    skills: [...skills.map(listed("skill")), ...added("skill")],
    attacks: [...attacks.map(listed("attack")), ...added("attack")],
  };
}

/** @param {Row} row @param {Api.Characters} cast @param {Api.SheetLayout} layout @returns {[Term | "damage" | "drop", string][]} */
function rowChanges(row, cast, layout) {
  const [{ stored, term }, { name, value, ability, damage }] = [row, entryOf(row, cast)];
  if (!name) return [];
  const isPaired = ability !== (stored.ability || textOf(cast.pairs, name));
  // A row that was given only a name or an ability is meant to be on the sheet, if 0 adds nothing there.
  const rating = value || (!layout.skill_needs_value && !stored.value && !damage && (isPaired || !stored.name) ? "0" : "");
  // Dropping an attack takes its damage along.
  const [isDropped, losesDamage] = [stored.value && !rating, stored.damage && !damage];
  /** @type {[Term | "damage" | "drop", unknown][]} */
  const terms = [
    ["drop", isDropped ? name : losesDamage && `${name} damage`],
    [term, rating && (rating !== stored.value || isPaired) && `${isPaired ? `${ability || "none"}/` : ""}${name}=${rating}`],
    ["damage", damage && (damage !== stored.damage || isDropped) && `${name}=${damage}`],
  ];
  return terms.flatMap(([key, setting]) => (setting ? [[key, String(setting)]] : []));
}

/** @param {Draft} draft @param {Sheet} sheet @param {string} ability */
export const isFocused = (draft, sheet, ability) => draft.focus.get(ability) ?? sheet.focus.includes(ability);

/** What differs from the sheet as it is now, but for its name. @param {Editing} editing @returns {Partial<Api.SetCharacter>} */
export function changes({ draft, sheet, cast, preview }) {
  const { player = sheet.player ?? "", level = sheet.level, ac = sheet.ac ?? "" } = draft.fields;
  const { npc = sheet.npc, met = false } = draft.flags;
  const settings = Object.values(rowsOf(draft, sheet, cast)).flat().flatMap((row) => rowChanges(row, cast, preview.layout));
  const under = (/** @type {string} */ term) => settings.filter(([key]) => key === term).map(([, setting]) => setting);
  const [abilities, numbers] = /** @type {const} */ (["abilities", "numbers"]).map((part) => Object.entries(draft[part]).filter(([name, value]) => value !== textOf(sheet[part], name)));
  const focus = [...new Set([...sheet.focus, ...draft.focus.keys()])].filter((ability) => isFocused(draft, sheet, ability));
  const terms = {
    player: player.trim() !== (sheet.player ?? "") && player.trim(),
    level: Number(level || 1) !== sheet.level && Number(level || 1),
    ac: ac !== "" && Number(ac) !== sheet.ac && Number(ac),
    focus: focus.join() !== sheet.focus.join() && (focus.length ? focus : ["none"]),
    npc: npc && !sheet.npc,
    pc: sheet.npc && !npc,
    met: met && npc,
    ability: abilities.filter(([, value]) => value !== "").map((pair) => pair.join("=")),
    number: numbers.filter(([, value]) => value !== "").map((pair) => pair.join("=")),
    skill: under("skill"),
    attack: under("attack"),
    damage: under("damage"),
    drop: [...[...abilities, ...numbers].filter(([, value]) => value === "").map(([name]) => name), ...(ac === "" && sheet.ac !== null ? ["ac"] : []), ...under("drop")],
  };
  return Object.fromEntries(Object.entries(terms).filter(([, value]) => value !== false && !(Array.isArray(value) && !value.length)));
}
