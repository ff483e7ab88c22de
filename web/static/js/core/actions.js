// Doing what a button says: once, and with the answer or the refusal shown.

import { Refusal, send } from "./api.js";
import { $, fill, h, sentence, toast } from "./dom.js";

const DOUBLE_TAP = 350;

/** A command that needs nothing more is a button. What a read would show is on the page already. */
function nextStep({ words, kind, method, command, arguments: body, blanks }) {
  if (method === "GET") return null;
  if (kind !== "run" || Object.keys(blanks).length) return h("span", sentence(words));
  const made = button(".small", sentence(words), async () => {
    const shown = made.parentElement;
    await run(command, body);
    if (shown.closest("#toasts")) shown.remove();
    else made.replaceWith(h("span", "Done."));
  });
  return made;
}

export const explained = (error) => [h("strong", sentence(error.message)), (error.steps ?? []).map(nextStep)];

export function complain(error, place) {
  if (!error.code) reportError(error);
  if (!place) return toast(explained(error), "refusal");
  fill(place, explained(error));
  place.scrollIntoView({ block: "nearest" });
}

let waking;

export const isResting = () => document.body.classList.contains("busy");

/** The second tap of a double tap could land on a button that has just appeared, so all of them rest a moment. */
export function rest() {
  document.body.classList.add("busy");
  clearTimeout(waking);
  waking = setTimeout(() => document.body.classList.remove("busy"), DOUBLE_TAP);
  return new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
}

// A key that is held down repeats, and each Enter would press a button or send a form again.
addEventListener("keydown", (event) => {
  if (!event.repeat || event.key !== "Enter") return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

const busy = new Set();

export async function act(source, work, place) {
  if (busy.has(source)) return;
  busy.add(source);
  source.setAttribute("aria-busy", "true");
  const rested = rest();
  if (place) fill(place);
  try {
    await work();
    await rested;
  } catch (error) {
    complain(error, place);
  } finally {
    busy.delete(source);
    source.removeAttribute("aria-busy");
  }
}

export const button = (style, label, work) =>
  h(`button${style}`, { type: "button", onclick: (event) => act(event.currentTarget, work) }, label);

/** `work` gets the value of the button that was pressed. */
export function onSubmit(form, work) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act(form, () => work(event.submitter?.value), $(":scope > .refusal", form));
  };
}

/** What can't be taken back is first refused, with the words of what would go. */
async function sendOnceSure(command, body, key) {
  try {
    return await send(command, body, key);
  } catch (error) {
    if (error.reason !== "unconfirmed") throw error;
    if (!confirm(sentence(error.message))) throw new Refusal({ code: "not_allowed", reason: "declined", message: "nothing was changed." });
    return send(command, { ...body, yes: true }, key);
  }
}

export async function run(command, body, key) {
  const answer = await sendOnceSure(command, body, key);
  // An erased note is told back just this once.
  const stays = answer.told?.some(({ type }) => type === "words.erased");
  if (answer.notices?.length) toast([answer.notices.map((text) => h("span", text)), answer.steps.map(nextStep)], "warm", stays);
  return answer;
}
