// The part of the composer that picks the kind of roll, who rolls, and with what.

import { $, $$, h, options, redraw } from "../core/dom.js";
import { chip, commas, diceField, faces, offerPeople, ticked } from "../core/forms.js";
import { active, party } from "../parts/party.js";

const form = $("#composer");
const { other, what, ability } = form.elements;
const ABILITIES = $$("option", ability).map((option) => option.value).filter((value) => value && value !== "none");
const MOST_CHIPS = 12;
const FEWEST_SKILLS = 6;
let state, rules, lately;

export const kind = () => form.elements.kind.value;
export const everyoneRolls = () => ["group", "contest"].includes(kind());
const several = () => everyoneRolls() || kind() === "team";
export const rollers = () => [...ticked($("#who")), ...commas(other.value)];

export function learn(glance) {
  ({ state, rules } = glance);
  // A table that plays without sheets still gets its skills as buttons.
  lately = glance.entries.filter(({ check }) => check?.skill && check.origin !== "imported").map(({ check }) => check.skill);
  const cast = [...party(state), ...active(state).filter((each) => each.npc).reverse()].map((each) => each.name);
  options($("#characters"), cast);
  options($("#skills"), skillsOf(active(state)));
  options($("#tasks"), [...new Set(state.locks.map((lock) => lock.task).filter(Boolean))].reverse());
  offerPeople(form, cast.slice(0, Math.max(party(state).length, 2 * MOST_CHIPS)));
  redraw($("#cast"), atHand(glance.entries), (name) => chip("checkbox", "who", name));
}

/** The party and two of the GM's characters. Where there are more than fit, whoever is chosen or rolled lately. */
function atHand(entries) {
  const wanted = [...ticked($("#who")), ...entries.map(({ check }) => check?.character)];
  const best = (characters, most) => {
    const names = characters.map((each) => each.name);
    const kept = [...new Set([...wanted.filter((name) => names.includes(name)), ...names])].slice(0, most);
    return names.filter((name) => kept.includes(name));
  };
  return [...best(party(state), MOST_CHIPS), ...best(active(state).filter((each) => each.npc).reverse(), 2)];
}

function skillsOf(characters) {
  return [...new Set([...characters.flatMap((each) => Object.keys(each.skills)), ...lately, ...Object.keys(rules.pairs)])];
}

function uses() {
  const chosen = active(state).filter((each) => rollers().includes(each.name));
  if (kind() === "save" && ABILITIES.length) return [...ABILITIES, ...Object.keys(rules.saves)];
  const own = chosen.length === 1 ? Object.keys(chosen[0].skills).length : 0;
  const skills = skillsOf([...chosen, ...party(state)]).slice(0, Math.min(Math.max(own, FEWEST_SKILLS), 2 * MOST_CHIPS));
  return [...skills.sort(), ...ABILITIES];
}

function rollerRow(name) {
  return h(
    "li",
    { "data-name": name },
    h("b", name),
    h("input", { list: "skills", placeholder: "own skill", "aria-label": `${name}'s skill`, autocapitalize: "none" }),
    diceField(name),
  );
}

export function pick(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Bring the form in line with itself, after `changed` was changed. */
export function arrange(changed) {
  const boxes = $$('[name="who"]', form);
  if (changed?.name === "kind" && ["group", "team"].includes(kind()) && rollers().length < 2) {
    for (const box of boxes) box.checked = party(state).some((each) => each.name === box.value && !each.absent);
  }
  if (!several() && rollers().length > 1) {
    const kept = [other, ...boxes].includes(changed) ? changed : boxes.find((box) => box.checked);
    for (const box of boxes) box.checked = box === kept;
    if (kept !== other) other.value = "";
  }
  if (changed === what) ability.value = "";
  redraw($("#uses"), uses(), (use) => h("button.pick", { type: "button", value: use, onclick: () => pick(what, what.value === use ? "" : use) }, use));
  for (const [list, input] of [["#uses", what], ["#dcs", form.elements.dc]]) {
    for (const each of $$(`${list} button`)) each.setAttribute("aria-pressed", each.value === input.value.trim());
  }
  const word = what.value.trim().toLowerCase();
  ability.hidden = !ABILITIES.length || kind() === "save" || !word || word.includes("/") || ABILITIES.includes(word);
  ability.options[0].textContent = Object.hasOwn(rules.pairs, word) ? `with ${rules.pairs[word]}` : "with…";
  $("#using").hidden = kind() === "dice";
  $("#rollers").hidden = !everyoneRolls() || !rollers().length;
  redraw($("#rollers"), everyoneRolls() ? rollers() : [], rollerRow);
}

export function choose(name) {
  form.elements.kind.value = "check";
  for (const box of $$('[name="who"]', form)) box.checked = box.value === name;
  pick(other, ticked($("#who")).length ? "" : name);
}

export function clearRows() {
  for (const input of $$("#rollers input")) input.value = "";
}

/** Who rolls what, in the words of the command. */
export function chosen() {
  const use = [!ability.hidden && ability.value, what.value.trim()].filter(Boolean).join("/");
  if (kind() === "dice" || (kind() === "attack" && !use)) return { who: rollers().join(",") };
  if (!everyoneRolls()) return { who: rollers().join(","), what: use };
  const rows = $$("#rollers li").map((row) => [row.dataset.name, ...$$("input", row).map((input) => input.value.trim())]);
  return {
    members: rows.map(([name, own]) => `${name}:${own || use}`),
    dice: rows.map(([, , typed]) => faces(typed)).filter(Boolean),
  };
}

/** One button for each ability that the chosen skill could go with. */
export const abilityButtons = () =>
  ability.hidden ? [] : [...ability.options].slice(1).map(({ value, text }) => h("button.small", { type: "button", onclick: () => pick(ability, value) }, text));

/** What must still be chosen before anything can be rolled. */
export function missing() {
  const { members, dice, what: use } = chosen();
  if (!rollers().length) return "Choose who rolls.";
  if (dice?.length && dice.length < members.length) return "Type everyone's real dice, or nobody's.";
  return use === "" || members?.some((member) => member.endsWith(":")) ? "Choose a skill or an ability." : null;
}
