// The dialog in which a character's sheet is edited.

import { html, onArrival } from "../core/html.js";
import { given } from "../core/page.js";
import { run } from "../parts/actions.js";
import { openDialog } from "../parts/dialogs.js";
import { bound, options, ticks, ticksInList } from "../parts/fields.js";
import { BLANK, changes, draftOf, newRow, pairsOf } from "./draft.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("./draft.js").Sheet} Sheet */
/** @typedef {{cast: Api.Characters, game: Api.GameDocument}} Rules */

const takesFocus = onArrival((element) => element.focus());

/** @param {Draft} draft @param {Rules} rules */
function abilityFields(draft, { cast, game }) {
  const abilities = Object.keys(cast.abilities);
  const score = (/** @type {string} */ name) => html`
    <label class="field"><span>${name}</span><input type="number" data-ability=${name} placeholder=${String(game.sheet.unset_ability)} ...${bound(draft.abilities, name)} /></label>`;
  const focus = (/** @type {string} */ name) => html`
    <label class="chip"><input type="checkbox" name="focus" aria-label="Focus on ${name}" ...${ticksInList(draft, "focus", name)} /><span>${name}</span></label>`;
  return html`
    ${abilities.length > 0 && html`<fieldset><legend>Ability ${game.sheet.abilities_are}</legend><div class="abilities">${abilities.map(score)}</div></fieldset>`}
    ${cast.sheet.includes("focus") && html`<fieldset><legend>Focus</legend><div class="abilities">${abilities.map(focus)}</div></fieldset>`}`;
}

/** @param {Draft} draft @param {Map<string, string>} pairs @param {Rules} rules */
function skillFields({ rows }, pairs, { cast, game }) {
  const [abilities, { ranks, choices }] = [Object.keys(cast.abilities), cast];
  const offered = [...choices.skills, ...choices.entries];
  const unlisted = offered.filter((skill) => !rows.some((row) => row.name.trim().toLowerCase() === skill));
  const add = (/** @type {string} */ skill) => rows.splice(-1, 0, { ...newRow(rows.length, pairs, skill), isPicked: true });
  const fields = rows.map((row) => {
    const named = () => {
      row.ability = pairs.get(row.name.trim().toLowerCase()) ?? row.ability;
      if (row === rows.at(-1)) rows.push(newRow(rows.length, pairs));
    };
    return html`
      <li key=${row.key}>
        <input aria-label="Skill" placeholder="skill" list="skills" autocomplete="off" autocapitalize="none" ...${bound(row, "name", named)} />
        <input aria-label="Value" placeholder=${ranks.length ? "rank or bonus" : "number"} list="ranks" autocomplete="off" autocapitalize="none"
          required=${game.sheet.skill_needs_value && Boolean(row.name.trim())} ...${bound(row, "value")} ...${row.isPicked && takesFocus} />
        <select aria-label="Goes with" hidden=${!abilities.length} ...${bound(row, "ability")}><option value="">with…</option>${options(abilities)}</select>
      </li>`;
  });
  const help = [
    game.sheet.reminder && `${game.sheet.reminder}.`,
    ranks.length > 0 && `The ranks are ${ranks.join(", ")}.`,
    abilities.length > 0 && "The ability that a skill goes with here changes nobody else's rolls.",
    "Clear a skill's name to take it off the sheet.",
  ];
  return html`
    <fieldset class="stack tight">
      <legend>Skills${choices.entries.length > 0 && " and saves"}${!ranks.length && `, as ${game.sheet.skills_are}`}</legend>
      <ul id="skill-rows" class="stack tight">${fields}</ul>
      <div class="chips" id="unlisted">
        ${unlisted.map((skill) => html`<button key=${skill} type="button" class="pick" aria-label="Add ${skill}" onClick=${() => add(skill)}>+ ${skill}</button>`)}
      </div>
      <small>${help.filter(Boolean).join(" ")}</small>
      <datalist id="ranks">${options(ranks)}</datalist>
      <datalist id="skills">${options([...new Set([...offered, ...Object.keys(cast.pairs)])])}</datalist>
    </fieldset>`;
}

/** @param {Draft} draft @param {Sheet} before @param {Rules} rules */
function sheetFields(draft, before, rules) {
  const declared = (/** @type {string} */ name) => given.forms["character add"].fields.find((each) => each.name === name);
  return html`
    <div class="pair">
      <label class="field"><span>Name</span><input name="name" autocomplete="off" required ...${bound(draft, "name")} /></label>
      <label class="field"><span>Player</span><input name="player" autocomplete="off" placeholder="optional" ...${bound(draft, "player")} /></label>
    </div>
    ${abilityFields(draft, rules)}
    ${rules.cast.sheet.includes("level") && html`
      <label class="field"><span>Level</span><input name="level" type="number" placeholder="1" title=${declared("level")?.help} ...${bound(draft, "level")} /></label>`}
    ${skillFields(draft, pairsOf(rules.cast, before), rules)}
    <label class="flag">
      <input type="checkbox" name="npc" ...${ticks(draft, "npc")} />
      <span>${declared("npc")?.label}<small>A sheet that players don't see. A new one is secret until their first open roll.</small></span>
    </label>
    ${draft.npc && before.unseen && html`
      <label class="flag" id="met">
        <input type="checkbox" name="met" ...${ticks(draft, "met")} />
        <span>The players have met them<small>They appear in the players' log now.</small></span>
      </label>`}`;
}

/** @param {Rules} rules They follow the log while the dialog is open. @param {Sheet} before */
export function editSheet(rules, before = BLANK) {
  const [opened, draft] = [draftOf(before, rules.cast), draftOf(before, rules.cast)];
  const work = async () => {
    const name = draft.name.trim();
    if (before === BLANK) return run("character add", { name, ...changes(opened, draft, BLANK) });
    const terms = { ...changes(opened, draft, rules.cast.characters[before.name] ?? before), ...(name !== before.name && { rename: name }) };
    if (Object.keys(terms).length) await run("character set", { name: before.name, ...terms });
  };
  openDialog({ id: "sheet", heading: "Character sheet", body: () => sheetFields(draft, before, rules), submit: "Save", work });
}
