// The terms of the roll in the form: those in view, what it is aimed at, and those under a fold.

import { html } from "../core/html.js";
import { commas, keyboardFor } from "../core/terms.js";
import { bound, field, options, signKeys, ticks, ticksInList } from "../parts/fields.js";
import { active, hue, namesOf } from "../parts/party.js";
import { form } from "./choices.js";
import { dcButtons } from "./difficulties.js";
import { fieldsOf, rollers } from "./draft.js";
import { characterOf, inItsWords, isPlayers, table } from "./state.js";

/** @typedef {import("./draft.js").Draft} Draft */

const CHIPS = ["advantage", "disadvantage", "heroic", "secret", "hide_dc", "show_dc"];
const IN_VIEW = [...CHIPS, "dc", "target", "task", "mod", "dice", "formula", "for", "approach", "without"];
const MOST_PEOPLE = 24;

/** @param {Draft} draft @param {string} name */
const shown = (draft, name) => fieldsOf(draft).find((each) => each.name === name);

/** Numbers that every check uses are often set. Others, such as a critical range, go under the fold. */
const numbersInView = () => table.glance.rules.stacks || table.glance.rules.numbers.some(({ on }) => on.includes("check"));

/** @param {Draft} draft */
const folded = (draft) => fieldsOf(draft).filter(({ name }) => !IN_VIEW.includes(name) && !(name === "with" && numbersInView()));

/** @param {Draft} draft @param {string} name @param {string} example @param {string} [label] */
function textField(draft, name, example, label) {
  const declared = shown(draft, name);
  const keyboard = name === "dice" ? keyboardFor(draft.kind === "dice" ? String(draft.values.formula ?? "") : undefined) : undefined;
  return declared && html`
    <label key=${name} class="field" data-term=${name}>
      <span>${label ?? declared.label}</span>
      <input name=${name} placeholder=${example} title=${declared.help} type=${declared.kind === "number" ? "number" : undefined} list=${name === "task" ? "tasks" : undefined}
        inputmode=${keyboard} data-faces=${name === "dice" || undefined} autocomplete="off" autocapitalize="none" ...${bound(draft.values, name)} />
    </label>`;
}

/** @param {Draft} draft */
function chipRow(draft) {
  const { values } = draft;
  const fields = new Map(fieldsOf(draft).map((each) => [each.name, each]));
  const flags = CHIPS.map((name) => fields.get(name)).map((each) => each && html`
    <label key=${each.name} class="chip" title=${each.help} data-term=${each.name}><input type="checkbox" name=${each.name} ...${ticks(values, each.name)} /><span>${inItsWords(draft.kind, each.label)}</span></label>`);
  const mods = commas(String(values.mod ?? ""));
  const fitting = table.glance.rules.quick_mods.filter((mod) => fields.has("mod") && (draft.kind === "attack" || !/\battack\b/.test(mod)));
  const quick = fitting.map((mod) => {
    const [amount, ...label] = mod.split("=").reverse();
    const toggle = () => (values.mod = (mods.includes(mod) ? mods.filter((each) => each !== mod) : [...mods, mod]).join(", "));
    return html`<button key=${mod} type="button" class="pick" aria-pressed=${mods.includes(mod)} onClick=${toggle}>${[amount.replace(/^(?=\d)/, "+").replace("-", "−"), ...label].join(" ")}</button>`;
  });
  const effects = new Set((fields.has("without") ? rollers(draft) : []).flatMap((name) => namesOf(characterOf(name)?.effects ?? [])));
  const without = [...effects].map((name) => html`
    <label key="without ${name}" class="chip"><input type="checkbox" ...${ticksInList(values, "without", name)} /><span>Without ${name}</span></label>`);
  const used = folded(draft).filter(({ name }) => [values[name]].flat().some(Boolean)).map(({ label }) => label);
  return html`
    <div class="chips">
      ${flags}${quick}${without}
      <button key="more" type="button" class="pick" id="unfold" aria-expanded=${form.isUnfolded} onClick=${() => (form.isUnfolded = !form.isUnfolded)}>
        ${used.length ? `More terms: ${used.join(", ")}` : "More terms"}
      </button>
    </div>`;
}

/** @param {Draft} draft */
export function termsInView(draft) {
  const { values, kind } = draft;
  const { approaches, numbers } = table.glance.rules;
  const hasSigns = shown(draft, "dice") && keyboardFor(kind === "dice" ? String(values.formula ?? "") : undefined) === "text";
  return html`
    <div id="terms" class="stack tight">
      ${chipRow(draft)}
      <div class="fields">
        ${textField(draft, "formula", "2d6+3", "Dice")}${textField(draft, "for", "optional")}${kind === "dice" && textField(draft, "dc", "optional")}
        ${textField(draft, "task", "optional", kind === "damage" ? "For" : undefined)}
        ${shown(draft, "approach") && html`
          <label class="field" data-term="approach"><span>Approach</span><select name="approach" ...${bound(values, "approach")}><option value="">–</option>${options(approaches)}</select></label>`}
        ${textField(draft, "mod", "2, rope=1")}${numbersInView() && textField(draft, "with", `${numbers[0]?.name ?? "advantage"}=2`)}${textField(draft, "dice", "the faces")}
      </div>
      ${hasSigns && signKeys((sign) => (values.dice = `${values.dice ?? ""} ${sign}`.trim()))}
    </div>`;
}

/** The other side comes first. In a fight, those who are in it and on their feet come before the rest. @param {Draft} draft */
function targetsOf(draft) {
  const [{ state, fight }, [roller = ""]] = [table.glance, rollers(draft)];
  const rank = (/** @type {string} */ name) => 4 * Number(!fight.order.includes(name)) + 2 * Number(isPlayers(name) === isPlayers(roller)) + Number(fight.down.includes(name));
  const others = active(state).filter(({ name, absent }) => name !== roller && !absent);
  return others.sort((one, other) => rank(one.name) - rank(other.name)).slice(0, MOST_PEOPLE);
}

/** @param {Draft} draft */
function targets(draft) {
  const [{ values }, { state, rules }] = [draft, table.glance];
  const chosen = Array.isArray(values.target) ? values.target : [];
  const isAttack = draft.kind === "attack";
  const buttons = targetsOf(draft).map(({ name, ac }) => {
    const press = () => {
      values.target = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...(isAttack ? [] : chosen), name];
      if (ac !== null) delete values.dc;
    };
    return html`
      <button key=${name} type="button" class="pick dc ${hue(state, name)}" aria-label="Target ${name}" aria-pressed=${chosen.includes(name)} onClick=${press}>
        <b>${name}</b>${isAttack && rules.armour && ac !== null && html`<small>${rules.armour} ${ac}</small>`}
      </button>`;
  });
  return html`<div class="picks" id="targets" data-term="target">${buttons}</div>`;
}

/** The DC, or the target. @param {Draft} draft */
export function aim(draft) {
  const { values, kind } = draft;
  const [hasDc, hasTarget] = [kind !== "dice" && shown(draft, "dc"), shown(draft, "target")];
  const word = inItsWords(kind, "DC");
  const choose = (/** @type {string} */ dc, name = "") => Object.assign(values, { dc, dcName: name });
  const dcs = () => html`
    <div class="picks" id="dcs">
      <button type="button" class="pick dc" aria-label="No DC" aria-pressed=${!values.dc} onClick=${() => choose("")}>none</button>${dcButtons(choose, values.dc ?? "")}
    </div>`;
  return (hasDc || hasTarget) && html`
    <div id="aim" role="group" aria-label=${hasTarget ? "Target" : "Difficulty"}>
      <span class="label">${hasTarget ? "At" : word}</span>
      ${hasTarget ? targets(draft) : dcs()}
      ${hasDc && html`
        <input name="dc" data-term="dc" list=${hasTarget ? undefined : "named-dcs"} placeholder=${hasTarget ? word : "other"} aria-label=${word}
          autocomplete="off" autocapitalize="none" ...${bound(values, "dc", () => delete values.dcName)} />`}
    </div>`;
}

/** @param {Draft} draft */
export function moreTerms(draft) {
  const people = namesOf(active(table.glance.state).sort((one, other) => Number(one.npc) - Number(other.npc))).slice(0, MOST_PEOPLE);
  return form.isUnfolded && html`<div id="more" class="halves">${folded(draft).map((each) => field(each, draft.values, people))}</div>`;
}
