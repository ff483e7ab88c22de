// The GM's table.

import { read } from "../core/api.js";
import { $, $$ } from "../core/dom.js";
import { html, mount } from "../core/html.js";
import { given, pages } from "../core/page.js";
import { termsOf } from "../core/terms.js";
import { button, runTerms } from "../parts/actions.js";
import { ask, opener } from "../parts/commands.js";
import { openDialog } from "../parts/dialogs.js";
import { field } from "../parts/fields.js";
import { follow } from "../parts/live.js";
import { NOTE, gmMoves } from "../parts/moves.js";
import { lockItems, namesOf, party, partyItems } from "../parts/party.js";
import { distinct, feed, rollItem } from "../parts/rolls.js";
import { askToEnd, askToStart } from "../parts/sessions.js";
import { tell } from "../parts/toasts.js";
import { askItems } from "../table/asks.js";
import { holdsWork, update } from "../table/composer.js";
import { noteButtons } from "../table/notes.js";
import { sendAll } from "../table/queue.js";
import { shapeKeeper } from "../table/shape.js";

const CROWD = 12;
const CHANGE = { heading: "The situation changed", submit: "Record the change", without: ["check"], lead: "Say what is new, so that results no longer stand." };

/** The event is named, so that a player's roll landing meanwhile is not the one taken back. @param {Api.UndoOffer} offer */
const askToUndo = ({ event, text, warning }) =>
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

/** @param {string} name @param {Api.PointsDocument} point */
function changePoints(name, point) {
  const fields = given.forms["points grant"].fields.filter((each) => each.name !== "name");
  /** @type {Values} */
  const values = {};
  openDialog({
    id: "points",
    heading: `${name}'s ${point.plural}`,
    body: () => fields.map((each) => field(each, values)),
    submit: "Grant",
    buttons: () => html`<button value="remove">Remove</button>`,
    work: (pressed) => runTerms(pressed === "remove" ? "points remove" : "points grant", { name, ...termsOf(fields, values) }),
  });
}

/** @param {Api.LockDocument} lock */
function changeButton(lock) {
  const about = `This releases only #${lock.check}: ${lock.title} (${lock.who}).`;
  const release = () => ask("change", { ...CHANGE, given: { check: [lock.check], task: [], all: false }, filled: { secret: lock.secret }, about });
  return html`<button class="small quiet" aria-label="The situation changed for ${lock.title}" onClick=${release}>Change</button>`;
}

/** @param {Api.Glance} glance */
function heading({ state }) {
  const idle = state.sessions ? "No session is open, so players can't roll their own dice. Start one, or make a roll." : "No session is open. The next roll starts one.";
  const start = () => askToStart(() => namesOf(party(state)));
  return html`
    <div><h1 id="scene">${state.scene ?? "At the table"}</h1><p class="soft" id="session">${state.session ? `Session ${state.session}` : idle}</p></div>
    <div class="row tools">
      ${opener("", "Scene", () => ask("scene", { heading: "Go to a scene", submit: "Go" }), "new-scene")}
      ${opener("", "Note", () => ask("note", NOTE), "new-note")}
      <button id="new-change" title="The situation changed" onClick=${() => ask("change", CHANGE)}>Change</button>
      ${button("", "Undo", undoLatest, { id: "undo" })}
      ${state.session ? opener("", "End session", askToEnd, "end") : opener(state.sessions ? "primary" : "", "Start session", start, "start")}
    </div>`;
}

/** Rolls made in another tool are not coming in, and nothing else on the page would show it. @param {Api.Glance} glance */
const watchTrouble = ({ watch }) => watch && html`<p class="notice ${watch.state === "stopped" ? "refusal" : "warm"}" role="alert">${watch.text}</p>`;

/** @param {Api.Glance} glance */
function aside({ state }) {
  const players = party(state);
  return html`
    <section class="card">
      <div class="spread"><h2>Party</h2><a class="soft" href="${pages}/setup#seats">Invite players</a></div>
      ${players.length > CROWD && html`
        <p id="crowd" class="soft">The party has <b>${players.length}</b> characters. If some are yours, <a href="${pages}/setup#characters">choose the party</a>.</p>`}
      ${!players.some((each) => each.sheet) && html`
        <p id="no-sheets" class="soft">Nobody has a sheet yet. <a href="${pages}/setup#characters">Import or type them</a>.</p>`}
      <ul id="party" class="rows">${partyItems(state, ({ name }) => changePoints(name, state.point))}</ul>
    </section>
    <section class="card"><h2>Standing results</h2><ul id="locks" class="rows">${lockItems(state, changeButton)}</ul></section>`;
}

/** @param {Api.ScreenLine} entry */
function lineButtons(entry) {
  const { note, undo } = entry;
  return note ? noteButtons(entry) : undo && opener("quiet small", "Undo", () => askToUndo(undo));
}

/** @param {Api.Glance} glance */
function showRolls({ calls, offers, entries: all }) {
  const waiting = new Set(calls.map((call) => call.id));
  const entries = all.filter(({ type, check }) => type !== "roll" || !(waiting.has(check?.id ?? 0) || waiting.has(check?.group ?? 0)));
  const latest = distinct(entries).find((entry) => entry.type === "roll");
  const moves = (/** @type {Api.RollDocument} */ check) => gmMoves(check, offers[check.id], check.id === latest?.check?.id);
  const callItems = () => calls.map((call) => rollItem(call, undefined, moves));
  mount("calls", callItems);
  // On a phone the feed is far below, so the roll that was just made shows under the button.
  mount("latest", () => [callItems(), latest?.check && rollItem(latest.check, latest.order, moves)]);
  mount("feed", () => feed(entries, { moves, extra: lineButtons }));
}

function start() {
  const keepShape = shapeKeeper(() => holdsWork() || Boolean($("dialog[open]")));
  const refresh = follow(async (nextGlance) => {
    const glance = await nextGlance();
    keepShape(glance.rules);
    mount("heading", () => heading(glance));
    mount("watch", () => watchTrouble(glance));
    mount("asks", () => askItems(glance));
    mount("aside", () => aside(glance));
    showRolls(glance);
    update(glance);
  }, { glance: true });
  $("#composer").addEventListener("rolled", async (/** @type {CustomEvent<number>} */ { target: form, detail: id }) => {
    await refresh();
    const card = $$(`.table [data-check="${id}"]`).find((each) => each.offsetParent);
    if (!card) return;
    card.scrollIntoView({ block: "nearest" });
    // If what the GM pressed has gone, the keyboard goes on from the new roll.
    if ([form, document.body].includes(document.activeElement)) Object.assign(card, { tabIndex: -1 }).focus({ preventScroll: true });
  });
}

start();
