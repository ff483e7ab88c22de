// A sheet's numbers as a grid: abilities, saves, skills and attacks, each with the final bonus that the server gives it.

import { classes, html, onArrival } from "../../core/html.js";
import { sentence } from "../../core/text.js";
import { bound, options } from "../fields.js";
import { entryOf, isFocused, rowsOf, textOf } from "./draft.js";

/** @typedef {import("./draft.js").Row} Row */
/** @typedef {import("./draft.js").Editing} Editing */

const takesFocus = onArrival((element) => element.focus());

/**
 * A field that shows what is stored until it is typed in.
 * @template {string} Key
 * @param {{[key in Key]?: unknown}} edits @param {Key} key @param {string | number | null} stored @param {() => void} [changed] @returns {Attributes}
 */
export const edited = (edits, key, stored, changed) => ({ ...bound(edits, key, changed), value: String(edits[key] ?? stored ?? "") });

/** @param {Editing} editing @param {(fault: Api.SheetFault) => boolean} isHere */
export const faults = ({ preview }, isHere) => preview.faults.filter(isHere).map(({ message }) => html`<small class="fault">${sentence(message)}</small>`);

/** @param {Editing} editing @param {string} name @param {Api.SheetLine | null | undefined} line */
const bonus = ({ isStale }, name, line) => html`<output aria-live="off" data-bonus=${name}>${line && (isStale ? "?" : line.shown)}</output>`;

/** The fewest letters that tell the ranks apart. @param {string[]} ranks @returns {string[]} */
function initials(ranks, length = 1) {
  const short = ranks.map((rank) => sentence([...rank].slice(0, length).join("")));
  return new Set(short).size === ranks.length || length > 8 ? short : initials(ranks, length + 1);
}

/** @param {Editing} editing */
function abilities(editing) {
  const { draft, sheet, cast, preview } = editing;
  const tiles = Object.keys(cast.abilities).map((name) => {
    const focus = () => html`
      <button type="button" class="pick" aria-label="Focus on ${name}" aria-pressed=${isFocused(draft, sheet, name)}
        onClick=${() => draft.focus.set(name, !isFocused(draft, sheet, name))}>focus</button>`;
    return html`
      <li key=${name}>
        <label><span>${name}</span><input type="number" placeholder=${String(preview.layout.unset_ability)} ...${edited(draft.abilities, name, textOf(sheet.abilities, name))} /></label>
        ${bonus(editing, name, preview.sheet.abilities.find((line) => line.what === name))}
        ${cast.sheet.includes("focus") && focus()}
      </li>`;
  });
  return tiles.length > 0 && html`
    <fieldset>
      <legend>Ability ${preview.layout.abilities_are}</legend>
      <ul class="scores">${tiles}</ul>
      ${faults(editing, ({ term }) => term === "ability")}
    </fieldset>`;
}

/** A tap for each rank, or a field for a number. @param {Editing} editing @param {Row} row @param {string} label */
function rating({ draft, sheet, cast, preview: { layout } }, row, label) {
  const [{ edits }, { value }, { ranks }] = [row, entryOf(row, cast), layout];
  // A monster's attacks are printed as numbers.
  const startsTyped = value ? !ranks.includes(value) : row.term === "attack" && (draft.flags.npc ?? sheet.npc);
  const isTyped = !ranks.length || (edits.isTyped ?? startsTyped);
  const swap = () => Object.assign(edits, { isTyped: !isTyped }, (!isTyped || !ranks.includes(value)) && value && { value: "" });
  const typed = () => html`
    <input aria-label="Number for ${label}" placeholder=${layout.whole_bonus ? "whole bonus" : undefined} autocomplete="off" autocapitalize="none"
      ...${edited(edits, "value", row.stored.value, () => (edits.isTyped = true))} ...${edits.isTyped && takesFocus} />`;
  const taps = () => initials(ranks).map((short, place) => html`
    <button key=${short} type="button" class="pick" aria-label="${label}: ${ranks[place]}" title=${ranks[place]} aria-pressed=${value === ranks[place]}
      onClick=${() => (edits.value = value === ranks[place] ? "" : ranks[place])}>${short}</button>`);
  return html`
    <span class="rating">
      ${isTyped ? typed() : taps()}
      ${ranks.length > 0 && html`
        <button key="swap" type="button" class="pick swap" aria-label="${label}: ${isTyped ? "pick a rank" : "type a number"}"
          title=${isTyped ? "Pick a rank" : "Type a number"} onClick=${swap}>${isTyped ? "↺" : "#"}</button>`}
    </span>`;
}

/** @param {Editing} editing @param {Row} row @param {string} label @param {boolean} [isNeeded] */
function abilityChoice({ cast, preview }, row, label, isNeeded) {
  const [{ name, value, ability }, names] = [entryOf(row, cast), Object.keys(cast.abilities)];
  // A sheet holds an ability only along with a value.
  if (preview.layout.skill_needs_value && !value && row.term === "skill" && row.stored.name) return html`<span class="ability">${ability}</span>`;
  return names.length > 0 && html`
    <select class=${classes(isNeeded && "needed")} aria-label="Ability for ${label}" ...${bound(row.edits, "ability")} value=${ability}>
      ${!textOf(cast.pairs, name) && html`<option value="">ability</option>`}${options(names)}
    </select>`;
}

/** @param {Editing} editing @param {Row} row */
function line(editing, row) {
  const { cast, preview: { sheet, layout } } = editing;
  const [{ name, value, damage }, { stored, edits, term }] = [entryOf(row, cast), row];
  const [label, isAttack] = [name || `the new ${term}`, term === "attack"];
  const rolled = [...sheet.skills, ...sheet.attacks, ...sheet.saves, sheet.initiative].find((each) => each?.entry === name);
  const isWhole = layout.whole_bonus && value !== "" && !layout.ranks.includes(value);
  const title = stored.name
    ? html`<span class="entry">${name}</span>`
    : html`<input class="entry" aria-label=${isAttack ? "New attack" : "New skill"} placeholder=${isAttack ? "+ an attack or a spell" : "+ another skill"}
        list=${isAttack ? undefined : "known-skills"} autocomplete="off" autocapitalize="none" ...${bound(edits, "name")} />`;
  const remove = () => Object.assign(edits, { value: "", damage: "", ability: stored.ability }, !stored.name && { name: "" });
  const dealt = () => html`
    <span class="dealt">
      <input aria-label="Damage of ${label}" placeholder="damage, like 1d8+4 piercing" autocomplete="off" autocapitalize="none" ...${edited(edits, "damage", stored.damage)} />
      <button type="button" class="small quiet" aria-label="Remove ${label}" disabled=${Boolean(stored.name && !value && !damage)} onClick=${remove}>Remove</button>
    </span>`;
  return html`
    <li key=${row.key} class=${classes((value || damage) && "rated", !name && "blank")}>
      ${title}
      ${name && !isWhole && !cast.choices.entries.includes(name) && abilityChoice(editing, row, label, rolled?.needs_ability)}
      ${name && html`<span class="final">${rating(editing, row, label)}${bonus(editing, name, rolled)}</span>`}
      ${name && isAttack && dealt()}
      ${faults(editing, ({ entry }) => entry === name)}
    </li>`;
}

/** @param {Editing} editing */
export function grid(editing) {
  const { draft, sheet, cast, preview: { layout } } = editing;
  const [{ saves, skills, attacks }, short] = [rowsOf(draft, sheet, cast), initials(cast.ranks)];
  const key = cast.ranks.map((rank, place) => html`<span><b>${short[place]}</b> ${rank}</span>`);
  /** @param {string} part @param {string} legend @param {Row[]} rows @param {View} [help] */
  const section = (part, legend, rows, help) => rows.length > 0 && html`
    <fieldset data-part=${part}><legend>${legend}</legend><ul class="entries">${rows.map((row) => line(editing, row))}</ul>${help}</fieldset>`;
  const weapons = section("attacks", "Attacks and damage", attacks, cast.choices.saves.length > 0 && html`<small>A spell needs only its damage, with any save: 8d6 fire ${cast.choices.saves[1] ?? cast.choices.saves[0]} 15.</small>`);
  // Attacks are often all that a GM types for a monster.
  const isMonster = draft.flags.npc ?? sheet.npc;
  return html`
    ${isMonster && weapons}
    ${abilities(editing)}
    ${key.length > 0 && html`<p class="key soft">${key}<span><b>#</b> type ${layout.whole_bonus ? "the whole bonus" : "a number"}</span></p>`}
    ${section("saves", cast.choices.entries.includes("initiative") ? "Saves and initiative" : "Saves", saves)}
    ${section("skills", cast.ranks.length ? "Skills" : `Skills, as ${layout.skills_are}`, skills)}
    ${!isMonster && weapons}
    <datalist id="known-skills">${options(Object.keys(cast.pairs).filter((name) => ![...saves, ...skills].some((row) => row.stored.name === name)))}</datalist>`;
}
