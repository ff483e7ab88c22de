// The bar of what a player adds to one roll: advantage, modifiers, a task and the rest.

import { classes, html, icon, onArrival } from "../core/html.js";
import { commas } from "../core/terms.js";
import { sentence } from "../core/text.js";
import { bound, chips } from "../parts/fields.js";

/** For a rulebook that lists none. */
const USUAL_MODS = ["1", "2", "-1"];

/** @typedef {import("./state.js").NextTerms} NextTerms */
/** @typedef {{takes: string[], quickMods: string[], effects: string[], numbers: Api.SheetNumber[], task?: () => View, more?: () => View}} Offered */

/** Like "stress=2". @param {NextTerms["numbers"]} numbers */
const settings = (numbers) => Object.entries(numbers).filter(([, value]) => value.trim()).map(([name, value]) => `${name}=${value.trim()}`);

/** @param {NextTerms} terms */
export const additionsIn = ({ advantage, disadvantage, quick, mod, numbers, without }) => ({ advantage, disadvantage, mod: [...quick, ...commas(mod)], with: settings(numbers), without });

/** What one roll can set: the rulebook's numbers, and more advantages where those stack. @param {Api.SheetDocument | undefined} sheet */
export const numbersOffered = (sheet) => (sheet ? [...sheet.numbers, ...sheet.more_leans].filter(({ is_used: isUsed }) => isUsed) : []);

/** @param {NextTerms} terms @param {Api.SheetNumber} number */
const numberField = (terms, { name, value, least, most, stacks }) => html`
  <label key=${name} class="field">
    <span>${sentence(`${stacks ? "more " : ""}${name.replaceAll("_", " ")}`)}</span>
    <input name="with-${name}" type="number" inputmode=${least < 0 ? undefined : "numeric"} min=${stacks ? undefined : least} max=${most}
      placeholder=${stacks ? 0 : value} enterkeyhint="done" ...${bound(terms.numbers, name)} />
  </label>`;

/** @param {NextTerms} terms */
export const addsAnything = (terms) => Object.values(additionsIn(terms)).some((each) => (Array.isArray(each) ? each.length : each));

/** Like "−5" for "second attack=-5". @param {string} mod */
const amountOf = (mod) => mod.slice(mod.indexOf("=") + 1).replace(/^(?![-+])/, "+").replace("-", "−");

export const takesFocus = onArrival((element) => queueMicrotask(() => element.focus()));

/** Enter puts the keyboard away, so that the sheet can be seen. @param {NextTerms} terms @param {View} fields */
function panel(terms, fields) {
  const fold = (/** @type {Event} */ event) => {
    event.preventDefault();
    terms.panel = "";
  };
  return html`<form key=${terms.panel} class="panel" onSubmit=${fold}>${fields}<button class="unseen" tabindex="-1">Done</button></form>`;
}

/** @param {NextTerms} terms @param {Offered} offered */
const moreFields = (terms, { takes, effects, numbers, more }) => html`
  <label class="field">
    <span>Modifier</span>
    <input name="mod" placeholder=${takes.includes("bonus dice") ? "3, or sneak attack=2d6" : "1, or wounded=-1"} autocomplete="off" autocapitalize="none" enterkeyhint="done" ...${bound(terms, "mod")} />
  </label>
  ${numbers.length > 0 && html`<div class="named">${numbers.map((each) => numberField(terms, each))}</div>`}
  ${effects.length > 0 && html`<fieldset><legend>Leave out of this roll</legend>${chips(terms, "without", effects)}</fieldset>`}
  ${more?.()}`;

/** What is set in a panel that is folded. @param {NextTerms} terms */
const foldedAway = ({ mod, numbers, task, how, ability, without, heroic }) =>
  [task.trim(), how.trim(), mod.trim(), ...settings(numbers), ability && `with ${ability}`, heroic && "a point for advantage", ...without.map((name) => `without ${name}`)].filter(Boolean);

/** @param {NextTerms} terms @param {Offered} offered */
export function termsBar(terms, offered) {
  /** @param {View} content @param {string} label @param {boolean} isOn @param {() => unknown} press @param {string} [style] */
  const key = (content, label, isOn, press, style) => html`
    <button key=${label} type="button" class=${classes("pick", style)} aria-label=${label} title=${label} aria-pressed=${isOn} onClick=${press}>${content}</button>`;
  /** @param {"advantage" | "disadvantage"} name */
  const lean = (name) => offered.takes.includes(name) && key(sentence(name.slice(0, 3)), sentence(name), terms[name], () => (terms[name] = !terms[name]), name);
  const quick = (/** @type {string} */ mod) => {
    const isOn = terms.quick.includes(mod);
    const label = mod.includes("=") ? `${sentence(mod.split("=")[0])} ${amountOf(mod)}` : amountOf(mod);
    return key(amountOf(mod), label, isOn, () => (terms.quick = isOn ? terms.quick.filter((each) => each !== mod) : [...terms.quick, mod]));
  };
  /** @param {"task" | "more"} name @param {View} content */
  const unfolds = (name, content) => key(content, name === "task" ? "Task" : "More for this roll", terms.panel === name, () => (terms.panel = terms.panel === name ? "" : name));
  const hidden = terms.panel ? [] : foldedAway(offered.task ? terms : { ...terms, heroic: false });
  return html`
    <div class="terms">
      ${terms.panel && panel(terms, terms.panel === "task" ? offered.task?.() : moreFields(terms, offered))}
      ${hidden.length > 0 && html`<p class="set">Next roll: <b>${hidden.join(" · ")}</b></p>`}
      <div key="bar" class="bar" role="group" aria-label="Add to the roll">
        ${lean("advantage")}${lean("disadvantage")}
        ${(offered.quickMods.length ? offered.quickMods : USUAL_MODS).map(quick)}
        ${offered.task && unfolds("task", "Task")}${unfolds("more", icon("more"))}
      </div>
    </div>`;
}
