// All that waits for the GM: asks, appeals, open calls, own rolls with no DC, and players at the door.

import { read } from "../core/api.js";
import { html, local, redraw, still } from "../core/html.js";
import { counted } from "../core/text.js";
import { button, complain, run } from "../parts/actions.js";
import { askToAmend } from "../parts/amendments.js";
import { newcomers } from "../parts/arrivals.js";
import { opener } from "../parts/commands.js";
import { bound } from "../parts/fields.js";
import { rulings } from "../parts/moves.js";
import { rollCard, spelled, summary } from "../parts/rolls.js";
import { answered } from "./answers.js";
import { takeUp } from "./choices.js";
import { dcButtons } from "./difficulties.js";
import { hueOf, tableMoves, worded } from "./feed.js";
import { inItsWords, kept, table } from "./state.js";

/** The ids of the own rolls that the GM has left without a DC. */
const unjudged = kept("unjudged");
const MOST_KEPT = 100;
/** How many lines before the feed's are looked through for such rolls, once the table has been quiet for so many milliseconds. */
const [MOST_LINES, QUIET] = [300, 600];

/** @param {Api.AskDocument} asked */
const dismiss = ({ position }) => button("small", "Dismiss", () => run("dismiss", { event: position }));

/** The roll may be far older than the feed's lines. @param {number | null} id */
const rollLine = (id) => id !== null && answered("roll", { id }, (query) => read("offer/{id}", query), (found) => html`<small>${found ? summary(found.check) : `#${id}`}</small>`);

/** The facts are the opening of the roll's audit. @param {Api.AskDocument} asked @param {Api.AppealDocument} appeal @param {number} id */
const appealed = ({ character }, appeal, id) =>
  answered("appeal", { id }, (query) => read("audit/{id}", query), (audit) => html`
    <div><b>${character}</b> appeals #${id}<p class="aside">${appeal.why}</p>${appeal.proposal && html`<p>Proposes: <b>${appeal.proposal}</b></p>`}</div>
    ${audit && html`
      <p>${summary(audit)}</p>
      <small>${audit.summary.join(" ")}</small>
      <div class="row">${rulings(audit, appeal)}${audit.origin !== "imported" && opener("small quiet", "Amend", () => askToAmend(audit))}</div>`}`);

/** @param {Api.AskDocument} asked */
function askCard(asked) {
  const { character, task, how, what, check: id, appeal } = asked;
  if (appeal && id !== null) return appealed(asked, appeal, id);
  const isAllowed = id !== null && table.glance.offers[id]?.moves.includes("deal");
  const [words, answer] =
    asked.kind === "again" ? [`asks to try ${what} again${task ? `: ${task}` : ""}`, button("small primary", "Allow", () => run("allow", { event: asked.position }))]
    : asked.kind === "deal" ? [`asks for a deal${isAllowed ? "" : ", which the rules no longer allow"}`, isAllowed && button("small primary", "Make the deal", () => run("deal", { id }))]
    : [`tries: ${task}`, opener("small primary", "Set the check", () => takeUp(asked))];
  return html`<div><b>${character}</b> ${words}${how && html`<p class="aside">${how}</p>`}${rollLine(id)}</div><div class="row">${answer}${dismiss(asked)}</div>`;
}

/** Those of these lines that are a player's own roll of this scene, and have no DC yet. @param {Api.EntryDocument[]} lines */
function lackingADc(lines) {
  const [{ state }, left] = [table.glance, unjudged.get().split(" ")];
  const waits = (/** @type {Api.RollDocument} */ { id, awaits, status, scene, session }) =>
    awaits.includes("dc") && status !== "open" && scene === state.scene && session === state.session && !left.includes(String(id));
  return lines.filter(({ type, check }) => type === "roll" && check && waits(check));
}

/** The rolls that wait for a DC, and the position up to which all of them are known. The feed has only the latest lines. */
const known = { lines: /** @type {Api.EntryDocument[]} */ ([]), upTo: 0, timer: 0 };

const feedStart = () => table.glance.entries.at(-1)?.position ?? 0;
const olderLines = () => lackingADc(known.lines).filter(({ position }) => position < feedStart());

/** Call it after each glance. It reads the lines before the feed's only if some are unknown, or hold a roll that waits. */
export function keepOwnRolls() {
  const { glance } = table;
  const { session, position } = glance.state;
  const holdsTheSession = !session || glance.entries.some(({ type }) => type === "session.started");
  const [isComplete, older] = [holdsTheSession || known.upTo >= feedStart(), olderLines()];
  const asItStands = (/** @type {Api.EntryDocument} */ line) => ({ ...line, check: glance.entries.find(({ check }) => check?.id === line.check?.id)?.check ?? line.check });
  known.lines = [...lackingADc(glance.entries), ...older.map(asItStands)];
  if (isComplete) known.upTo = position;
  clearTimeout(known.timer);
  // An undo can take an old roll's DC away again.
  const mayBeBack = !holdsTheSession && glance.entries.some(({ type, check }) => type !== "roll" && check?.awaits.includes("dc"));
  if (isComplete && !older.length && !mayBeBack) return;
  const take = (/** @type {Api.LogPage} */ { entries }) => {
    if (table.glance === glance) Object.assign(known, { lines: lackingADc([...glance.entries, ...entries.reverse()]), upTo: position });
    redraw();
  };
  // If this fails, so does the stream, and the next update reads them again.
  known.timer = setTimeout(() => read("log", { session, before: feedStart(), limit: MOST_LINES }).then(take, () => {}), QUIET);
}

/** @param {Api.EntryDocument[]} lines */
const ownItems = (lines) => lines.map(({ check }) => check && html`<li key=${check.id} class="notice" data-own=${check.id}>${ownCard(check)}</li>`);

/** @param {Api.RollDocument} check */
const ownCard = (check) =>
  local("own", { task: "", dc: "", isSent: false }, (own) => {
    const { id, character, kind, awaits } = check;
    const { asks } = table.glance;
    const word = inItsWords(kind, "DC");
    const give = async (/** @type {string} */ dc) => {
      if (own.isSent || !(dc || own.task.trim())) return;
      own.isSent = true;
      await run("amend", { id, dc: dc || undefined, task: own.task.trim() || undefined }).catch(complain);
      Object.assign(own, { isSent: false, ...(!dc && { task: "" }) });
    };
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      return give(own.dc.trim());
    };
    const leave = () => unjudged.set([...unjudged.get().split(" "), id].slice(-MOST_KEPT).join(" "));
    const tried = awaits.includes("task") ? asks.filter((each) => each.kind === "try" && each.character === character) : [];
    const basis = [spelled(check), own.task, own.dc, word, JSON.stringify([tried, table.glance.rules.dcs])];
    return still(basis, () => html`
      <form class="stack tight" onSubmit=${submit}>
        <p class="spread"><span><b>${check.title}</b> <span class="soft">#${id}</span></span><b class="total">${check.score ?? check.total}</b></p>
        ${kind !== "attack" && html`<div class="picks">${dcButtons((dc, name) => give(name || dc))}</div>`}
        <div class="row">
          ${awaits.includes("task") && html`<input class="grow" list="tasks" aria-label="Task of #${id}" placeholder="task, if any" autocomplete="off" ...${bound(own, "task")} />`}
          <input class="brief" list="named-dcs" aria-label="${word} of #${id}" placeholder=${word} autocomplete="off" autocapitalize="none" ...${bound(own, "dc")} />
          <button class="small" hidden=${!own.dc && !own.task}>Set</button>
          <button type="button" class="small quiet" onClick=${leave}>Needs no ${word}</button>
          ${tried.map(({ task }) => html`<button type="button" class="pick" aria-pressed=${own.task === task} onClick=${() => (own.task = task ?? "")}>${task}</button>`)}
        </div>
      </form>`);
  });

function offerToPlayers() {
  const declined = kept("players-roll declined");
  return table.glance.rules.switches["players-roll"] !== "on" && !declined.get() && html`
    <div id="players-roll" class="row soft">
      <span class="grow">Players could roll from their own sheets.</span>
      ${button("small", "Let them", () => run("rules set", { switches: ["players-roll=on"] }))}
      <button type="button" class="small quiet" onClick=${() => declined.set("yes")}>No thanks</button>
    </div>`;
}

/** @param {import("../parts/arrivals.js").Arrivals} arrivals */
export const countWaiting = (arrivals) => table.glance.asks.length + table.glance.calls.length + lackingADc(table.glance.entries).length + olderLines().length + arrivals.now.waiting.length;

/** @param {import("../parts/arrivals.js").Arrivals} arrivals */
export function waiting(arrivals) {
  const { asks, calls } = table.glance;
  const [older, count] = [olderLines(), countWaiting(arrivals)];
  return html`
    ${offerToPlayers()}
    <section id="waiting" aria-label="Waiting for you" hidden=${!count}>
      <h2 class="label">Waiting <span class="tag waiting">${count}</span></h2>
      <div class="stack tight">
        ${newcomers(arrivals)}
        <ul id="asks" class="stack tight" aria-label="What the players ask" aria-live="polite">
          ${asks.map((asked) => html`<li key=${asked.position} class="notice">${askCard(asked)}</li>`)}
        </ul>
        <ul id="own" class="stack tight" aria-label="Own rolls with no DC">
          ${ownItems(lackingADc(table.glance.entries))}
        </ul>
        ${older.length > 0 && html`<details id="older-own"><summary>${counted(older.length, "earlier roll")} with no DC</summary><ul class="stack tight">${ownItems(older)}</ul></details>`}
        <ul id="calls" class="feed" aria-label="Open calls">
          ${calls.map((call) => html`<li key=${call.id} data-place="roll ${call.id}" class=${hueOf(call)}>${rollCard(worded(call), (each) => tableMoves(each, false))}</li>`)}
        </ul>
      </div>
    </section>`;
}
