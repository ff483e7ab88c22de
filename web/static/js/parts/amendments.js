// The dialog in which a roll's terms are mended.

import { html } from "../core/html.js";
import { given } from "../core/page.js";
import { commas } from "../core/terms.js";
import { ask } from "./commands.js";
import { bound } from "./fields.js";
import { summary } from "./rolls.js";

/** @typedef {{key: number, text: string, isGiven: boolean}} ModifierRow */

/** The last row is always blank, for one more. @param {ModifierRow[]} rows */
function modifierList(rows) {
  const fields = rows.map((row, place) => {
    const isLast = place === rows.length - 1;
    const grow = () => isLast && rows.push({ key: row.key + 1, text: "", isGiven: false });
    return html`
      <li key=${row.key} class="row">
        <input class="grow" name=${isLast ? "mod" : undefined} aria-label=${isLast ? "Another modifier" : `Modifier ${place + 1}`}
          placeholder=${isLast ? "add one, like rope=2 or bless=1d4" : undefined} autocomplete="off" autocapitalize="none" ...${bound(row, "text", grow)} />
        ${!isLast && html`<button type="button" class="small quiet" aria-label="Remove ${row.text}" onClick=${() => rows.splice(place, 1)}>Remove</button>`}
      </li>`;
  });
  return html`
    <fieldset class="stack tight" data-term="mod">
      <legend>Modifiers</legend>
      <ul id="modifiers" class="stack tight">${fields}</ul>
      <small>These were given with the roll. What the sheet added stays.</small>
    </fieldset>`;
}

/** @param {Api.RollDocument} check */
export function askToAmend(check) {
  const before = check.given_mods;
  const rows = [...before, ""].map((text, key) => ({ key, text, isGiven: Boolean(text) }));
  // Plain dice can have a total to reach even in a game with no DCs.
  const hasReach = check.kind === "dice" && !given.forms.amend.fields.some(({ name }) => name === "dc");
  const own = { reach: "" };
  const reach = () => html`<label class="field"><span>Total to reach</span><input name="reach" type="number" placeholder="optional" ...${bound(own, "reach")} /></label>`;
  ask("amend", {
    heading: "Amend a roll",
    submit: "Amend",
    about: summary(check),
    given: { id: check.id },
    without: ["mod", "replace_mods", ...(["attack", "damage"].includes(check.kind) ? [] : ["target"]), ...(check.effects.length ? [] : ["without"])],
    // The task is filled in, so that clearing it can mean "no task".
    filled: { task: check.task ?? "" },
    around: ([why, ...others]) => [why, hasReach && reach(), modifierList(rows), others],
    mend: ({ task = "", ...terms }) => {
      // A label that came with the roll may hold a comma.
      const mod = rows.flatMap(({ text, isGiven }) => (isGiven ? [text.trim()].filter(Boolean) : commas(text)));
      return {
        ...terms,
        ...(own.reach && { dc: Number(own.reach) }),
        ...(task !== (check.task ?? "") && { task }),
        ...(JSON.stringify(mod) !== JSON.stringify(before) && { mod, replace_mods: true }),
      };
    },
  });
}
