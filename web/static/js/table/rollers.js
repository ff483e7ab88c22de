// A row of fields for each of several who roll their own dice.

import { html } from "../core/html.js";
import { keyboardFor } from "../core/terms.js";
import { LEANINGS, fieldOf, hasMembers, rollers, rowOf } from "./draft.js";
import { working } from "./odds.js";

const SHORT = { advantage: "Adv", disadvantage: "Dis", heroic: "✦" };

/** @param {import("./draft.js").Draft} draft @param {string} name */
function rollerRow(draft, name) {
  const row = rowOf(draft, name);
  const change = (/** @type {object} */ terms) => (draft.rows = { ...draft.rows, [name]: { ...row, ...terms } });
  /** @param {"skill" | "mod" | "dice"} term @param {string} label */
  const input = (term, label) => html`
    <input aria-label="${name}'s ${label}" placeholder=${label} list=${term === "skill" ? "skills" : undefined} data-faces=${term === "dice" || undefined}
      inputmode=${term === "dice" ? keyboardFor() : undefined} autocomplete="off" autocapitalize="none" value=${row[term] ?? ""}
      onInput=${(/** @type {Heard} */ { currentTarget }) => change({ [term]: currentTarget.value })} />`;
  const leanings = LEANINGS.map((term) => {
    const field = fieldOf(draft, `${term}_for`);
    return field && html`
      <label class="chip" title=${field.label}>
        <input type="checkbox" aria-label="${field.label} ${name}" checked=${Boolean(row[term])} onInput=${() => change({ [term]: !row[term] })} /><span>${SHORT[term]}</span>
      </label>`;
  });
  return html`
    <li key=${name}>
      <p><b>${name}</b><small class="working">${working(draft, name)}</small></p>
      <div class="chips">${leanings}</div>
      <div class="fields">${hasMembers(draft) && input("skill", "skill")}${input("mod", "modifiers")}${input("dice", "real dice")}</div>
    </li>`;
}

/** Enter in one roller's dice goes on to the next who has none, so that a whole party is typed in one go. @param {Event} event */
function toTheNextDice(event) {
  const { target, currentTarget } = event;
  if (!(event instanceof KeyboardEvent && event.key === "Enter" && target instanceof HTMLInputElement && target.matches("[data-faces]") && target.value)) return;
  const next = [.../** @type {Element} */ (currentTarget).querySelectorAll("input")].find((each) => each.matches("[data-faces]") && !each.value);
  if (next) event.preventDefault();
  next?.focus();
}

/** @param {import("./draft.js").Draft} draft */
export const rollerRows = (draft) => html`<ul id="rollers" onKeyDown=${toTheNextDice}>${rollers(draft).map((name) => rollerRow(draft, name))}</ul>`;
