// Why the roll in the form was refused, and the ways on. `retry` sends the form again.

import { button, complain, explained, run } from "../core/actions.js";
import { read } from "../core/api.js";
import { $, fill, h, sentence } from "../core/dom.js";
import { abilityButtons, isTyping, respell, rollers } from "./chooser.js";
import { gmMoves } from "./moves.js";
import { rollCard } from "../parts/rolls.js";

const refusal = $("#composer > .refusal");
const panel = $("#locked");
const EACH = "everyone must do it for themselves";

export function clearRefusal() {
  fill(refusal);
  fill(panel);
}

function show(...content) {
  fill(refusal, content);
  refusal.scrollIntoView({ block: "nearest" });
}

async function showLocked({ message, details }, retry) {
  const heading = h("strong", sentence(message));
  fill(panel, heading);
  const { check, offer } = await read(`offer/${details.check}`);
  // The GM may have gone on meanwhile.
  if (!heading.isConnected) return;
  const why = h("input", { placeholder: "they found a crowbar", autocomplete: "off", "aria-label": "What is different now?" });
  const reasoned = (term) => () => {
    why.setCustomValidity(why.value.trim() ? "" : "Say what is different, for the log.");
    const valid = why.reportValidity();
    why.setCustomValidity("");
    if (valid) retry({ override: undefined, changed: undefined, [term]: why.value });
  };
  const stands = check.status !== "open";
  why.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    reasoned(stands ? "changed" : "override")();
  };
  // Not what the GM typed: that may be about a secret roll, and the amendment is as public as the result that stands.
  const letEachRoll = () => retry({}, { id: check.id, each: true, why: EACH });
  fill(
    panel,
    heading,
    rollCard(check, (each) => (each === check ? gmMoves(check, offer, true) : {})),
    h("label.field", h("span", "What is different now?"), why),
    h(
      "div.row",
      stands && button(".primary", "The situation changed: roll", reasoned("changed")),
      button("", "Overrule", reasoned("override")),
      details.each && button("", "Everyone must do it: roll", letEachRoll),
    ),
    stands && h("small", details.task ? "If this is another task, give it a name of its own." : "If the party has moved on, go to a new scene."),
  );
  if (isTyping()) return;
  panel.scrollIntoView({ block: "nearest" });
  why.focus({ preventScroll: true });
}

function showUnknown(error, retry) {
  const { name, nearest = [] } = error.details;
  // The character stays even if the roll is refused again, so that several strangers can be added in turn.
  const add = async () => {
    await run("character add", { name, npc: true });
    retry();
  };
  const uses = nearest.map((right) => [right, respell(name, right)]).filter(([, onclick]) => onclick);
  const buttons = [
    uses.map(([right, onclick]) => h("button.small", { type: "button", onclick }, `Use ${right}`)),
    rollers().includes(name) && button(".small", `Add ${name} as your character, and roll`, add),
  ];
  show(explained(error), h("div.row", buttons));
}

function showAbilities({ message, details }) {
  const note = h("small", "To settle it for good, pair the skill in Set-up.");
  show(h("strong", sentence(message)), h("div.row", abilityButtons(details.character)), note);
}

export function showRefusal(error, retry) {
  if (error.code === "locked") showLocked(error, retry).catch((failure) => complain(failure, refusal));
  else if (error.code === "unknown_name") showUnknown(error, retry);
  else if (error.reason === "unpaired_skill") showAbilities(error);
  else complain(error, refusal);
}

// A reroll or a void made from the panel outdates the result in it.
document.addEventListener("recorded", () => fill(panel));
