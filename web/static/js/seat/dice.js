// A player's plain dice, such as damage. The last few are one tap away.

import { act, onSubmit } from "../core/actions.js";
import { campaign, send } from "../core/api.js";
import { $, h, redraw } from "../core/dom.js";
import { faces, keyboardFor, offerOneOf, ticked } from "../core/forms.js";

const MOST_RECENT = 6;
const form = $("#dice");
const { formula, faces: typed } = form.elements;

const roller = () => ticked($("#roller"))[0];
const storageKey = (name = roller()) => `letitroll:${campaign}:dice:${name}`;
const recent = () => JSON.parse(localStorage.getItem(storageKey())) ?? [];

async function roll(dice) {
  const real = $("#by-hand").open ? [faces(typed.value)].filter(Boolean) : [];
  await send("dice", { who: roller(), formula: dice, dice: real });
  // One that is there already keeps its place, so that the buttons don't move under a thumb.
  if (!recent().includes(dice)) localStorage.setItem(storageKey(), JSON.stringify([dice, ...recent()].slice(0, MOST_RECENT)));
  formula.value = typed.value = "";
  formula.blur();
  drawRecent();
  $("#turn").scrollIntoView({ block: "nearest" });
}

function drawRecent() {
  const again = (dice) => () => act(form, () => roll(dice), $(":scope > .refusal", form));
  redraw($("#recent"), recent(), (dice) => h("button", { type: "button", onclick: again(dice) }, dice));
}

/** A name that the campaign no longer has may have been erased. */
function forgetOldNames(state) {
  const current = Object.keys(state.characters).map((name) => storageKey(name));
  for (const key of Object.keys(localStorage)) if (key.startsWith(storageKey("")) && !current.includes(key)) localStorage.removeItem(key);
}

export function drawDice({ me, state }) {
  forgetOldNames(state);
  form.hidden = !me.characters.length;
  $("#by-hand").hidden = !me.may_type_dice;
  offerOneOf($("#roller"), me.characters);
  drawRecent();
}

$("#roller").onchange = drawRecent;
formula.oninput = () => (typed.inputMode = keyboardFor(formula.value));
onSubmit(form, () => roll(formula.value.trim()));
