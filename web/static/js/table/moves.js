// What the GM can do to a roll. The server's offer says what the rules still allow.

import { button, run } from "../core/actions.js";
import { Refusal } from "../core/api.js";
import { $, fill, h } from "../core/dom.js";
import { ask, offerPeople, opener } from "../core/forms.js";
import { summary } from "../parts/rolls.js";
import { readRows, rollerRow, rowTerms } from "./rollers.js";

const { point, boost } = document.body.dataset;

/** The task is filled in, so that clearing it can mean "no task". */
function amending(check) {
  const mend = ({ task = "", target, ...terms }) => ({ dc: target, ...terms, task: task === (check.task ?? "") ? undefined : task });
  const given = check.kind === "dice" ? { id: check.id } : { id: check.id, target: undefined };
  return { given, filled: { task: check.task }, about: summary(check), mend };
}

/** Without faces or a player's word, letitroll would roll, and the dialog promised real dice. */
function withDice(terms) {
  if (terms.dice?.length || terms.word) return terms;
  throw new Refusal({ code: "bad_input", message: "Type the faces of the real dice." });
}

/** Without a reason, the reroll would cost a point. */
function withReason(terms) {
  if (terms.free) return terms;
  throw new Refusal({ code: "bad_input", message: "Say why the reroll is free." });
}

function rollTieAgain(check, real) {
  const tied = $("#tied");
  fill(tied, check.tied.map((name) => rollerRow(name, real ? ["dice", "mod"] : ["mod"])));
  offerPeople(tied.closest("form"), check.tied);
  const mend = (terms) => {
    const all = { ...terms, ...rowTerms(readRows(tied)) };
    return real ? withDice(all) : all;
  };
  ask("settle", { given: { id: check.id, again: true }, about: summary(check), mend });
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
    may("roll") && opener("Real dice…", "roll", { ...about, mend: withDice }),
    tied.length && now(".primary", "Roll again", "settle", { again: true }),
    ...tied.map((winner) => now("", `${winner} wins`, "settle", { winner })),
    tied.length && h("button.small", { type: "button", onclick: () => rollTieAgain(check, true) }, "Real dice…"),
    tied.length && h("button.small", { type: "button", onclick: () => rollTieAgain(check, false) }, "With modifiers…"),
  ];
  const bettering = [
    may("reroll") && now(".gold", `Reroll for ${point}`, "reroll"),
    may("paid boost") && now(".gold", `+${boost} for ${point}`, "boost", { heroic: true }),
    may("deal") && now("", "Deal", "deal"),
    may("boost") && opener("Add a bonus", "boost", about),
  ];
  const won = check.outcome === "success";
  const chances = [
    ...(won ? [] : bettering),
    may("collect") && now("", "Collect the debt", "collect"),
    (check.secret || check.hide_dc || check.dice_hidden) && !check.group && opener("Reveal", "reveal", about),
  ];
  const mending = [
    ...(won ? bettering : []),
    may("reroll") && opener("Reroll with real dice", "reroll", { ...about, given: { id, free: null }, mend: withDice }),
    may("free reroll") && opener("Free reroll", "reroll", { ...about, mend: withReason }),
    live && check.origin !== "imported" && opener("Amend", "amend", amending(check)),
    live && !check.group && opener("Void", "void", about),
    opener("Note", "note", { given: { check: id }, about: summary(check) }),
  ];
  return {
    shown: [...pending, ...(prominent ? chances : [])].filter(Boolean),
    folded: [...(prominent ? [] : chances), ...mending].filter(Boolean),
  };
}
