// The form in which the GM makes a roll. Sending a roll takes its terms out of the form, which is then free for the next.

import { badInput } from "../core/api.js";
import { $, $$ } from "../core/dom.js";
import { mount } from "../core/html.js";
import { campaign } from "../core/page.js";
import { isResting, rest } from "../core/tasks.js";
import { keyboardFor } from "../core/terms.js";
import { signKeys } from "../parts/fields.js";
import { arrange, asCall, choice, choose, hasOwnDc, hasRows, isTyping, kind, learn, missing, moveOn, pick, restore, rollers, terms } from "./chooser.js";
import { clearTerms, fillTerms, readTerms } from "./fields.js";
import { showOdds } from "./odds.js";
import { enqueue, holdsRolls, listen, sendAll, setAside, unsent } from "./queue.js";
import { clearRefusal, showRefusal } from "./refusals.js";

const form = $("#composer");
const more = $("details", form);
// Secrecy stays on until it is turned off: a roll can be revealed later, but never unseen.
const SECRECY = ["secret", "hide_dc"].filter((name) => form.elements[name]);
const LASTING = [...SECRECY, "dc", "formula"];
const CALLABLE = ["check", "save", "attack"];
const keys = $("#keys");
/** @param {string} name */
const storageKey = (name) => `letitroll:${campaign}:${name}`;

/** Whether the form has changed since its last roll was sent. */
let touched = true;
/** The refused roll whose terms are back in the form. @type {import("./queue.js").Sent | null} */
let mending = null;
/** The player's try whose words are in the form. @type {Api.AskDocument | null} */
let answering = null;
/** Whether the characters and the rules have arrived. */
let isReady = false;

/** @param {HTMLInputElement} [changed] */
function refresh(changed) {
  if (!isReady) return;
  arrange(changed);
  const taken = $('[name="kind"]:checked', form).dataset.terms.split(" ");
  const elsewhere = [
    ...(hasRows() ? ["dice", "helper", "heroic"] : []),
    ...(hasOwnDc() ? ["dc"] : []),
    ...(kind() === "contest" ? ["mod"] : []),
  ];
  for (const term of $$("[data-term]", form)) {
    const { term: name, notFor } = term.dataset;
    term.hidden = !taken.includes(name) || notFor.split(" ").includes(kind()) || elsewhere.includes(name);
    for (const input of $$("input", term)) input.disabled = term.hidden;
  }
  form.elements.dice.inputMode = keyboardFor(kind() === "dice" ? form.elements.formula.value : undefined);
  keys.hidden = form.elements.dice.disabled || form.elements.dice.inputMode === "decimal";
  if (answering && rollers().length && !rollers().includes(answering.character)) dropAsk(["how"]);
  const { secret, dice } = terms();
  form.classList.toggle("hushed", Boolean(secret));
  $("#roll-label").textContent = (dice?.length ? "Record" : "Roll") + (secret ? " in secret" : "");
  // A player never sees a secret call, so could never roll it.
  $("#call").hidden = !CALLABLE.includes(kind()) || Boolean(secret || dice?.length);
  const folded = Object.keys(readTerms(more)).map((name) => $(`[data-term="${name}"]`, more).dataset.label);
  $("summary", form).textContent = folded.length ? `More terms: ${folded.join(", ")}` : "More terms";
  // Not even a visit to another page, or a phone reloading its tab, turns secrecy off.
  for (const name of SECRECY) sessionStorage.setItem(storageKey(name), form.elements[name].checked);
  showOdds();
}

/** Take the player's words out of these fields, unless the GM has made them their own. @param {("task" | "how")[]} names */
function dropAsk(names) {
  for (const name of names) if (form.elements[name].value === answering?.[name]) form.elements[name].value = "";
}

/** Start a check from what a player said they try. @param {Api.AskDocument} ask */
export function takeUp(ask) {
  form.elements.task.value = ask.task ?? "";
  form.elements.how.value = ask.how ?? "";
  // As the fields hold them, since a field drops line breaks.
  answering = { ...ask, task: form.elements.task.value, how: form.elements.how.value };
  choose(ask.character);
  $("#uses button, [name='what']", form).focus();
}

/** @param {Api.Glance} glance */
export function update(glance) {
  learn(glance);
  isReady = true;
  if (answering && !glance.asks.some((ask) => ask.position === answering?.position)) {
    dropAsk(["task", "how"]);
    answering = null;
  }
  refresh();
}

/** Whether loading the page again would lose a roll that was begun or sent. */
export function holdsWork() {
  const isBegun = () => rollers().length > 0 || Object.keys(readTerms(form)).some((name) => !SECRECY.includes(name));
  return holdsRolls() || (touched && isBegun());
}

/** @param {import("./fields.js").Typed} body */
function labelOf({ who, what, members, formula, task, dice }) {
  const faces = dice?.length && `real dice ${dice.join(" / ")}`;
  return [members?.join(", ") ?? who, what, formula, task, faces].filter(Boolean).join(", ");
}

/**
 * `added` are terms that the form doesn't hold, and `amend` is an amendment that clears the way for the roll.
 * @param {string | undefined} pressed @param {Terms} added @param {Api.Amend | null} amend
 */
function send(pressed, added = {}, amend = null) {
  const lack = missing();
  if (lack) return showRefusal(badInput(lack));
  const given = { ...terms(), ...added };
  /** @type {[keyof Api.Writes, import("./fields.js").Typed]} */
  const [command, body] = pressed === "call" ? ["call", asCall(given)] : [kind(), given];
  // A GM who watches the dice may have typed the next ones over a refusal without seeing it.
  if (mending?.body.dice?.length && !mending.wasSeen && String(mending.body.dice) !== String(body.dice)) setAside(mending);
  enqueue({ command, body, amend, label: labelOf(body), pressed, answering, choice: choice(), typed: readTerms(form) });
  if ($("#locked:focus-within, .refusal:focus-within, details:focus-within", form)) form.focus({ preventScroll: true });
  [touched, mending, answering] = [false, null, null];
  clearRefusal();
  clearTerms(form, LASTING);
  moveOn();
  refresh();
  rest();
}

/** @param {import("./queue.js").Sent} roll */
function mend(roll) {
  if (mending?.body.dice?.length) setAside(mending);
  [touched, mending, answering] = [true, roll, roll.answering];
  clearRefusal();
  clearTerms(form, SECRECY);
  restore(roll.choice);
  fillTerms(form, roll.typed);
  refresh();
  if (isTyping()) /** @type {HTMLInputElement} */ (document.activeElement).select();
  showRefusal(roll.error, (added, amend) => send(roll.pressed, added, amend));
}

listen({
  mend,
  refused: (roll) => (touched || unsent().length ? setAside(roll) : mend({ ...roll, wasSeen: !isTyping() })),
  recorded: ({ id, rolls }) => {
    if (touched || unsent().length) return;
    more.open = false;
    form.dispatchEvent(new CustomEvent("rolled", { detail: rolls?.at(-1)?.id ?? id }));
  },
});

form.addEventListener("input", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  if (target.closest("#locked")) return;
  touched = true;
  clearRefusal();
  refresh(target);
});
form.onsubmit = (/** @type {SubmitEvent} */ event) => {
  event.preventDefault();
  // With nothing new in the form, a press is a double tap, or a wish to hurry the roll that is on its way.
  const isRepeat = !touched && (isResting() || unsent().some((roll) => roll.error || roll.body.dice?.length));
  if (isRepeat) sendAll();
  else send(event.submitter?.getAttribute("value") ?? undefined);
};
for (const name of SECRECY) form.elements[name].checked = sessionStorage.getItem(storageKey(name)) === "true";
mount("keys", () => signKeys((sign) => pick(form.elements.dice, `${form.elements.dice.value} ${sign}`.trim())));
for (const each of $$("#dcs button")) each.onclick = () => pick(form.elements.dc, each.value);
