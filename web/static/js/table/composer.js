// The form in which the GM makes a roll, with its odds.

import { button, explained, onSubmit, reworded, run } from "../core/actions.js";
import { campaign, post, Refusal } from "../core/api.js";
import { abilityButtons, arrange, choose, chosen, clearRows, everyoneRolls, kind, learn, missing, pick, rollers } from "./chooser.js";
import { $, $$, fill, h, percent } from "../core/dom.js";
import { clearTerms, readTerms } from "../core/forms.js";
import { coalesced } from "../core/live.js";
import { showLocked } from "./standing_result.js";

const form = $("#composer");
const refusal = $(":scope > .refusal", form);
// Secrecy stays on until it is turned off: a roll can be revealed later, but never unseen.
const SECRECY = ["secret", "hide_dc"];
const LASTING = [...SECRECY, "dc", "formula"];
const CALLABLE = ["check", "save", "attack"];

const terms = () => ({ ...readTerms(form), ...chosen() });
const asCall = (body) => ({ what: "", ...body, kind: kind() === "team" ? "check" : kind() });

function oddsBar(odds) {
  const bars = ["success", "partial", "failure"].filter((outcome) => odds[outcome]).map((outcome) => {
    const bar = h(`i.${outcome}`);
    bar.style.flexGrow = odds[outcome] * 100;
    return bar;
  });
  const partial = odds.partial > 0 && `, ${percent(odds.partial)} partial`;
  return [h("p.spread", h("span", h("b", percent(odds.success)), " to succeed", partial), h("span.soft", odds.working)), h("div.chances", bars)];
}

const showOdds = coalesced(async () => {
  const { dice, override, npc, task, how, ...body } = terms();
  const say = (text) => fill($("#odds"), h("p.soft", text));
  if (everyoneRolls() || kind() === "dice") return say(missing());
  if (missing() || !(body.dc || body.auto)) return say(missing() ?? "Choose a DC to see the odds.");
  await post("odds", asCall(body)).then((odds) => fill($("#odds"), oddsBar(odds)), (error) => say(reworded(error.message)));
});

function refresh(changed) {
  const taken = $('[name="kind"]:checked', form).dataset.terms.split(" ");
  for (const term of $$("[data-term]", form)) {
    const { term: name, notFor } = term.dataset;
    term.hidden = !taken.includes(name) || notFor.split(" ").includes(kind()) || (name === "dice" && everyoneRolls());
    for (const input of $$("input", term)) input.disabled = term.hidden;
  }
  arrange(changed);
  const { secret, dice } = terms();
  form.classList.toggle("hushed", Boolean(secret));
  $("#roll-label").textContent = (dice?.length ? "Record" : "Roll") + (secret ? " in secret" : "");
  // A player never sees a secret call, so could never roll it.
  $("#call").hidden = !CALLABLE.includes(kind()) || Boolean(secret || dice?.length);
  const folded = Object.keys(readTerms($("details", form))).length;
  $("summary", form).textContent = folded ? `More terms (${folded} set)` : "More terms";
  showOdds();
}

function showUnknown(error, command, body) {
  const stranger = rollers().find((name) => error.message.includes(`character "${name}"`));
  const slip = [form.elements.other, form.elements.what].find((input) => error.message.includes(`"${input.value.trim()}"`));
  const buttons = [
    slip && error.nearest?.map((name) => h("button.small", { type: "button", onclick: () => pick(slip, name) }, `Use ${name}`)),
    stranger && button(".small", `Add ${stranger} as your character, and roll`, () => attempt(command, { ...body, npc: true })),
  ];
  fill(refusal, explained(error), h("div.row", buttons));
  refusal.scrollIntoView({ block: "nearest" });
}

function showAbilities(error) {
  fill(refusal, h("strong", reworded(error.message)), h("div.row", abilityButtons()), h("small", "To settle it for good, pair the skill in Set-up."));
  refusal.scrollIntoView({ block: "nearest" });
}

async function attempt(command, body) {
  try {
    await run(command, body);
    clearTerms(form, LASTING);
    clearRows();
    form.dispatchEvent(new Event("input"));
    form.dispatchEvent(new Event("rolled"));
  } catch (error) {
    if (error.code === "locked") await showLocked(error, body, (more) => attempt(command, { ...body, ...more }));
    else if (error.code === "unknown_name") showUnknown(error, command, body);
    else if (error.message.startsWith("which ability goes with") && abilityButtons().length) showAbilities(error);
    else throw error;
  }
}

/** Start a check from what a player said they try. */
export function takeUp(ask) {
  form.elements.task.value = ask.task ?? "";
  form.elements.how.value = ask.how ?? "";
  choose(ask.character);
  $("#uses button, [name='what']", form).focus();
}

export function update(glance) {
  learn(glance);
  refresh();
}

form.addEventListener("input", ({ target }) => {
  if (target.closest("#locked")) return;
  fill(refusal);
  fill($("#locked"));
  refresh(target);
});
// Not even a visit to another page, or a phone reloading its tab, turns secrecy off.
for (const name of SECRECY) {
  const [box, key] = [form.elements[name], `letitroll:${campaign}:${name}`];
  box.checked = sessionStorage.getItem(key) === "true";
  box.onchange = () => sessionStorage.setItem(key, box.checked);
}
for (const each of $$("#dcs button")) each.onclick = () => pick(form.elements.dc, each.value);
onSubmit(form, (pressed) => {
  if (missing()) throw new Refusal({ code: "bad_input", message: missing() });
  return pressed === "call" ? attempt("call", asCall(terms())) : attempt(kind(), terms());
});
