// A player's own rolls: the calls that wait, the latest result, and each roll that still has a second chance.

import { button, onSubmit } from "../core/actions.js";
import { read, send } from "../core/api.js";
import { $, counted, h, icon, redraw } from "../core/dom.js";
import { faces, signKeys } from "../core/forms.js";
import { rollCard } from "../parts/rolls.js";
import { earlierTap, witness } from "./witness.js";

const UNFOLDED = 3;
let glance;
let fetched = [];

const point = () => glance.rules.point;
const paidReroll = () => `Reroll for ${point().one}`;

/** Only a roll that was called ahead has sealed keys. Any other is rolled by the server's own dice. */
async function throwDice(command, check, offer, terms) {
  if (!offer.fingerprint) return send(command, { id: check.id, ...terms });
  try {
    await witness(command, check.id, offer.fingerprint, terms);
  } catch (error) {
    draw();
    throw error;
  }
}

function realDice(command, check, offer, terms) {
  const input = h("input.grow", { inputmode: offer.signs ? "text" : "decimal", required: true, "aria-label": "Real dice", placeholder: offer.dice.join(", ") });
  const form = h("form.stack.tight", offer.signs && signKeys(input), h("div.row", input, h("button", command === "roll" ? "Record" : paidReroll())), h("div.notice.refusal", { role: "alert" }));
  onSubmit(form, () => send(command, { id: check.id, dice: [faces(input.value)], ...terms?.() }));
  return h("details", h("summary", command === "roll" ? "I rolled real dice" : "Reroll with real dice"), form);
}

const sentAlready = () => h("p.soft", "Your earlier tap is on your receipt. Tapping again asks for the same dice.");

/** After a tap the GM may know the word, so any other way of rolling would fail its receipt. */
function callCard({ check, offer, mayType, tap }) {
  const mayPay = offer.moves.includes("heroic");
  const heroic = h("input", { type: "checkbox", checked: mayPay && tap?.heroic, disabled: Boolean(tap) });
  const terms = () => ({ heroic: heroic.checked });
  return h(
    "section.card.turn",
    h("div", h("p.label", `The GM calls #${check.id}`), h("h2", check.title), h("p.soft", check.working)),
    mayPay && h("label.flag", heroic, `Spend ${point().one} for advantage`),
    button(".primary.big", [icon("d20"), "Roll"], () => throwDice("roll", check, offer, terms())),
    tap ? sentAlready() : mayType && realDice("roll", check, offer, terms),
  );
}

function resultCard({ check, offer, mayType, tap, asked }) {
  const may = (move) => offer?.moves.includes(move);
  const buttons = [
    may("reroll") && button(".gold.grow", paidReroll(), () => throwDice("reroll", check, offer)),
    may("paid boost") && button(".gold.grow", `+${point().boost} for ${point().one}`, () => send("boost", { id: check.id, heroic: true })),
    may("deal") && !asked && button(".grow", "Ask for a deal", () => send("ask-deal", { id: check.id })),
  ].filter(Boolean);
  const chances = [h("div.row", buttons), may("reroll") && (tap ? sentAlready() : mayType && realDice("reroll", check, offer))];
  // A stray tap should not throw a success away.
  const folded = () => h("details", h("summary", "Change it anyway"), h("div.stack.tight", chances));
  return h(
    "section.card.result",
    rollCard(check),
    buttons.length > 0 && (check.outcome === "success" ? folded() : chances),
    asked && h("p.soft", "You asked for a deal: a natural 20 now, and the GM is owed a natural 1."),
  );
}

const isOurs = (check) => glance.me.characters.includes(check.character);
const withOffer = (check) => ({ check, offer: glance.offers[check.id] });
const canChange = ({ offer }) => ["reroll", "paid boost", "deal"].some((move) => offer?.moves.includes(move));

function results(waiting) {
  const lines = glance.entries.filter(({ type, check }) => type === "roll" && isOurs(check));
  const recent = lines.map((line) => line.check).filter((check) => check.status === "resolved");
  const isOutdated = (check) => waiting.some((call) => call.character === check.character && (check.kind !== "dice" || call.id > check.id));
  const latest = glance.me.characters
    .map((name) => recent.find((check) => check.character === name))
    .filter((check) => check && !isOutdated(check));
  const older = fetched.filter(({ check }) => !lines.some((line) => line.check.id === check.id));
  return [...recent.map(withOffer).filter((roll) => latest.includes(roll.check) || canChange(roll)), ...older];
}

function draw() {
  const waiting = glance.calls.filter(isOurs);
  const described = ({ check, offer }) => ({
    check,
    offer,
    mayType: glance.me.may_type_dice,
    tap: earlierTap(check.status === "open" ? "roll" : "reroll", check.id, offer?.fingerprint),
    asked: glance.asks.some((ask) => ask.check === check.id),
  });
  const rolls = results(waiting).map(described);
  const cards = [...waiting.map(withOffer).map(described), ...rolls.slice(0, UNFOLDED)];
  redraw($("#turn"), cards, (item) => (item.check.status === "open" ? callCard : resultCard)(item));
  const folded = rolls.slice(UNFOLDED);
  $("#earlier").hidden = !folded.length;
  $("#earlier > summary").textContent = counted(folded.length, "earlier roll");
  redraw($("#earlier > div"), folded, resultCard);
}

/** A glance holds only the latest lines, and a roll can change for as long as its session lasts. */
export async function drawTurn(next) {
  glance = next;
  const holdsTheSession = !glance.state.session || glance.entries.some((entry) => entry.type === "session.started");
  if (holdsTheSession) fetched = [];
  draw();
  if (holdsTheSession) return;
  fetched = (await read("second-chances")).rolls;
  draw();
}
