// Buttons that do something, and how an answer or a refusal is shown.

import { Refusal } from "../core/api.js";
import { classes, html, local, onArrival, redraw } from "../core/html.js";
import { attempt, failure, newTask, recordedAfterAll } from "../core/tasks.js";
import { sentence } from "../core/text.js";
import { send } from "../core/writes.js";
import { toast } from "./toasts.js";

/** @typedef {import("../core/api.js").Step} Step */
/** @typedef {{done?: () => void, retry?: (step: Step) => unknown}} Ways `retry` sends the same again, as a step says. */

/**
 * A button whose refusal shows as a toast.
 * @param {string} style @param {string} label @param {() => unknown} work @param {{id?: string, title?: string, icon?: View}} extras
 */
export const button = (style, label, work, { id, title, icon } = {}) =>
  local(label, newTask(), (task) => {
    const press = () => attempt(task, () => (async () => work())().catch(complain));
    return html`<button type="button" class=${style} id=${id} title=${title} aria-busy=${task.busy || undefined} onClick=${press}>${icon}${label}</button>`;
  });

/** A command that needs nothing more is a button. What a read would show is on the page already. @param {Step} step @param {Ways} ways */
export function nextStep(step, { done, retry } = {}) {
  const [words, isWhole] = [sentence(step.words), !Object.keys(step.blanks ?? {}).length];
  if (step.method === "GET") return null;
  if (step.kind === "retry" && isWhole && retry) return html`<button key=${words} type="button" class="step" onClick=${() => retry(step)}>${words}</button>`;
  if (step.kind !== "run" || !isWhole) return html`<span>${words}</span>`;
  return local(words, { isDone: false }, (own) => {
    const take = async () => {
      await runTerms(/** @type {keyof Api.Writes} */ (step.command), step.arguments ?? {});
      own.isDone = true;
      done?.();
    };
    return own.isDone ? html`<span>Done.</span>` : button("small", words, take);
  });
}

/** @param {Error} error @param {Ways} [ways] */
export const explained = (error, ways) => [
  html`<strong>${sentence(error.message)}</strong>`,
  error instanceof Refusal && error.steps.map((step) => nextStep(step, ways)),
];

/** Show a failure as a toast. @param {unknown} error */
export function complain(error) {
  const shown = failure(error);
  toast((done) => explained(shown, { done }), { tone: "refusal" });
  if (error instanceof Refusal) error.recorded?.then(() => toast(() => explained(recordedAfterAll())));
}

/** For what a notice begins with. */
export const bringsIntoView = onArrival((element) => element.parentElement?.scrollIntoView({ block: "nearest" }));

/** For a page's content. The browser looked for the address's section before it was drawn. */
export const goesToSection = onArrival(() => document.getElementById(location.hash.slice(1))?.scrollIntoView());

/** Where a form shows why its work failed. @param {Task} task @param {Ways} [ways] */
export function refusal({ error }, ways) {
  const isBad = !(error instanceof Refusal && error.code === "recorded");
  const [, steps] = error ? explained(error, ways) : [];
  return html`
    <div class=${classes("notice", isBad && "refusal")} role="alert">${error && html`<strong ...${bringsIntoView}>${sentence(error.message)}</strong>`}${steps}</div>`;
}

/** @param {string[]} texts */
export const lines = (texts) => texts.map((text) => html`<span>${text}</span>`);

/**
 * What can't be taken back is first refused, with the words of what would go.
 * @type {typeof send}
 */
export const sendOnceSure = (name, body, options) =>
  send(name, body, options).catch((error) => {
    if (error.reason !== "unconfirmed") throw error;
    if (!confirm(sentence(error.message))) throw new Refusal({ code: "not_allowed", reason: "declined", message: "nothing was changed." }, error.status);
    return send(name, Object.assign({}, body, { yes: true }), options);
  });

/**
 * Carry out a command, and show its notices.
 * @type {typeof send}
 */
export async function run(name, body, options) {
  const answer = await sendOnceSure(name, body, options);
  const { notices = [], steps = [], told = [] } = /** @type {Partial<Api.CampaignAnswer>} */ (answer);
  // An erased note is told back just this once, and so is what a new rulebook has dropped.
  const stays = name === "rules load" || told.some(({ type }) => type === "words.erased");
  if (notices.length) toast((done) => [lines(notices), steps.map((step) => nextStep(step, { done }))], { tone: "warm", stays });
  return answer;
}

/**
 * `run`, for terms that come from a form's fields and that only the server can judge.
 * @template {keyof Api.Writes} Name
 * @param {Name} name @param {Terms} terms @param {{key?: string, of?: string}} [options]
 */
export const runTerms = (name, terms, options) => run(name, /** @type {Api.Writes[Name]["given"]} */ (terms), options);

/** navigator.clipboard doesn't exist on plain HTTP, which is how phones reach the table. @param {string} text @param {HTMLElement} pressed */
function copy(text, pressed) {
  const field = Object.assign(document.createElement("textarea"), { className: "unseen", value: text });
  pressed.after(field);
  field.select();
  const copied = document.execCommand("copy");
  field.remove();
  pressed.focus();
  return copied;
}

/** @param {string} label @param {string} text @param {string} [id] */
export const copyButton = (label, text, id) =>
  local(label, { said: "" }, (own) => {
    const press = (/** @type {Heard} */ { currentTarget }) => {
      own.said = copy(text, currentTarget) ? "Copied" : "Can't copy";
      setTimeout(() => {
        own.said = "";
        redraw();
      }, 2000);
    };
    return html`<button type="button" id=${id} onClick=${press}>${own.said || label}</button>`;
  });
