// The dialog in which a sheet is edited, by the GM or from a seat.

import { badInput, isAnswered, post } from "../../core/api.js";
import { coalesced } from "../../core/coalesced.js";
import { html, redraw } from "../../core/html.js";
import { loadStyles } from "../../core/styles.js";
import { sentence } from "../../core/text.js";
import { complain, run } from "../actions.js";
import { openDialog } from "../dialogs.js";
import { ticks } from "../fields.js";
import { BLANK, changes, entryOf, newDraft, textOf } from "./draft.js";
import { filePicker } from "./files.js";
import { edited, faults, grid } from "./grid.js";

/** @typedef {import("./draft.js").Editing} Editing */

const RETRY = 3000;
const styles = loadStyles("sheet-editor");

/** What only the GM sets. @param {Editing} editing */
function roleFields({ draft: { flags }, sheet }) {
  const isNpc = flags.npc ?? sheet.npc;
  return html`
    <div class="roles">
      <label class="flag">
        <input type="checkbox" name="npc" ...${ticks(flags, "npc")} checked=${isNpc} />
        <span>GM's character<small>The players don't see the sheet. They learn the name at its first roll that isn't secret.</small></span>
      </label>
      ${isNpc && sheet.unseen && html`
        <label class="flag" id="met">
          <input type="checkbox" name="met" ...${ticks(flags, "met")} />
          <span>The players have met them<small>The players learn the name now.</small></span>
        </label>`}
    </div>`;
}

/** @param {Editing} editing @param {boolean} fromSeat */
function heading(editing, fromSeat) {
  const { draft: { fields, flags, numbers }, sheet, cast } = editing;
  const areMonsters = sheet === BLANK && flags.npc && !fields.player;
  // The focus starts on no field of a stored sheet, since a phone's keyboard would cover the grid.
  return html`
    <div class="identity" tabindex="-1" autofocus=${sheet !== BLANK}>
      ${!fromSeat && html`
        <label class="field wide"><span>Name</span><input name="name" autocomplete="off" required autofocus=${sheet === BLANK} ...${edited(fields, "name", sheet.name)} /></label>
        ${areMonsters
          ? html`<label key="count" class="field wide"><span>How many</span><input name="count" type="number" min="1" placeholder="1" ...${edited(fields, "count", "")} /></label>`
          : html`<label key="player" class="field wide"><span>Player</span><input name="player" autocomplete="off" placeholder="optional" ...${edited(fields, "player", sheet.player)} /></label>`}`}
      ${cast.sheet.includes("level") && html`
        <label class="field"><span>Level</span><input name="level" type="number" inputmode="numeric" placeholder="1" ...${edited(fields, "level", sheet.level === 1 ? "" : sheet.level)} /></label>`}
      ${cast.armour && html`<label class="field"><span>${cast.armour}</span><input name="ac" type="number" inputmode="numeric" ...${edited(fields, "ac", sheet.ac)} /></label>`}
      ${cast.numbers.map(({ name, least, most, default: usual }) => html`
        <label key=${name} class="field">
          <span>${sentence(name.replaceAll("_", " "))}</span>
          <input name="number-${name}" type="number" inputmode=${least < 0 ? undefined : "numeric"} min=${least} max=${most} placeholder=${usual} ...${edited(numbers, name, textOf(sheet.numbers, name))} />
        </label>`)}
    </div>
    ${faults(editing, ({ term }) => ["level", "ac", "number"].includes(term))}
    ${!fromSeat && roleFields(editing)}`;
}

/** @param {Editing} editing */
async function save(editing) {
  const { draft, sheet, cast, preview } = editing;
  const bare = draft.added.map((row) => entryOf(row, cast)).find(({ name, value, damage }) => name && !value && !damage);
  if (bare && preview.layout.skill_needs_value) throw badInput(`${bare.name} has no rank or number.`, "give it one, or clear its name");
  const [name, terms, count] = [(draft.fields.name ?? sheet.name).trim(), changes(editing), Number(draft.fields.count)];
  if (sheet === BLANK) await run("character add", { ...terms, name, ...(terms.npc && !terms.player && count > 1 && { count }) });
  else if (name !== sheet.name || Object.keys(terms).length) await run("character set", { ...terms, name: sheet.name, ...(name !== sheet.name && { rename: name }) });
}

/**
 * Gives a function that keeps the bonuses up with the draft and with the stored sheet. It asks only when either has changed.
 * @param {() => Editing} current @param {(found: Partial<Editing>) => void} take
 */
function previews(current, take) {
  let shown = "";
  const question = () => ({ ...changes(current()), name: current().sheet.name });
  const update = coalesced(async () => {
    try {
      take({ preview: await post("character preview", question()), isStale: false });
    } catch (error) {
      take({ isStale: true });
      const again = () => {
        shown = "";
        redraw();
      };
      if (!isAnswered(error)) setTimeout(again, RETRY);
    }
    redraw();
  });
  return () => {
    const { sheet, cast } = current();
    const state = JSON.stringify([question(), sheet, cast.switches, cast.pairs]);
    if (state !== shown) update();
    shown = state;
  };
}

/**
 * @param {{cast: Api.Characters}} rules They may follow the log while the dialog is open.
 * @param {import("./draft.js").Sheet} opened With none, a character is added.
 * @param {{fromSeat?: boolean, npc?: boolean}} options `npc` begins a new one as the GM's.
 */
export async function editSheet(rules, opened = BLANK, { fromSeat = false, npc = false } = {}) {
  const [first] = await Promise.all([post("character preview", { name: opened.name }).catch(complain), styles]);
  if (!first) return;
  const state = { draft: newDraft(), preview: first, isStale: false };
  if (npc) state.draft.flags.npc = true;
  const stored = () => (opened !== BLANK && Object.values(rules.cast.characters).find(({ name }) => name === opened.name)) || opened;
  const current = () => ({ ...state, cast: rules.cast, sheet: stored() });
  const keepUp = previews(current, (found) => Object.assign(state, found));
  const body = () => {
    keepUp();
    return html`${heading(current(), fromSeat)}${grid(current())}`;
  };
  const show = () =>
    openDialog({
      id: "sheet",
      heading: opened === BLANK ? (npc ? "New monsters" : "A new character") : `${opened.name}'s sheet`,
      body,
      submit: "Save",
      buttons: () => filePicker("From a file…", { character: opened.name, back: show }),
      work: () => save(current()),
    });
  show();
}
