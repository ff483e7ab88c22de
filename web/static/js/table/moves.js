// What the GM can do to a roll. The server's offer says what the rules still allow.

import { button, run } from "../core/actions.js";
import { $, fill, h } from "../core/dom.js";
import { ask, diceField, offerPeople } from "../core/forms.js";
import { summary } from "../parts/rolls.js";

export const opener = (label, command, settings) =>
  h("button.small", { type: "button", onclick: () => ask(command, settings) }, label);

/** The task is filled in, so that clearing it can mean "no task". */
function amending(check) {
  const mend = ({ task = "", ...terms }) => (task === (check.task ?? "") ? terms : { ...terms, task });
  return { given: { id: check.id }, filled: { task: check.task }, about: summary(check), mend };
}

function rollTieAgain(check) {
  const tied = $("#tied");
  fill(tied, check.tied.map((name) => h("li", h("b", name), diceField(name))));
  offerPeople(tied.closest("form"), check.tied);
  ask("settle", { given: { id: check.id, again: true }, about: summary(check) });
}

/** `prominent` shows the second chances without unfolding, as for the latest roll. */
export function gmMoves(check, offer, prominent) {
  const { id } = check;
  const may = (move) => offer?.moves.includes(move);
  const about = { given: { id }, about: summary(check) };
  const now = (style, label, command, terms) => button(`.small${style}`, label, () => run(command, { id, ...terms }));
  const tied = check.status === "open" ? (check.tied ?? []) : [];
  const live = check.status !== "void";
  const pending = [
    may("roll") && now("", "Roll it here", "roll"),
    may("roll") && opener("Real dice…", "roll", about),
    tied.length && now(".primary", "Roll again", "settle", { again: true }),
    ...tied.map((winner) => now("", `${winner} wins`, "settle", { winner })),
    tied.length && h("button.small", { type: "button", onclick: () => rollTieAgain(check) }, "Real dice…"),
  ];
  const bettering = [may("reroll") && now(".gold", "Reroll for a point", "reroll"), may("deal") && now("", "Deal", "deal")];
  const won = check.outcome === "success";
  const chances = [
    ...(won ? [] : bettering),
    may("collect") && now("", "Collect the debt", "collect"),
    (check.secret || check.hide_dc || check.dice_hidden) && !check.group && opener("Reveal", "reveal", about),
  ];
  const mending = [
    ...(won ? bettering : []),
    may("reroll") && opener("Reroll with real dice", "reroll", about),
    live && check.origin !== "imported" && opener("Amend", "amend", amending(check)),
    live && !check.group && opener("Void", "void", about),
    opener("Note", "note", { given: { check: id }, about: summary(check) }),
  ];
  return {
    shown: [...pending, ...(prominent ? chances : [])].filter(Boolean),
    folded: [...(prominent ? [] : chances), ...mending].filter(Boolean),
  };
}
