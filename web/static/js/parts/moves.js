// What the GM can do to a roll. The server's offer says what the rules still allow.

import { badInput, read } from "../core/api.js";
import { html } from "../core/html.js";
import { keyboardFor, rowTerms } from "../core/terms.js";
import { sentence } from "../core/text.js";
import { button, runTerms } from "./actions.js";
import { askToAmend } from "./amendments.js";
import { chooseDice, choosePoints } from "./chances/choices.js";
import { ask, opener } from "./commands.js";
import { bound } from "./fields.js";
import { summary } from "./rolls.js";

export const NOTE = { heading: "Add a note", submit: "Add note", without: ["check", "replace", "session"] };
const MAY_HAVE_TAPPED = "The player may have tapped already. If so, your roll takes the place of their dice, and their phone says that it was rolled otherwise. Ask them first.";

/** Without faces or a player's word, letitroll would roll, and the dialog promised real dice. @param {Terms} terms */
export function withDice(terms) {
  if ((Array.isArray(terms.dice) && terms.dice.length) || terms.word) return terms;
  throw badInput("Type the faces of the real dice.");
}

/** The GM's rulings on an open appeal. @param {Api.RollDocument} check @param {Api.AppealDocument} appeal */
export function rulings(check, { event, advantage, disadvantage, mod }) {
  const about = { given: { id: check.id, event }, about: summary(check) };
  const addsDice = advantage || disadvantage || mod.some((each) => /d[\d%f]/i.test(each));
  return [
    button("small primary", "Uphold", () => runTerms("uphold", about.given)),
    addsDice && check.origin === "typed" && opener("small", "Uphold with real dice", () => ask("uphold", { heading: "Uphold the appeal", submit: "Uphold", ...about, mend: withDice })),
    opener("small", "Reject", () => ask("reject", { heading: "Reject the appeal", submit: "Reject", lead: "The roll stays as it is.", ...about })),
  ];
}

/** Without a reason, the reroll would cost a point. @param {Terms} terms */
function withReason(terms) {
  if (terms.free) return terms;
  throw badInput("Say why the reroll is free.");
}

/** A player may reroll while the GM's dialog is open, and the chosen places would then be other dice. @param {Api.RollDocument} check */
async function ensureUnchanged({ id, working }) {
  const now = await read("audit/{id}", { id });
  if (now.working !== working) throw badInput("this roll has changed meanwhile.", "cancel, and look at it again");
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
    around: (declared) => [html`<ul id="tied" class="stack tight">${fields()}</ul>`, declared],
    mend: (terms) => (isReal ? withDice({ ...terms, ...rowTerms(rows) }) : { ...terms, ...rowTerms(rows) }),
  });
}

/**
 * `prominent` shows the second chances without unfolding, as for the latest roll.
 * @param {Api.RollDocument} check @param {Api.Offer | undefined} offer @param {boolean} prominent
 * @param {boolean} isPlayers Whether a player may be the one to roll it.
 */
export function gmMoves(check, offer, prominent, isPlayers = true) {
  const { id } = check;
  const may = (/** @type {string} */ move) => offer?.moves.includes(move);
  const about = { given: { id }, about: summary(check) };
  /** @param {string} style @param {string} label @param {keyof Api.Writes} command @param {Terms} [terms] */
  const now = (style, label, command, terms) => button(`small ${style}`.trim(), label, () => runTerms(command, { id, ...terms }));
  /** @param {string} label @param {() => void} open */
  const asks = (label, open) => opener("small", label, open);
  const tied = check.status === "open" ? (check.tied ?? []) : [];
  const live = check.status !== "void";
  const call = { heading: "Roll the call", submit: "Roll", ...about, ...(isPlayers && { lead: MAY_HAVE_TAPPED }) };
  const pending = [
    may("roll") && (isPlayers ? asks("Roll it here", () => ask("roll", { ...call, only: ["heroic"] })) : now("", "Roll it here", "roll")),
    may("roll") && asks("Real dice…", () => ask("roll", { ...call, mend: withDice })),
    tied.length > 0 && now("primary", "Roll again", "settle", { again: true }),
    ...tied.map((winner) => now("", `${winner} wins`, "settle", { winner })),
    tied.length > 0 && asks("Real dice…", () => rollTieAgain(check, tied, true)),
    tied.length > 0 && asks("With modifiers…", () => rollTieAgain(check, tied, false)),
  ];
  const { reroll, boost, effects = [] } = offer ?? {};
  /** @param {"reroll" | "boost"} command @param {Terms} [terms] */
  const sendChosen = (command, terms) => async (/** @type {Terms} */ chosen) => {
    await ensureUnchanged(check);
    return runTerms(command, { id, ...terms, ...chosen });
  };
  /** @param {string} style @param {string} label @param {Terms} [terms] @param {boolean} [needsReason] */
  const rerolls = (style, label, terms, needsReason) =>
    reroll?.choose
      ? opener(`small ${style}`.trim(), `${label}…`, () => chooseDice(check, reroll, { label, mayType: true, needsReason }, sendChosen("reroll", terms)))
      : now(style, label, "reroll", terms);
  const bettering = [
    may("reroll") && reroll && rerolls("gold", reroll.label),
    boost?.label && now("gold", boost.label, "boost", { heroic: true }),
    boost?.several && opener("small gold", `${boost.several}…`, () => choosePoints(check, boost, true, sendChosen("boost"))),
    may("deal") && now("", "Deal", "deal"),
    may("boost") && asks("Add a bonus", () => ask("boost", { heading: "Add a bonus", submit: "Add the bonus", ...about, only: ["mod", "dice"] })),
    ...effects.map(({ command, name, label }) => (command === "reroll" ? rerolls("", label, { effect: name }) : now("", label, command, { effect: name }))),
  ];
  const won = check.outcome === "success";
  const chances = [
    ...(won ? [] : bettering),
    may("collect") && now("", "Collect the debt", "collect"),
    (check.secret || check.hide_dc || check.dice_hidden) && !check.group && asks("Reveal", () => ask("reveal", { heading: "Reveal a roll", submit: "Reveal", ...about })),
  ];
  const name = sentence(reroll?.name ?? "");
  const again = { ...about, heading: name, submit: name, lead: `Roll again on the same terms. The ${reroll?.better ? "better" : "new"} result counts.` };
  const mending = [
    ...(won ? bettering : []),
    may("reroll") && reroll && !reroll.choose && asks(`${reroll.label}, with real dice`, () => ask("reroll", { ...again, submit: reroll.label, only: ["dice"], mend: withDice })),
    boost?.label && !boost.several && boost.amounts[0].throws && asks(`${boost.label}, with real dice`, () => choosePoints(check, boost, true, sendChosen("boost"))),
    ...effects.filter(({ command }) => command === "boost" || !reroll?.choose).map(({ command, name, label }) =>
      asks(`${label}, with real dice`, () => ask(command, { ...about, heading: label, submit: "Record", lead: "", given: { id, effect: name }, only: ["dice"], mend: withDice }))),
    may("free reroll") && (reroll?.choose ? rerolls("", "Free reroll", {}, true) : asks("Free reroll", () => ask("reroll", { ...again, only: ["free", "dice"], mend: withReason }))),
    live && check.origin !== "imported" && asks("Amend", () => askToAmend(check)),
    live && !check.group && asks("Void", () => ask("void", { heading: "Void a roll", submit: "Void", ...about })),
    asks("Note", () => ask("note", { ...NOTE, given: { check: id }, about: summary(check) })),
  ];
  const appeal = check.appeals.find(({ status }) => status === "open");
  if (appeal) chances.unshift(...rulings(check, appeal));
  return {
    shown: [...pending, ...(prominent ? chances : [])].filter(Boolean),
    folded: [...(prominent ? [] : chances), ...mending].filter(Boolean),
  };
}
