// What the GM can do to a roll. The server's offer says what the rules still allow.

import { badInput } from "../core/api.js";
import { html } from "../core/html.js";
import { keyboardFor, rowTerms } from "../core/terms.js";
import { button, runTerms } from "./actions.js";
import { askToAmend } from "./amendments.js";
import { ask, opener } from "./commands.js";
import { bound } from "./fields.js";
import { summary } from "./rolls.js";

const { point, boost } = document.body.dataset;

export const NOTE = { heading: "Add a note", submit: "Add note", without: ["check", "replace"] };
const REROLL = { heading: "Reroll", submit: "Reroll", lead: "Roll again on the same terms. The new result counts." };

/** Without faces or a player's word, letitroll would roll, and the dialog promised real dice. @param {Terms} terms */
function withDice(terms) {
  if ((Array.isArray(terms.dice) && terms.dice.length) || terms.word) return terms;
  throw badInput("Type the faces of the real dice.");
}

/** Without a reason, the reroll would cost a point. @param {Terms} terms */
function withReason(terms) {
  if (terms.free) return terms;
  throw badInput("Say why the reroll is free.");
}

/** @param {Api.RollDocument} check @param {string[]} tied @param {boolean} isReal */
function rollTieAgain(check, tied, isReal) {
  const rows = tied.map((name) => ({ name, dice: "", mod: "" }));
  const fields = () => rows.map((row) => html`
    <li data-name=${row.name}>
      <b>${row.name}</b>
      <div>
        ${isReal && html`<input placeholder="real dice" aria-label="${row.name}'s real dice" inputmode=${keyboardFor()} autocomplete="off" ...${bound(row, "dice")} />`}
        <input placeholder="modifiers" aria-label="${row.name}'s modifiers" autocomplete="off" autocapitalize="none" ...${bound(row, "mod")} />
      </div>
    </li>`);
  ask("settle", {
    heading: "Roll the tie again",
    submit: "Roll again",
    lead: "Those who tied roll again. Their earlier modifiers still count.",
    about: summary(check),
    given: { id: check.id, again: true },
    without: ["winner", "dice", "mod"],
    people: () => tied,
    around: (declared) => [html`<ul id="tied" class="rollers stack tight">${fields()}</ul>`, declared],
    mend: (terms) => (isReal ? withDice({ ...terms, ...rowTerms(rows) }) : { ...terms, ...rowTerms(rows) }),
  });
}

/**
 * `prominent` shows the second chances without unfolding, as for the latest roll.
 * @param {Api.RollDocument} check @param {Api.Offer | undefined} offer @param {boolean} prominent
 */
export function gmMoves(check, offer, prominent) {
  const { id } = check;
  const may = (/** @type {string} */ move) => offer?.moves.includes(move);
  const about = { given: { id }, about: summary(check) };
  /** @param {string} style @param {string} label @param {keyof Api.Writes} command @param {Terms} [terms] */
  const now = (style, label, command, terms) => button(`small ${style}`.trim(), label, () => runTerms(command, { id, ...terms }));
  /** @param {string} label @param {() => void} open */
  const asks = (label, open) => opener("small", label, open);
  const tied = check.status === "open" ? (check.tied ?? []) : [];
  const live = check.status !== "void";
  const pending = [
    may("roll") && now("", "Roll it here", "roll"),
    may("roll") && asks("Real dice…", () => ask("roll", { heading: "Roll a call", submit: "Roll", ...about, mend: withDice })),
    tied.length > 0 && now("primary", "Roll again", "settle", { again: true }),
    ...tied.map((winner) => now("", `${winner} wins`, "settle", { winner })),
    tied.length > 0 && asks("Real dice…", () => rollTieAgain(check, tied, true)),
    tied.length > 0 && asks("With modifiers…", () => rollTieAgain(check, tied, false)),
  ];
  const bettering = [
    may("reroll") && now("gold", `Reroll for ${point}`, "reroll"),
    may("paid boost") && now("gold", `+${boost} for ${point}`, "boost", { heroic: true }),
    may("deal") && now("", "Deal", "deal"),
    may("boost") && asks("Add a bonus", () => ask("boost", { heading: "Add a bonus", submit: "Add the bonus", ...about, without: ["heroic"] })),
  ];
  const won = check.outcome === "success";
  const chances = [
    ...(won ? [] : bettering),
    may("collect") && now("", "Collect the debt", "collect"),
    (check.secret || check.hide_dc || check.dice_hidden) && !check.group && asks("Reveal", () => ask("reveal", { heading: "Reveal a roll", submit: "Reveal", ...about })),
  ];
  const mending = [
    ...(won ? bettering : []),
    may("reroll") && asks("Reroll with real dice", () => ask("reroll", { ...REROLL, ...about, without: ["free"], mend: withDice })),
    may("free reroll") && asks("Free reroll", () => ask("reroll", { ...REROLL, ...about, mend: withReason })),
    live && check.origin !== "imported" && asks("Amend", () => askToAmend(check)),
    live && !check.group && asks("Void", () => ask("void", { heading: "Void a roll", submit: "Void", ...about })),
    asks("Note", () => ask("note", { ...NOTE, given: { check: id }, about: summary(check) })),
  ];
  return {
    shown: [...pending, ...(prominent ? chances : [])].filter(Boolean),
    folded: [...(prominent ? [] : chances), ...mending].filter(Boolean),
  };
}
