// The part of the composer that picks the kind of roll, who rolls, and with what.

import { $, $$, fillList, h, options } from "../core/dom.js";
import { commas, rowTerms } from "../core/terms.js";
import { active, party } from "../parts/party.js";
import { chip, offerPeople, readTerms, ticked } from "./fields.js";
import { fillRows, readRows, rollerRow, skillField } from "./rollers.js";

const form = $("#composer");
const { other, what, ability, party: whole } = form.elements;
const list = $("#rollers");
const ABILITIES = $$("option", ability).map((option) => option.value).filter((value) => value && value !== "none");
const MOST_CHIPS = 12;
/** @type {Api.BriefState} */
let state;
/** @type {Api.RulesDocument} */
let rules;
/** The skills of the latest rolls. @type {string[]} */
let lately;

export const kind = () => form.elements.kind.value;
const hasMembers = () => ["group", "contest", "initiative"].includes(kind());
const mayBeTheParty = () => ["check", "save"].includes(kind());
/** Whether several roll dice of their own, each in a row. */
export const hasRows = () => hasMembers() || whole.checked;
export const hasOwnDc = () => kind() === "save" && Object.hasOwn(rules.choices.save_dcs, what.value.trim().toLowerCase());
const usesTheSheet = () => !["dice", "initiative"].includes(kind());
const several = () => hasRows() || kind() === "team";
const present = () => party(state).filter((each) => !each.absent).map((each) => each.name);
export const rollers = () => (whole.checked ? present() : [...ticked($("#cast")), ...commas(other.value)]);

/** Whether the GM is in a field for real dice, and may be typing without a look at the screen. */
export const isTyping = () => Boolean($('[data-faces]:focus', form));

/** @param {Api.Glance} glance */
export function learn(glance) {
  ({ state, rules } = glance);
  // A table that plays without sheets still gets its skills as buttons.
  lately = glance.entries.flatMap(({ check }) => (check?.skill && check.origin !== "imported" ? [check.skill] : []));
  const cast = [...party(state), ...active(state).filter((each) => each.npc).reverse()].map((each) => each.name);
  options($("#characters"), cast);
  options($("#skills"), skillsOf(active(state)));
  options($("#tasks"), [...new Set(state.locks.flatMap((lock) => lock.task || []))].reverse());
  offerPeople(form, cast.slice(0, Math.max(party(state).length, 2 * MOST_CHIPS)));
  fillList($("#cast"), atHand(glance.entries), (name) => chip("who", name));
}

/**
 * The party and two of the GM's characters. Where there are more than fit, whoever is chosen or rolled lately.
 * @param {Api.ScreenLine[]} entries
 */
function atHand(entries) {
  const wanted = [...ticked($("#cast")), ...entries.map(({ check }) => check?.character ?? "")];
  /** @param {Api.CharacterDocument[]} characters @param {number} most */
  const best = (characters, most) => {
    const names = characters.map((each) => each.name);
    const kept = [...new Set([...wanted.filter((name) => names.includes(name)), ...names])].slice(0, most);
    return names.filter((name) => kept.includes(name));
  };
  return [...best(party(state), MOST_CHIPS), ...best(active(state).filter((each) => each.npc).reverse(), 2)];
}

/** @param {Api.CharacterDocument[]} characters */
function skillsOf(characters) {
  const all = [...characters.flatMap((each) => Object.keys(each.skills)), ...lately, ...rules.choices.skills, ...Object.keys(rules.pairs)];
  return [...new Set(all)].filter((skill) => !rules.choices.entries.includes(skill));
}

function uses() {
  const { saves, skills: named } = rules.choices;
  if (kind() === "save" && saves.length) return saves;
  const chosen = active(state).filter((each) => rollers().includes(each.name));
  const skills = skillsOf([...chosen, ...party(state)]);
  // Where an attack has results of its own, it is made with a weapon, and not with one of the rulebook's skills.
  const fitting = kind() === "attack" && rules.results.attack && ABILITIES.length ? skills.filter((skill) => !named.includes(skill)) : skills;
  // A tap never turns a choice off, so an attack that adds nothing is a choice of its own.
  return [...(kind() === "attack" ? [""] : []), ...fitting.slice(0, 2 * MOST_CHIPS).sort(), ...ABILITIES];
}

/** The ability that a skill goes with for all who are chosen, if they agree. A sheet's own pair comes first. @param {string} skill */
function pairing(skill) {
  /** @param {string} name */
  const own = (name) => state.characters[name]?.pairs;
  const all = (rollers().length ? rollers() : [""]).map((name) => new Map(Object.entries({ ...rules.pairs, ...own(name) })).get(skill));
  return all[0] && new Set(all).size === 1 ? ` ${all[0]}` : "…";
}

/** @param {HTMLInputElement | HTMLSelectElement} input @param {string} value */
export function pick(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Bring the form in line with itself, after `changed` was changed. @param {HTMLInputElement} [changed] */
export function arrange(changed) {
  const boxes = $$('[name="who"]', form);
  if (changed === whole) tick([]);
  if ([other, ...boxes].includes(changed) || !mayBeTheParty()) whole.checked = false;
  $("#whole").hidden = !mayBeTheParty() || present().length < 2;
  if (changed?.name === "kind" && ["group", "team", "initiative"].includes(kind()) && rollers().length < 2) tick(present());
  // What was chosen for another kind of roll is seldom a save, nor the other way round.
  const isASave = rules.choices.saves.includes(what.value);
  if (changed?.name === "kind" && rules.choices.saves.length && !ABILITIES.includes(what.value) && isASave !== (kind() === "save")) what.value = "";
  if (!several() && rollers().length > 1) {
    const kept = [other, ...boxes].includes(changed) ? changed : boxes.find((box) => box.checked);
    for (const box of boxes) box.checked = box === kept;
    if (kept !== other) other.value = "";
  }
  if (changed === what) ability.value = "";
  fillList($("#uses"), uses(), (use) => h("button.pick", { type: "button", value: use, onclick: () => pick(what, use) }, use || "no bonus"));
  for (const [picks, input] of [["#uses", what], ["#dcs", form.elements.dc]]) {
    for (const each of $$(`${picks} button`)) each.setAttribute("aria-pressed", each.value === input.value.trim());
  }
  const word = what.value.trim().toLowerCase();
  ability.hidden = !ABILITIES.length || kind() === "save" || !word || word.includes("/") || ABILITIES.includes(word);
  ability.options[0].textContent = `with${pairing(word)}`;
  $("#using").hidden = !usesTheSheet();
  list.hidden = !hasRows() || !rollers().length;
  list.classList.toggle("worked", kind() === "contest" || whole.checked);
  const fields = hasMembers() && usesTheSheet() ? ["skill", "mod", "dice"] : ["mod", "dice"];
  list.classList.toggle("brief", fields.length < 3);
  fillList(list, hasRows() ? rollers().map((name) => ({ name, fields })) : [], ({ name }) => rollerRow(name, fields));
}

/** @param {string[]} names */
function tick(names) {
  for (const box of $$('[name="who"]', form)) box.checked = names.includes(box.value);
  other.value = names.filter((name) => !ticked($("#cast")).includes(name)).join(", ");
}

/** @param {string} name */
export function choose(name) {
  form.elements.kind.value = "check";
  whole.checked = false;
  tick([name]);
  pick(other, other.value);
}

/** After a roll, who rolls and the skill stay lit. Another ability for the skill was meant for that roll alone. */
export function moveOn() {
  ability.value = "";
  what.value = what.value.split("/").at(-1);
  fillRows(list, []);
}

/** All that is chosen here, for `restore`. */
export const choice = () => ({ kind: kind(), whole: whole.checked, who: rollers(), what: what.value, ability: ability.value, rows: readRows(list) });

/** @param {ReturnType<typeof choice>} saved */
export function restore(saved) {
  [form.elements.kind.value, what.value, ability.value] = [saved.kind, saved.what, saved.ability];
  whole.checked = saved.whole;
  tick(saved.whole ? [] : saved.who);
  arrange();
  fillRows(list, saved.rows);
}

const use = () => [!ability.hidden && ability.value, what.value.trim()].filter(Boolean).join("/");

/** The rollers' rows, each with the skill or ability to `use`. @returns {import("./rollers.js").Row[]} */
export const rows = () => readRows(list).map((row) => ({ ...row, use: row.skill || use() }));

/** The whole form, in the words of the command. @returns {import("./fields.js").Typed} */
export function terms() {
  const { target, ...typed } = readTerms(form);
  const who = rollers().join(",");
  if (kind() === "dice") return { ...typed, who, dc: target };
  if (kind() === "attack" && !use()) return { ...typed, who };
  if (!hasRows()) return { ...typed, who, what: use() };
  const { mod, dice } = rowTerms(rows());
  const aimed = { ...typed, mod: [...(typed.mod ?? []), ...mod], dice };
  if (whole.checked) return { ...aimed, who, what: use() };
  return { ...aimed, members: rows().map((row) => (usesTheSheet() ? `${row.name}:${row.use}` : row.name)) };
}

/** @param {import("./fields.js").Typed} body @returns {import("./fields.js").Typed & Api.AskOdds} */
export const asCall = (body) => ({ who: "", what: "", ...body, kind: kind() === "team" ? "check" : kind() });

/**
 * What puts the right word in the place of a misspelled name or skill, if the form holds that word.
 * @param {string} wrong @param {string} right
 */
export function respell(wrong, right) {
  /** @param {HTMLInputElement} input */
  const parts = (input) => input.value.split(/([,/])/);
  /** @param {string} part */
  const isWrong = (part) => part.trim() === wrong;
  const inputs = [other, what, ...$$('[data-field="skill"]', list)].filter((input) => parts(input).some(isWrong));
  const mend = () => {
    const typed = readRows(list).map((row) => (row.name === wrong ? { ...row, name: right } : row));
    if (inputs.includes(other)) {
      tick(rollers().map((name) => (name === wrong ? right : name)));
      arrange();
      fillRows(list, typed);
    }
    for (const input of inputs) pick(input, parts(input).map((part) => (isWrong(part) ? right : part)).join(""));
  };
  return inputs.length > 0 && mend;
}

/** Each ability that this roller's skill could go with. @param {string} character */
export function abilityChoices(character) {
  const row = rows().find(({ name }) => name.toLowerCase() === character.toLowerCase());
  /** @param {string} value */
  const answer = (value) => (row?.skill ? pick(skillField(list, row.name), `${value}/${row.skill}`) : pick(ability, value));
  return [...ability.options].slice(1).map(({ value, text }) => ({ text, choose: () => answer(value) }));
}

/** What must still be chosen before anything can be rolled. */
export function missing() {
  const { members, dice, what: used } = terms();
  if (!rollers().length) return "Choose who rolls.";
  if (hasRows() && dice.length && dice.length < rollers().length) return "Type everyone's real dice, or nobody's.";
  return used === "" || members?.some((/** @type {string} */ member) => member.endsWith(":")) ? "Choose a skill or an ability." : null;
}
