// Everyone who can be chosen: the fight's order, the party and the GM's characters.

import { read } from "../core/api.js";
import { classes, html } from "../core/html.js";
import { given, pages } from "../core/page.js";
import { termsOf } from "../core/terms.js";
import { button, runTerms } from "../parts/actions.js";
import { inviteTheTable } from "../parts/arrivals.js";
import { openDialog } from "../parts/dialogs.js";
import { field, options, ticks } from "../parts/fields.js";
import { active, avatar, hue, namesOf, party, pointsButton } from "../parts/party.js";
import { secretTag } from "../parts/rolls.js";
import { choose, form, tap, toTheSheet } from "./choices.js";
import { rollers } from "./draft.js";
import { fallButton, fallen, fightHeading } from "./fight.js";
import { characterOf, present, table } from "./state.js";
import { countWaiting } from "./waiting.js";

const CROWD = 12;
/** Of the GM's characters, the newest are listed. The others are found by typing. */
const MOST_MONSTERS = 30;

/** @param {string} name */
function changePoints(name) {
  const fields = given.forms["points grant"].fields.filter((each) => each.name !== "name");
  /** @type {Values} */
  const values = { amount: "1" };
  openDialog({
    id: "points",
    heading: `${name}'s ${table.glance.state.point.plural}`,
    body: () => fields.map((each) => field(each, values)),
    submit: "Grant",
    buttons: () => html`<button value="remove">Remove</button>`,
    work: (pressed) => runTerms(pressed === "remove" ? "points remove" : "points grant", { name, ...termsOf(fields, values) }),
  });
}

async function addMonsters() {
  const [{ editSheet }, cast] = await Promise.all([import("../parts/sheet/editor.js"), read("characters")]);
  editSheet({ cast }, undefined, { npc: true });
}

/** The focus moves on with this key, which must not go on to press what then has it. @param {Event} event */
function tookEnter(event) {
  const isEnter = event instanceof KeyboardEvent && event.key === "Enter";
  if (isEnter) event.preventDefault();
  return isEnter;
}

/** @param {string} name @param {Api.Place} [place] */
function member(name, place) {
  const [{ state, fight }, character] = [table.glance, characterOf(name)];
  const isChosen = rollers(form.draft).includes(name);
  const onKey = (/** @type {Event} */ event) => {
    if (!tookEnter(event)) return;
    tap(name);
    if (!form.isPickingSeveral) toTheSheet();
  };
  return html`
    <li key=${name} class=${classes("member", hue(state, name), isChosen && "chosen", isChosen && rollers(form.draft).length === 1 && "alone", character?.absent && "absent", place && fight.down.includes(name) && "down")}
      aria-current=${place && fight.turn === name ? "step" : undefined}>
      <label>
        <input type="checkbox" aria-label=${name} checked=${isChosen} onInput=${() => tap(name)} onKeyDown=${onKey} />
        ${place ? html`<span class="avatar">${place.total}</span>` : avatar(state, name)}
        <div>
          <h3>${name}</h3>
          <p class="marks">
            ${place && fallen(name)}${(place?.secret || character?.unseen) && secretTag()}
            ${fight.waiting.includes(name) && html`<span class="tag">to roll</span>`}
            ${character?.remarks.filter((remark) => !character.npc && !namesOf(character.effects).includes(remark)).map((remark) => html`<span class="tag">${remark}</span>`)}
            ${character?.effects.map((effect) => html`<span class="tag" title=${effect.text}>${effect.name}</span>`)}
          </p>
        </div>
      </label>
      ${character && !character.npc && pointsButton(state, character, () => changePoints(name))}
      ${place && fallButton(name)}
    </li>`;
}

function picking() {
  const { draft } = form;
  const isParty = String([...rollers(draft)].sort()) === String(present().sort());
  const type = (/** @type {Heard} */ { currentTarget: { value } }) => choose(form.isPickingSeveral ? draft.who : [], value);
  return html`
    <div class="chips" id="picking">
      ${present().length > 1 && html`<button type="button" class="pick" aria-pressed=${isParty} onClick=${() => choose(present())}>Party</button>`}
      <label class="chip" title="Each tap adds a character, or takes one out."><input type="checkbox" ...${ticks(form, "isPickingSeveral")} /><span>Several</span></label>
      <input name="other" list="characters" placeholder="a name" aria-label="Someone else" autocomplete="off" value=${draft.other}
        onInput=${type} onKeyDown=${(/** @type {Event} */ event) => tookEnter(event) && toTheSheet()} />
      <datalist id="characters">${options(namesOf(active(table.glance.state)))}</datalist>
    </div>`;
}

/** @param {import("../parts/arrivals.js").Arrivals} arrivals */
export function roster(arrivals) {
  const { state, fight } = table.glance;
  const [players, waits] = [party(state), countWaiting(arrivals)];
  const beside = (/** @type {Api.CharacterDocument[]} */ characters) => namesOf(characters).filter((name) => !fight.order.includes(name));
  const monsters = beside(active(state).filter((each) => each.npc)).filter((name, place, all) => place >= all.length - MOST_MONSTERS || form.draft.who.includes(name));
  return html`
    <section id="who" class="card" aria-label="Who rolls">
      <h2 class="unseen">Characters</h2>
      ${fightHeading()}
      <div id="cast">
        ${waits > 0 && html`<a class="by-thumb" href="#waiting"><b>${waits}</b> waiting</a>`}
        <ol id="order" aria-label="Initiative order">${fight.places.map((place) => member(place.character, place))}</ol>
        <div class="spread"><span class="label">Party</span>${button("small", "Invite players", () => inviteTheTable(arrivals))}</div>
        <ul id="party" aria-label="Party">${beside(players).map((name) => member(name))}</ul>
        ${players.length > CROWD && html`
          <p id="crowd" class="soft">The party has <b>${players.length}</b> characters. If some are yours, <a href="${pages}/setup#characters">choose the party</a>.</p>`}
        ${!players.some((each) => each.sheet) && html`
          <p id="no-sheets" class="soft">No sheets yet. Players fill in their own, or <a href="${pages}/setup#characters">you import them</a>.</p>`}
        <div class="spread"><span class="label">Yours</span>${button("small", "Add monsters", addMonsters)}</div>
        <ul id="monsters" aria-label="Your characters">${monsters.map((name) => member(name))}</ul>
      </div>
      ${picking()}
    </section>`;
}
