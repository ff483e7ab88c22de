// What the chosen characters can roll: their sheet, and a field for whatever it lacks.

import { html } from "../core/html.js";
import { given } from "../core/page.js";
import { sentence } from "../core/text.js";
import { sheetView } from "../parts/bonuses.js";
import { bound, options } from "../parts/fields.js";
import { active } from "../parts/party.js";
import { chooseKind, chooseUse, form } from "./choices.js";
import { FOR_SEVERAL, rollers } from "./draft.js";
import { characterOf, table } from "./state.js";

/** @typedef {import("./draft.js").Draft} Draft */

/** @type {Draft["kind"][]} */
const KINDS = ["check", "save", "attack", "damage", "initiative", "dice"];
const MOST_SKILLS = 36;

/** @param {Api.SheetLine["kind"]} kind @param {string} what */
const bare = (kind, what) => /** @type {Api.SheetLine} */ ({ kind, what, label: table.glance.rules.abilities[what] ?? what, shown: "", formula: "" });

/** A table that plays without sheets still gets its skills as buttons. */
function commonSkills() {
  const { entries, rules } = table.glance;
  const lately = entries.flatMap(({ check }) => (check?.skill && check.origin !== "imported" && !["attack", "damage", "save"].includes(check.kind) ? [check.skill] : []));
  return [...rules.choices.skills, ...lately, ...Object.keys(rules.pairs)].filter((skill) => !rules.choices.entries.includes(skill));
}

/** One character's own sheet. Several, or one who has none, get the same lines with no bonuses. @param {string[]} names @returns {Api.SheetDocument} */
function sheetOf(names) {
  const { abilities, choices } = table.glance.rules;
  const sheets = names.flatMap((name) => table.sheets.of(name) ?? []);
  const own = names.length === 1 ? sheets[0] : undefined;
  const weapons = active(table.glance.state).flatMap((each) => Object.keys({ ...each.attacks, ...each.damage }));
  const theirs = sheets.flatMap(({ skills }) => skills.map(({ what }) => what));
  const skills = [...new Set([...theirs, ...commonSkills().filter((skill) => !weapons.includes(skill)).slice(0, MOST_SKILLS)])].sort();
  return {
    ...{ name: "", attacks: [], damage: [], takes: [], is_d20: false, dying_save: null, skills_do_all: !choices.saves.length },
    abilities: Object.keys(abilities).map((each) => bare("check", each)),
    saves: choices.saves.map((each) => bare("save", each)),
    ...own,
    // The form's head has these.
    ...{ level: null, ac: null, initiative: null, numbers: [], more_leans: [] },
    skills: skills.map((skill) => own?.skills.find(({ what }) => what === skill) ?? bare("check", skill)),
  };
}

/** Once the GM has named a save or an attack, a skill or an ability that can make one does so. @param {Draft} draft @param {Api.SheetLine} line */
function kindOf({ kind }, line) {
  const { choices, results, abilities } = table.glance.rules;
  const makesAttacks = !results.attack || !Object.keys(abilities).length || !choices.skills.includes(line.what);
  const fits = kind === "save" ? !choices.saves.length : kind === "attack" && makesAttacks;
  return form.isKindNamed && line.kind === "check" && fits ? kind : line.kind;
}

/** The ability that a skill goes with for all who are chosen, if they agree. A sheet's own pair comes first. @param {string[]} names @param {string} skill */
function pairing(names, skill) {
  const all = (names.length ? names : [""]).map((name) => new Map(Object.entries({ ...table.glance.rules.pairs, ...characterOf(name)?.pairs })).get(skill));
  return all[0] && new Set(all).size === 1 ? ` ${all[0]}` : "…";
}

/** @param {Draft} draft @param {Api.SheetDocument} sheet */
function byName(draft, sheet) {
  const [{ kind }, names, word] = [draft, rollers(draft), draft.what.trim().toLowerCase()];
  const abilities = Object.keys(table.glance.rules.abilities);
  const kinds = KINDS.filter((each) => each in given.forms && (names.length < 2 || FOR_SEVERAL.includes(each)));
  const name = (/** @type {Heard} */ { currentTarget }) => {
    chooseKind(/** @type {Draft["kind"]} */ (currentTarget.value));
    form.isKindNamed = true;
  };
  const hints = { check: "any skill", save: "any save", attack: "no bonus", damage: "the last attack's, or dice", initiative: "", dice: "" };
  const isPaired = abilities.length > 0 && ["check", "attack"].includes(kind) && word && !word.includes("/") && !abilities.includes(word);
  return html`
    <div class="chips" id="using">
      <select name="kind" aria-label="Kind of roll" value=${kind} onInput=${name}>${kinds.map((each) => html`<option key=${each} value=${each}>${sentence(each)}</option>`)}</select>
      ${hints[kind] && html`
        <input name="what" list="skills" placeholder=${hints[kind]} aria-label="Skill" autocomplete="off" autocapitalize="none" ...${bound(draft, "what", () => (draft.ability = ""))} />`}
      ${isPaired && !sheet.attacks.some(({ what }) => what === word) && html`
        <select name="ability" aria-label="Ability for this skill" ...${bound(draft, "ability")}>
          <option value="">with${pairing(names, word)}</option>
          ${abilities.map((each) => html`<option key=${each} value=${each}>with ${each}</option>`)}
          <option value="none">no ability</option>
        </select>`}
      <datalist id="skills">${options(sheet.skills.map(({ what }) => what))}</datalist>
    </div>`;
}

/** @param {Draft} draft */
export function uses(draft) {
  const sheet = sheetOf(rollers(draft));
  const press = (/** @type {Api.SheetLine} */ line) => chooseUse(kindOf(draft, line), line.what);
  const isPicked = (/** @type {Api.SheetLine} */ line) => kindOf(draft, line) === draft.kind && line.what === draft.what.trim().toLowerCase();
  const isShown = draft.kind !== "initiative" || rollers(draft).length < 2;
  return html`<div id="uses" class="dense">${isShown && sheetView(sheet, { press, isPicked })}</div>${byName(draft, sheet)}`;
}
