// The list of sessions.

import { html } from "../core/html.js";
import { pages } from "../core/page.js";
import { dotted, when } from "../core/text.js";
import { button, run } from "../parts/actions.js";
import { ask, opener } from "../parts/commands.js";
import { dropReport } from "../parts/imports.js";
import { namesOf, party } from "../parts/party.js";
import { orEmpty } from "../parts/rolls.js";
import { askToEnd, askToStart } from "../parts/sessions.js";

/** @typedef {import("./state.js").Setup} Setup */

/** @param {Setup} state @param {Api.SessionDocument} each */
function row(state, { session, title, name, started, start, end, absent, imported }) {
  const retitle = () => ask("session title", { heading: "Title a session", submit: "Save", given: { session }, filled: { title: title ?? "" } });
  const undo = async () => {
    await run("undo", { event: start });
    dropReport(state.import);
  };
  return html`
    <li key=${start} class="person">
      <div>
        <h3>${name}${!end && html` <span class="tag success">open</span>`}</h3>
        <small>${dotted(when(started), imported && "imported", absent.length && `without ${absent.join(", ")}`)}</small>
      </div>
      <a class="button small" href="${pages}/replay?session=${session}">Replay</a>
      ${opener("small", "Title", retitle)}
      ${imported && button("small", "Undo the import", undo)}
    </li>`;
}

/** @param {Setup} state */
export function sessions(state) {
  const [latest, earliest] = [state.sessions.at(0), state.sessions.at(-1)];
  const showMore = () => {
    state.sessionsInView *= 4;
    return state.refresh();
  };
  return html`
    <section class="card" id="sessions">
      <div class="spread">
        <h2>Sessions</h2>
        <div class="row">
          ${latest && !latest.end && opener("", "End session", askToEnd, "end")}
          ${opener("", "Start session", () => askToStart(() => namesOf(party(state.cast))), "start")}
        </div>
      </div>
      <ul class="rows" id="session-list">${orEmpty(state.sessions.map((each) => row(state, each)), "The first roll starts the first session.")}</ul>
      ${earliest && earliest.session > 1 && html`<button class="quiet small" id="older" onClick=${showMore}>Show earlier sessions</button>`}
    </section>`;
}
