// The foot of the screen, where the thumb is: the latest result or refusal, and the terms of the next roll.

import { Refusal, isAnswered } from "../core/api.js";
import { html, local } from "../core/html.js";
import { campaign } from "../core/page.js";
import { newTask, submits } from "../core/tasks.js";
import { sentence } from "../core/text.js";
import { refusal, runTerms } from "../parts/actions.js";
import { nameOf } from "../parts/bonuses.js";
import { bound, options, ticks } from "../parts/fields.js";
import { callsToRoll } from "./calls.js";
import { isOurTurn } from "./fight.js";
import { rollLine, sendOwn } from "./own.js";
import { ownResults, resultCard } from "./results.js";
import { chosen, isOurs, newTerms, rollsOwn } from "./state.js";
import { addsAnything, numbersOffered, takesFocus, termsBar } from "./terms.js";
import { facesField } from "./throws.js";

const BY_HAND = `letitroll:${campaign}:real-dice`;
const MOST_TASKS = 4;

/** @typedef {import("./state.js").Seat} Seat */
/** @typedef {import("./state.js").Roll} Roll */

/** Whether the player has said that they roll real dice. */
export const rollsByHand = () => localStorage.getItem(BY_HAND) !== null;

/** @param {Seat} seat @param {number} id @returns {Roll | undefined} */
function asItStands(seat, id) {
  const check = seat.glance.entries.find((entry) => entry.check?.id === id)?.check;
  return ownResults(seat).find((roll) => roll.check.id === id) ?? (check ? { check } : undefined);
}

/** The roll that was last thrown here, or else the newest of this session. @param {Seat} seat @returns {Roll | undefined} */
export function dockedRoll(seat) {
  const { answer, glance, own } = seat;
  if (own.error) return own.standing ?? undefined;
  if (answer && glance.state.position < answer.position) return answer.id === seat.closed ? undefined : { check: answer };
  const newest = glance.entries.find(({ type, check }) => type === "roll" && check?.status === "resolved" && isOurs(seat, check));
  const isThrownHere = answer && answer.position >= (newest?.position ?? 0);
  const roll = isThrownHere ? asItStands(seat, answer.id) : newest?.check?.session === glance.state.session ? asItStands(seat, newest.check.id) : undefined;
  if (roll?.check.status !== "resolved" || roll.check.id === seat.closed) return undefined;
  // A new call has the player's attention, and needs the room.
  return callsToRoll(seat).some(({ check }) => check.id > Math.max(roll.check.id, isThrownHere ? seat.callsBefore : 0)) ? undefined : roll;
}

/** @param {Seat} seat @param {Refusal} error */
function askAgain(seat, error) {
  const { own } = seat;
  const step = error.steps.find((each) => each.command === "ask-again");
  if (!step) return null;
  // The refusal's own spelling of the check would lose a choice of no ability.
  const ask = async () => {
    await runTerms("ask-again", { ...step.arguments, what: own.wish?.what, how: own.how.trim() || null });
    Object.assign(own, { error: null, standing: null });
    seat.closed = dockedRoll(seat)?.check.id ?? 0;
  };
  return local("again", newTask(), (task) => html`
    <form class="stack tight" ...${submits(task, ask)}>
      <div class="row">
        <input class="grow" aria-label="What is different now" placeholder="What is different?" autocomplete="off" ...${bound(own, "how")} />
        <button class="primary">Ask to try again</button>
      </div>
      ${refusal(task)}
    </form>`);
}

/** @param {Seat} seat @param {Error} error */
function refused(seat, error) {
  const { own } = seat;
  if (error instanceof Refusal && own.standing?.check.status === "resolved") {
    const now = asItStands(seat, own.standing.check.id) ?? own.standing;
    return html`<p class="stands" role="alert">That result stands.</p>${resultCard(seat, now)}${askAgain(seat, error)}`;
  }
  const putBack = () => {
    seat.terms = own.terms;
    own.error = null;
  };
  if (error instanceof Refusal && error.code === "recorded") return html`<p class="notice" role="alert">${sentence(error.message)}</p>`;
  const way = isAnswered(error)
    ? (addsAnything(own.terms) || own.terms.task) && html`<button type="button" onClick=${putBack}>Put back what I added</button>`
    : html`<button type="button" class="primary" onClick=${() => sendOwn(seat)}>Try again</button>`;
  const advice = error instanceof Refusal ? error.steps.filter((step) => !step.kind || step.kind === "advice") : [];
  return html`<div class="notice refusal" role="alert"><strong>${sentence(error.message)}</strong>${advice.map(({ words }) => html`<span>${sentence(words)}</span>`)}${way}</div>`;
}

/** @param {Seat} seat @param {NonNullable<Seat["question"]>} question */
function asking(seat, question) {
  const { line, attack, needs } = question;
  const heading = html`<p><b>${sentence(nameOf(line))}</b> <span class="soft">${needs === "ability" ? "with which ability?" : line.formula}</span></p>`;
  if (needs === "faces") {
    const record = (/** @type {Event} */ event) => {
      event.preventDefault();
      return rollLine(seat, line, attack, question.faces);
    };
    const field = facesField(question, "signs" in document.body.dataset && line.kind !== "damage", "The faces, like 8, 16", html`<button class="primary">Record</button>`, takesFocus);
    return html`<form key="${line.kind} ${line.what}" class="stack tight" aria-busy=${seat.own.busy || undefined} onSubmit=${record}>${heading}${field}${refusal(seat.own)}</form>`;
  }
  const pick = (/** @type {string} */ ability) => {
    seat.terms.ability = ability;
    return rollLine(seat, line, attack);
  };
  const abilities = [...Object.keys(seat.glance.rules.abilities), "none"];
  return html`${heading}<div class="bar">${abilities.map((each) => html`<button key=${each} type="button" class="pick" onClick=${() => pick(each)}>${each}</button>`)}</div>`;
}

/** @param {Seat} seat */
function taskFields({ terms, glance }) {
  const tasks = [...new Set(glance.asks.flatMap(({ kind, task }) => (kind === "try" && task) || []))].slice(0, MOST_TASKS);
  const pick = (/** @type {string} */ task) => html`<button key=${task} type="button" class="pick" onClick=${() => Object.assign(terms, { task, panel: "" })}>${task}</button>`;
  return html`
    <label class="field"><span>Task</span><input name="own-task" placeholder="open the vault door" autocomplete="off" enterkeyhint="done" ...${bound(terms, "task")} ...${takesFocus} /></label>
    ${tasks.length > 0 && html`<div class="chips">${tasks.map(pick)}</div>`}
    <label class="field"><span>In what way</span><input name="own-how" placeholder="with a bent hairpin" autocomplete="off" enterkeyhint="done" ...${bound(terms, "how")} /></label>`;
}

/** @param {Seat} seat @param {Api.SheetDocument} sheet */
function moreFields(seat, sheet) {
  const { terms, glance: { rules, state } } = seat;
  const mayPay = state.switches["heroic-points"] === "on" && rules.point.buys.includes("advantage") && sheet.takes.includes("advantage") && state.characters[sheet.name].points > 0;
  const abilities = Object.keys(rules.abilities);
  const setByHand = (/** @type {Heard} */ { currentTarget: { checked } }) => {
    seat.isByHand = checked;
    if (checked) localStorage.setItem(BY_HAND, "");
    else localStorage.removeItem(BY_HAND);
  };
  return html`
    ${abilities.length > 0 && html`<label class="field"><span>Use the skill with</span><select ...${bound(terms, "ability")}><option value="">its usual ability</option>${options(abilities)}</select></label>`}
    ${mayPay && html`<label class="flag"><input type="checkbox" ...${ticks(terms, "heroic")} />Spend ${rules.point.one} for advantage</label>`}
    ${seat.me.may_type_dice && html`<label class="flag"><input type="checkbox" checked=${seat.isByHand} onInput=${setByHand} />I roll real dice: ask me for the faces</label>`}`;
}

/** @param {Seat} seat */
export function dock(seat) {
  const { own, question, glance } = seat;
  const [roll, sheet] = [dockedRoll(seat), seat.sheets.of(chosen(seat))];
  const close = () => {
    if (question) seat.terms = newTerms();
    Object.assign(seat, { question: null });
    Object.assign(own, { error: null, standing: null });
    seat.closed = dockedRoll(seat)?.check.id ?? seat.closed;
  };
  const asked = glance.asks.find((ask) => ask.kind === "again");
  const content = question ? asking(seat, question) : own.error ? refused(seat, own.error) : roll && resultCard(seat, roll);
  const bar = sheet && rollsOwn(seat) && termsBar(seat.terms, {
    takes: sheet.takes,
    numbers: numbersOffered(sheet),
    quickMods: glance.rules.quick_mods,
    effects: glance.state.characters[sheet.name].effects.map(({ name }) => name),
    task: () => taskFields(seat),
    more: () => moreFields(seat, sheet),
  });
  return html`
    <div key="dock" id="dock" class=${content ? "shows" : undefined} hidden=${!(content || bar || isOurTurn(seat))}>
      <div class="outcome" aria-live="polite">
        ${content && !seat.terms.panel && [html`<button key="close" type="button" class="close" aria-label="Put this away" onClick=${close}>×</button>`, html`<div key="content" class="stack tight">${content}</div>`]}
      </div>
      ${isOurTurn(seat) && !content && html`<p class="your-turn">It is your turn.</p>`}
      ${asked && !content && html`<p class="set">You asked to try <b>${asked.task ?? asked.what}</b> again. It is up to the GM.</p>`}
      ${bar}
    </div>`;
}
