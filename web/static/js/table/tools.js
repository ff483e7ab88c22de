// The scene and the session, the commands that are no rolls, and the results that stand.

import { read } from "../core/api.js";
import { html } from "../core/html.js";
import { button } from "../parts/actions.js";
import { ask, opener } from "../parts/commands.js";
import { NOTE } from "../parts/moves.js";
import { lockItems, namesOf, party } from "../parts/party.js";
import { askToEnd, askToStart } from "../parts/sessions.js";
import { tell } from "../parts/toasts.js";
import { sendAll } from "./queue.js";
import { table } from "./state.js";

const SCENE = {
  heading: "Go to a scene",
  submit: "Go",
  lead: "This ends any fight. In a new scene, a check that has no task can be tried again.",
  wording: { name: { help: "Where the party is, or what is happening." } },
};
const CHANGE = { heading: "The situation changed", submit: "Record the change", without: ["check"], lead: "Say what is new. The party may then try again." };

/** The event is named, so that a player's roll landing meanwhile is not the one taken back. @param {Api.UndoOffer} offer */
export const askToUndo = ({ event, text, warning }) =>
  ask("undo", {
    heading: "Undo",
    submit: "Undo",
    lead: "Take this back. It stays in the log, marked as undone.",
    about: html`<span>${text}</span>${warning && html`<b>${warning}</b>`}`,
    given: { event },
    without: ["yes"],
  });

async function undoLatest() {
  await sendAll();
  const offer = await read("undo");
  if (offer.event) askToUndo(offer);
  else tell(offer.text);
}

export function heading() {
  const { scene, session, sessions } = table.glance.state;
  const idle = sessions ? "No session is open, so players can't roll their own dice. Start one, or make a roll." : "No session is open. The next roll starts one.";
  return html`<div id="heading"><h1 id="scene">${scene ?? "At the table"}</h1><p class="soft" id="session">${session ? `Session ${session}` : idle}</p></div>`;
}

export function tools() {
  const { state } = table.glance;
  const start = () => askToStart(() => namesOf(party(state)));
  return html`
    <div class="row tools">
      ${opener("", "Scene", () => ask("scene", SCENE), "new-scene")}
      ${opener("", "Note", () => ask("note", NOTE), "new-note")}
      <button id="new-change" title="The situation changed" onClick=${() => ask("change", CHANGE)}>Change</button>
      ${button("", "Undo", undoLatest, { id: "undo" })}
      ${state.session ? opener("", "End session", askToEnd, "end") : opener(state.sessions ? "primary" : "", "Start session", start, "start")}
    </div>`;
}

/** @param {Api.LockDocument} lock */
function changeButton(lock) {
  const about = `This releases only #${lock.check}: ${lock.title} (${lock.who}).`;
  const release = () => ask("change", { ...CHANGE, given: { check: [lock.check], task: [], all: false }, filled: { secret: lock.secret }, about });
  return html`<button class="small quiet" aria-label="The situation changed for ${lock.title}" onClick=${release}>Change</button>`;
}

/** A result on a task names no scene, so it is past if the feed shows that the scene began after it. @param {Api.LockDocument} lock */
function isPast({ scene, check }) {
  const { state, entries } = table.glance;
  const start = entries.findIndex(({ type }) => type === "scene.entered");
  return scene === null ? start >= 0 && !entries.slice(0, start).some((entry) => entry.check?.id === check) : scene !== state.scene;
}

export const standingResults = () => html`
  <section id="standing" class="card"><h2 class="label">Standing results</h2><ul id="locks" class="rows">${lockItems(table.glance.state, changeButton, isPast)}</ul></section>`;
