// Giving the chosen characters an effect, and ending one.

import { html } from "../core/html.js";
import { given } from "../core/page.js";
import { termsOf } from "../core/terms.js";
import { sentence } from "../core/text.js";
import { button, run, runTerms } from "../parts/actions.js";
import { openDialog } from "../parts/dialogs.js";
import { field } from "../parts/fields.js";
import { characterOf, table } from "./state.js";

/** @type {Record<string, Partial<Api.Field>>} */
const WORDING = {
  name: { help: "Like aura of protection.", required: false },
  on: { label: "Applies to", kind: "commas", help: "Kinds of roll, skills or attacks, like save, stealth. If empty, all but damage." },
  boost: { label: "Bonus after a roll" },
  floor: { label: "Lowest die" },
  temporary: { label: "Ends with the fight" },
};

/** @param {string[]} names */
export function askForEffect(names) {
  const common = Object.entries(table.glance.rules.effects);
  const fields = given.forms["effect add"].fields.filter(({ name }) => name !== "who").map((each) => ({ ...each, ...WORDING[each.name] }));
  /** @type {Values} */
  const values = {};
  const own = () => html`<div class="stack">${fields.map((each) => field(each, values))}</div>`;
  openDialog({
    id: "effects",
    heading: `An effect on ${names.join(", ")}`,
    // Enter presses a form's first button, which must not be that of a common effect.
    body: () => html`
      <button class="unseen" tabindex="-1" aria-hidden="true" />
      ${common.length > 0 && html`<div class="common">${common.map(([name, text]) => html`<button value=${name} aria-label=${sentence(name)}><b>${sentence(name)}</b><small>${text}</small></button>`)}</div>`}
      ${common.length ? html`<details><summary>Another effect</summary>${own()}</details>` : own()}`,
    submit: "Add the effect",
    work: (name) => runTerms("effect add", { who: names.join(","), ...(name ? { name } : { name: "", ...termsOf(fields, values) }) }),
  });
}

/** Each effect that any of them has. A tap ends it for those. @param {string[]} names */
export function effectChips(names) {
  const held = names.flatMap((who) => (characterOf(who)?.effects ?? []).map((effect) => ({ who, ...effect })));
  return [...new Map(held.map(({ name, text }) => [name, text]))].map(([name, text]) => {
    const who = held.filter((each) => each.name === name).map((each) => each.who).join(",");
    return button("small effect", `End ${name}`, () => run("effect end", { who, name }), { title: text });
  });
}
