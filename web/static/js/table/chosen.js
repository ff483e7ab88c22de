// The head of the form: whom the roll is for, their effects, and how several roll.

import { html } from "../core/html.js";
import { given } from "../core/page.js";
import { dotted } from "../core/text.js";
import { button, run } from "../parts/actions.js";
import { opener } from "../parts/commands.js";
import { avatar } from "../parts/party.js";
import { choose, chooseKind } from "./choices.js";
import { namedTwice, rollers } from "./draft.js";
import { askForEffect, effectChips } from "./effects.js";
import { readings } from "./names.js";
import { characterOf, table } from "./state.js";

/** @typedef {import("./draft.js").Draft} Draft */

const TOGETHER = /** @type {const} */ ([["each", "Each for themselves"], ["team", "Team"], ["group", "Group"], ["contest", "Contest"]]);

/** Several of a kind, each with the sheet of the one who has that name, if anyone has. @param {Draft} draft @param {{name: string, count: number}} kind */
async function addSeveral(draft, { name, count }) {
  const [model, before] = [characterOf(name), table.glance.state.characters];
  const entries = (/** @type {object} */ sheet) => Object.entries(sheet).map(([key, value]) => `${key}=${value}`);
  const sheet = model && {
    ability: entries(model.abilities),
    skill: entries(model.skills).map((entry, place) => [model.pairs[Object.keys(model.skills)[place]], entry].filter(Boolean).join("/")),
    attack: entries(model.attacks),
    damage: entries(model.damage),
    ac: model.ac,
    number: entries(model.numbers),
    focus: model.focus,
    level: table.glance.rules.sheet.includes("level") ? model.level : null,
    met: !model.unseen,
  };
  const others = rollers(draft).filter((each) => each.toLowerCase() !== name.toLowerCase());
  const { characters } = await run("character add", { ...sheet, name, count, npc: true });
  choose([], [...others, ...Object.keys(characters).filter((each) => !Object.hasOwn(before, each))].join(", "));
}

/** What the GM should know of the names before anything is sent. @param {Draft} draft */
function cautions(draft) {
  const twice = namedTwice(draft);
  const typed = [...new Map(readings(draft.other).map((each) => [each.typed, each])).values()];
  const unmet = draft.values.secret ? [] : rollers(draft).filter((name) => characterOf(name)?.unseen);
  return html`
    <div id="cautions" aria-live="polite">
      ${typed.filter(({ isGuess }) => isGuess).map(({ typed: text, name }) => html`
        <p class="row">“${text}” rolls for <b>${name}</b>.${button("small", `No, add ${text} as your character`, () => run("character add", { name: text, npc: true }))}</p>`)}
      ${!twice && typed.filter(({ isNew }) => isNew).map(({ name }) => html`<p>Nobody is called “${name}” yet.</p>`)}
      ${twice && characterOf(twice.name)?.npc !== false && html`<p>${button("small", `Add ${twice.count} of ${twice.name}, with numbers`, () => addSeveral(draft, twice))}</p>`}
      ${unmet.length > 0 && html`<p>The players haven't met ${unmet.join(", ")}. Unless it is secret, this roll introduces them.</p>`}
    </div>`;
}

/** @param {Draft} draft */
const together = (draft) => html`
  <div class="tabs" role="radiogroup" aria-label="How they roll">
    ${TOGETHER.map(([value, label]) => html`
      <label class="chip" title=${given.forms[value]?.purpose.split(". A ")[0]}>
        <input type="radio" name="together" checked=${draft.together === value} onInput=${() => (draft.together = value)} /><span>${label}</span>
      </label>`)}
  </div>`;

/** @param {Draft} draft */
export function chosen(draft) {
  const [names, { state, rules, fight }] = [rollers(draft), table.glance];
  const known = names.filter(characterOf);
  const only = names.length === 1 ? characterOf(names[0]) : undefined;
  const isLate = fight.round !== null && draft.kind !== "initiative" && names.length > 0 && !names.some((name) => [...fight.order, ...fight.waiting].includes(name));
  return html`
    <header id="chosen" class="stack tight">
      <div class="row">
        ${only && avatar(state, only.name)}
        <h2>${names.join(", ") || "Who rolls?"}</h2>
        <span class="soft grow">${only && dotted(only.ac !== null && rules.armour && `${rules.armour} ${only.ac}`, ...Object.entries(only.numbers).map((each) => each.join(" ")), only.player)}</span>
        ${isLate && opener("small", "Join the fight", () => chooseKind("initiative"))}
        ${effectChips(known)}
        ${known.length > 0 && opener("small", "Add an effect", () => askForEffect(known))}
      </div>
      ${cautions(draft)}
      ${draft.kind === "initiative" && names.length > 1 && !names.some((name) => characterOf(name)?.npc) && html`<p class="soft">Tap each monster that fights too, and then roll initiative.</p>`}
      ${names.length > 1 && draft.kind === "check" && together(draft)}
    </header>`;
}
