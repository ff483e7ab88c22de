// A player's own rolls: the call that waits, and the latest result with its second chances.

import { button, onSubmit } from "../core/actions.js";
import { send } from "../core/api.js";
import { h, icon } from "../core/dom.js";
import { faces } from "../core/forms.js";
import { rollCard } from "../parts/rolls.js";
import { witness } from "./witness.js";

/** Only a roll that was called ahead has sealed keys. Any other is rolled by the server's own dice. */
const throwDice = (command, check, offer, terms) =>
  offer.fingerprint ? witness(command, check.id, terms) : send(command, { id: check.id, ...terms });

function realDice(command, check, offer, terms) {
  const input = h("input.grow", { inputmode: "decimal", required: true, "aria-label": "Real dice", placeholder: offer.sides.map((sides) => `d${sides}`).join(", ") });
  const form = h("form.stack.tight", h("div.row", input, h("button", command === "roll" ? "Record" : "Reroll for a point")), h("div.notice.refusal", { role: "alert" }));
  onSubmit(form, () => send(command, { id: check.id, dice: [faces(input.value)], ...terms?.() }));
  return h("details", h("summary", command === "roll" ? "I rolled real dice" : "Reroll with real dice"), form);
}

export function callCard(check, offer, mayType) {
  const heroic = h("input", { type: "checkbox" });
  const terms = () => ({ heroic: heroic.checked });
  return h(
    "section.card.turn",
    h("div", h("p.label", `The GM calls #${check.id}`), h("h2", check.title), h("p.soft", check.working)),
    offer.moves.includes("heroic") && h("label.flag", heroic, "Spend a heroic point for advantage"),
    button(".primary.big", [icon("d20"), "Roll"], () => throwDice("roll", check, offer, terms())),
    mayType && realDice("roll", check, offer, terms),
  );
}

export function resultCard(check, offer, mayType, asked) {
  const may = (move) => offer?.moves.includes(move);
  const buttons = [
    may("reroll") && button(".gold.grow", "Reroll for a point", () => throwDice("reroll", check, offer)),
    may("deal") && !asked && button(".grow", "Ask for a deal", () => send("ask-deal", { id: check.id })),
  ].filter(Boolean);
  const chances = [h("div.row", buttons), may("reroll") && mayType && realDice("reroll", check, offer)];
  // A stray tap should not throw a success away.
  const folded = () => h("details", h("summary", "Change it anyway"), h("div.stack.tight", chances));
  return h(
    "section.card.result",
    rollCard(check),
    buttons.length > 0 && (check.outcome === "success" ? folded() : chances),
    asked && h("p.soft", "You asked for a deal: a natural 20 now, and the GM is owed a natural 1."),
  );
}
