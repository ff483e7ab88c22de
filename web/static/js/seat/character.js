// The character whom the player has in front of them: who they are, their effects, and their sheet.

import { read } from "../core/api.js";
import { html } from "../core/html.js";
import { dotted, sentence } from "../core/text.js";
import { button } from "../parts/actions.js";
import { sheetView } from "../parts/bonuses.js";
import { avatar, points } from "../parts/party.js";
import { rollLine } from "./own.js";
import { choose, chosen, rollsOwn } from "./state.js";
import { targetChips } from "./targets.js";

/** @typedef {import("./state.js").Seat} Seat */

/** @param {Seat} seat */
function switcher(seat) {
  const tab = (/** @type {string} */ name) => html`
    <label key=${name} class="chip"><input type="radio" name="who" checked=${name === chosen(seat)} onInput=${() => choose(seat, name)} /><span>${name}</span></label>`;
  return html`<div id="who" class="tabs" role="radiogroup" aria-label="Your characters">${seat.me.characters.map(tab)}</div>`;
}

/** @param {Seat} seat */
export function hero(seat) {
  const { state } = seat.glance;
  const character = state.characters[chosen(seat)];
  if (!character) return null;
  const remarks = character.remarks.filter((remark) => !character.effects.some(({ name }) => name === remark));
  return html`
    ${seat.me.characters.length > 1 && switcher(seat)}
    <div class="hero">
      ${avatar(state, character.name)}
      <div><h1>${character.name}</h1><small>${dotted(character.player, ...remarks)}</small></div>
      ${points(state, character)}
    </div>`;
}

/** The dialogs are loaded on their first use, which keeps the first load short. @param {Seat} seat @param {Api.CharacterDocument} character */
function tools(seat, character) {
  const showEffects = async () => (await import("./effects.js")).openEffects(seat, character.name);
  const edit = async () => {
    const [{ editSheet }, cast] = await Promise.all([import("../parts/sheet/editor.js"), read("characters")]);
    // The fields that the player has not touched follow the GM's changes.
    const live = {
      get cast() {
        return { ...cast, characters: seat.glance.state.characters };
      },
    };
    await editSheet(live, cast.characters[character.name], { fromSeat: true });
  };
  const effects = character.effects.map(({ name, text }) => html`<span key=${name} class="tag" title=${text}>${name}</span>`);
  if (!rollsOwn(seat)) return effects.length > 0 && html`<div id="effects" class="row">${effects}</div>`;
  return html`<div class="changes">${button("small", "Effects", showEffects)}<div id="effects">${effects}</div>${button("small", "Edit sheet", edit)}</div>`;
}

/** In a game with no saves or attacks of its own, the player says what a skill is rolled as. @param {Seat} seat */
function kinds({ terms }) {
  const tab = (/** @type {typeof terms.kind} */ kind) => html`
    <label key=${kind} class="chip"><input type="radio" name="kind" checked=${terms.kind === kind} onInput=${() => (terms.kind = kind)} /><span>${sentence(kind)}</span></label>`;
  return html`<div class="tabs" role="radiogroup" aria-label="Roll as">${tab("check")}${tab("attack")}${tab("save")}</div>`;
}

/** @param {Seat} seat */
export function sheet(seat) {
  const { state, rules, fight } = seat.glance;
  const [character, lines] = [state.characters[chosen(seat)], seat.sheets.of(chosen(seat))];
  if (!(character && lines)) return null;
  if (!rollsOwn(seat)) {
    return html`${tools(seat, character)}<p class="soft">At this table the GM calls the rolls. Say what you try, and the call will come here.</p>${sheetView(lines, { armour: rules.armour })}`;
  }
  const hasAttacks = lines.attacks.length + lines.damage.length > 0;
  const above = {
    attacks: targetChips(seat, lines.damage.length > 0),
    skills: lines.skills_do_all && [kinds(seat), !hasAttacks && seat.terms.kind === "attack" && targetChips(seat, false)],
  };
  const isBlank = !Object.keys({ ...character.abilities, ...character.skills, ...character.attacks }).length;
  // Until they have a place in the order, the player needs Initiative more than an attack.
  const afterAttacks = hasAttacks && fight.order.includes(character.name) && tools(seat, character);
  return html`
    ${!afterAttacks && tools(seat, character)}
    ${isBlank && html`<p class="notice warm">This sheet is empty. Fill it in with Edit sheet, so that your rolls get their bonuses.</p>`}
    ${sheetView(lines, { press: (line) => rollLine(seat, line), armour: rules.armour, above, afterAttacks })}`;
}
