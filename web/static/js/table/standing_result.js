// A refused try: the result that stands, and the ways on.

import { act, button, run } from "../core/actions.js";
import { read } from "../core/api.js";
import { $, fill, h, sentence } from "../core/dom.js";
import { gmMoves } from "./moves.js";
import { rollCard } from "../parts/rolls.js";

/** `retry` makes the refused roll again, with any terms that it is given added. */
export async function showLocked(error, tried, retry) {
  const panel = $("#locked");
  const { check, offer } = await read(`offer/${error.check}`);
  const why = h("input", { placeholder: "they found a crowbar", autocomplete: "off", "aria-label": "What is different now?" });
  const reasoned = (work) => async () => {
    why.setCustomValidity(why.value.trim() ? "" : "Say what is different, for the log.");
    const valid = why.reportValidity();
    why.setCustomValidity("");
    if (valid) await work(why.value);
  };
  const change = reasoned(async (reason) => {
    // The reason for trying a secret again is a secret too.
    await run("change", { why: reason, task: error.task ? [error.task] : [], secret: check.secret || Boolean(tried.secret) });
    await retry();
  });
  const overrule = reasoned((reason) => retry({ override: reason }));
  const stands = check.status !== "open";
  why.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    act(why, stands ? change : overrule);
  };
  fill(
    panel,
    h("strong", sentence(error.message)),
    rollCard(check, (each) => (each === check ? gmMoves(check, offer, true) : {})),
    h("label.field", h("span", "What is different now?"), why),
    h("div.row", stands && button(".primary", "The situation changed: roll", change), button("", "Overrule", overrule)),
    stands && h("small", error.task ? "If this is another task, give it a name of its own." : "A change releases all of this scene's results that have no task, and overruling only this one. If the party has moved on, go to a new scene."),
  );
  document.addEventListener("recorded", () => fill(panel), { once: true });
  panel.scrollIntoView({ block: "nearest" });
  why.focus({ preventScroll: true });
}
