// The dialog in which a player adds and ends their character's effects.

import { html } from "../core/html.js";
import { attempt, newTask } from "../core/tasks.js";
import { commas } from "../core/terms.js";
import { sentence } from "../core/text.js";
import { refusal, runTerms } from "../parts/actions.js";
import { openDialog } from "../parts/dialogs.js";
import { bound, ticks } from "../parts/fields.js";

/** @typedef {import("./state.js").Seat} Seat */

const newEffect = () => ({ name: "", on: "", mod: "", with: "", boost: "", floor: "", reroll: "", advantage: false, disadvantage: false, once: false, temporary: false });

/** @param {Seat} seat @param {string} who */
function ownEffect(seat, who) {
  const [form, takes] = [newEffect(), seat.sheets.of(who)?.takes ?? []];
  /** @param {"name" | "on" | "mod" | "with" | "boost" | "floor"} key @param {string} label @param {string} placeholder */
  const text = (key, label, placeholder) => html`
    <label class="field"><span>${label}</span><input name=${key} required=${key === "name"} placeholder=${placeholder} autocomplete="off" autocapitalize="none" ...${bound(form, key)} /></label>`;
  /** @param {"advantage" | "disadvantage" | "once" | "temporary"} key @param {string} label */
  const flag = (key, label) => html`<label class="flag"><input type="checkbox" ...${ticks(form, key)} />${label}</label>`;
  const hasDice = takes.includes("bonus dice");
  const isD20 = seat.sheets.of(who)?.is_d20;
  const [number] = seat.sheets.of(who)?.numbers ?? [];
  openDialog({
    heading: `An effect on ${who}`,
    body: () => html`
      ${text("name", "Name", "aura of protection")}
      ${text("on", "Which rolls it reaches", "all but damage, or like: save, stealth")}
      <div class="pair">
        ${text("mod", "It adds", hasDice ? "3, or 1d4" : "1")}
        ${text("boost", "I may add after a roll", hasDice ? "d8" : "1")}
        ${number && text("with", "It sets a number", `${number.name}=${Math.max(number.value - 1, 1)}`)}
        ${isD20 && text("floor", "The d20 is at least", "10")}
        <label class="field">
          <span>I may reroll</span>
          <select ...${bound(form, "reroll")}><option value="">never</option>${isD20 && html`<option value="natural = 1">a natural 1</option>`}<option value="always">any roll</option></select>
        </label>
      </div>
      <div class="stack tight">
        ${takes.includes("advantage") && flag("advantage", "It gives advantage")}
        ${takes.includes("disadvantage") && flag("disadvantage", "It gives disadvantage")}
        ${flag("once", "It ends when it is used")}
        ${flag("temporary", "It ends with the fight, the scene or the session")}
      </div>`,
    submit: "Add the effect",
    work: () => {
      const { on, mod, boost, floor, reroll } = form;
      const least = floor.trim() ? Number(floor) || -1 : null;
      return runTerms("effect add", { ...form, who, on: commas(on), mod: commas(mod), with: commas(form.with), boost: boost.trim() || null, floor: least, reroll: reroll || null });
    },
  });
}

/** @param {Seat} seat @param {string} who */
export function openEffects(seat, who) {
  const task = newTask();
  const body = () => {
    const held = seat.glance.state.characters[who]?.effects ?? [];
    const all = { ...seat.glance.rules.effects, ...Object.fromEntries(held.map(({ name, text }) => [name, text])) };
    // Each keeps its place when it is added or ended, so that nothing moves under the thumb.
    const item = (/** @type {string} */ name) => {
      const isOn = held.some((each) => each.name === name);
      const verb = isOn ? "End" : "Add";
      const press = () => attempt(task, () => runTerms(isOn ? "effect end" : "effect add", { who, name }));
      return html`
        <li key=${name} class=${isOn ? "effect on" : "effect"}>
          <div><b>${sentence(name)}</b><small>${all[name]}</small></div>
          <button type="button" class=${isOn ? "primary" : undefined} aria-label="${verb} ${name}" onClick=${press}>${verb}</button>
        </li>`;
    };
    const listed = Object.keys(seat.glance.rules.effects);
    const names = [...Object.keys(all).filter((name) => !listed.includes(name)), ...listed];
    return html`<ul class="rows">${names.map(item)}</ul>${refusal(task)}`;
  };
  openDialog({
    heading: `${who}'s effects`,
    lead: "An effect goes into each roll that it reaches, until it ends. The GM sees each change.",
    body,
    buttons: () => html`<button type="button" onClick=${() => ownEffect(seat, who)}>Another effect</button>`,
  });
}
