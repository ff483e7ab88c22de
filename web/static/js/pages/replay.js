// The replay. One cursor, kept in the address, drives the stage, the chart, the table's state and the log.

import { classes, html, icon, mount } from "../core/html.js";
import { showsSecrets } from "../core/page.js";
import { dotted, when } from "../core/text.js";
import { complain, copyButton } from "../parts/actions.js";
import { follow } from "../parts/live.js";
import { setView, viewSwitch } from "../parts/views.js";
import { chart, legend } from "../replay/chart.js";
import { controls, onKey } from "../replay/controls.js";
import { choose, opening, pause, play } from "../replay/player.js";
import { readAtCursor, readChart, readNews, readSuggestions } from "../replay/reading.js";
import { log, showLog, toSearch } from "../replay/search.js";
import { stage, timeLeft } from "../replay/stage.js";
import { standing } from "../replay/standing.js";
import { address, isSearching, replay } from "../replay/state.js";

const opensOnLog = location.hash === "#log";

function heading({ frame, reel, isPreviously } = replay) {
  if (isPreviously) return ["Previously on…", reel?.parts.length ? dotted(`${timeLeft()} left`, reel.about) : ""];
  if (!frame) return ["Replay", ""];
  const { session, sessions, scene, position } = frame.state;
  // A session's stretch begins with what was recorded before it opened.
  const told = session || (sessions < Number(replay.session) && replay.session);
  const title = told ? `Session ${told}` : sessions ? `After session ${sessions}` : "Before the first session";
  return [title, dotted(scene, when(frame.time), `event ${position} of ${frame.last}`)];
}

/** Nothing of the other view stays on the screen while this one loads, nor do its links. */
async function switchView() {
  const timeline = replay.timeline && { ...replay.timeline, sessions: [], characters: [] };
  Object.assign(replay, { timeline, fortune: null, reel: null, frame: null, suggestions: null });
  replay.filters.character = "";
  await Promise.all([readChart().catch(complain), readAtCursor({ afresh: true })]);
}

/** It is played to the table, so it starts in the players' view. @param {string} session */
async function playPreviously(session) {
  if (showsSecrets()) {
    setView("players");
    await switchView();
  }
  await choose(session, true);
}

function top({ session, isPreviously, timeline } = replay) {
  const [title, place] = heading();
  return html`
    <div id="heading">
      <div><h1 id="moment">${title}</h1><p class="soft" id="place">${place || "\u00a0"}</p></div>
      ${viewSwitch(switchView)}
      <div class="row">
        <select id="session" aria-label="Session" value=${session} onInput=${(/** @type {Heard} */ { currentTarget }) => choose(currentTarget.value, isPreviously)}>
          <option value="">Whole campaign</option>
          ${timeline?.sessions.map(({ session: number, name }) => html`<option key=${number} value=${number}>${name}</option>`)}
        </select>
        <button type="button" onClick=${() => (isPreviously ? choose(session, false) : playPreviously(session))}>${isPreviously ? "Full replay" : [icon("play"), "Previously on"]}</button>
      </div>
    </div>`;
}

const foot = () => html`
  <footer>
    ${legend()}
    ${!replay.isPreviously && html`<button type="button" id="to-search" onClick=${toSearch}>Search</button>`}
    ${copyButton("Copy address", address())}
  </footer>`;

mount("page", () => html`
  ${top()}
  <div class=${classes("replay", replay.isPreviously && "previously", replay.isPlaying && "playing")}>
    <section id="player" class="card" aria-label="Replay">${stage()}${controls()}${chart()}${foot()}</section>
    ${standing()}
    ${!replay.isPreviously && log()}
  </div>`);

follow(async () => {
  const isFirst = !replay.timeline;
  await readNews();
  const starts = isFirst && replay.cursor === null;
  if (starts) Object.assign(replay, opening());
  // An old link may lead past the end, as after a restore.
  else if (isFirst && replay.timeline) replay.cursor = Math.min(Math.max(replay.cursor ?? 0, replay.timeline.start), replay.timeline.end);
  await Promise.all([readAtCursor({ afresh: true }), replay.suggestions && readSuggestions()]);
  if (starts && replay.isPreviously && replay.reel) play();
  if (isFirst && (opensOnLog || isSearching())) showLog();
});

addEventListener("keydown", onKey);
// A tab that nobody sees hears of no erasure, and nobody would see what it played.
for (const type of ["visibilitychange", "shut"]) document.addEventListener(type, pause);
