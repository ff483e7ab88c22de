// The log up to the cursor, and its filters.

import { html } from "../core/html.js";
import { bound, options } from "../parts/fields.js";
import { feed } from "../parts/rolls.js";
import { go, pause, toEnd } from "./player.js";
import { readAtCursor, readSuggestions } from "./reading.js";
import { clearFilters, isSearching, position, replay } from "./state.js";

const SUGGESTED = /** @type {const} */ (["skill", "task"]);

/** On a narrow screen, the log is far below the stage. */
export const showLog = () => document.getElementById("log")?.scrollIntoView({ block: matchMedia("(max-width: 72rem)").matches ? "start" : "nearest" });

export function toSearch() {
  showLog();
  document.getElementById("search")?.focus();
}

/** @param {keyof typeof replay.filters} name */
function refilter(name) {
  pause();
  // A session opens at its start, where there is nothing yet to find.
  if (position() === replay.timeline?.start) toEnd();
  else readAtCursor();
  if (name === "skill" || name === "task") readSuggestions();
}

/** @param {keyof typeof replay.filters} name */
const tied = (name) => bound(replay.filters, name, () => refilter(name));

/** @param {"skill" | "task"} name @param {string} label */
const suggesting = (name, label) => html`
  <input name=${name} placeholder="Any ${name}" aria-label=${label} autocapitalize="none" autocomplete="off" list="${name}s" onFocus=${readSuggestions} ...${tied(name)} />
  <datalist id="${name}s">${replay.suggestions?.[name].fitting.map((value) => html`<option key=${value} value=${value} />`)}</datalist>`;

/** @param {"since" | "until"} name @param {string} label */
const day = (name, label) => html`<label class="day"><span>${label}</span><input name=${name} type="date" min="1971-01-01" max="9998-12-31" ...${tied(name)} /></label>`;

function nearest() {
  const use = (/** @type {"skill" | "task"} */ name, /** @type {string} */ value) => () => {
    replay.filters[name] = value;
    refilter(name);
  };
  const names = SUGGESTED.flatMap((name) => replay.suggestions?.[name].nearest.map((value) => html`<button type="button" class="small" onClick=${use(name, value)}>${value}</button>`) ?? []);
  return names.length > 0 && isSearching() && html`<p class="row" id="nearest">Did you mean ${names}</p>`;
}

const filters = () => html`
  <form id="filters" role="search" onSubmit=${(/** @type {Heard} */ event) => event.preventDefault()}>
    <input id="search" name="search" type="search" placeholder="Search up to the cursor" aria-label="Search" ...${tied("search")} />
    <select name="character" aria-label="Character" ...${tied("character")}><option value="">Anyone</option>${options(replay.timeline?.characters ?? [])}</select>
    <select name="outcome" aria-label="Outcome" ...${tied("outcome")}><option value="">Any outcome</option>${options(["success", "partial", "failure"])}</select>
    ${suggesting("skill", "Skill")}${suggesting("task", "Task")}${day("since", "Since")}${day("until", "Until")}
  </form>`;

/** @param {Api.ScreenLine} line */
function toLine({ position: at }) {
  clearFilters();
  go(at);
  document.getElementById("stage")?.scrollIntoView({ block: "nearest" });
}

/** @param {Api.ScreenLine} line */
const goThere = (line) => html`<button type="button" class="quiet small" onClick=${() => toLine(line)}>Go there</button>`;

export function log({ frame, timeline } = replay) {
  const last = frame?.entries.at(-1);
  const furtherBack = async () => {
    pause();
    await go(last?.position ?? 0);
    document.getElementById("lines")?.scrollTo(0, 0);
    showLog();
  };
  return html`
    <section id="log" aria-label="The log">
      ${filters()}
      ${nearest()}
      ${frame?.notices.map((text) => html`<p class="notice warm" role="status">${text}</p>`)}
      ${isSearching() && timeline && position() < timeline.end && html`<button type="button" class="small" onClick=${toEnd}>Look after the cursor too</button>`}
      <div id="lines">
        <ol id="feed" class="feed">${frame && feed(frame.entries, { empty: isSearching() ? "Nothing matches up to this point." : undefined, whenFound: goThere })}</ol>
        ${frame?.more && html`<button type="button" onClick=${furtherBack}>Go further back</button>`}
      </div>
    </section>`;
}
