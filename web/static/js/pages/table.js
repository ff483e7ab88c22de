// The GM's table.

import { act, button, run } from "../core/actions.js";
import { read } from "../core/api.js";
import { holdsWork, takeUp, update } from "../table/composer.js";
import { $, $$, h, redraw, toast } from "../core/dom.js";
import { ask, offerPeople, open } from "../core/forms.js";
import { follow, keepShape, nextGlance } from "../core/live.js";
import { gmMoves } from "../table/moves.js";
import { noteButtons } from "../table/notes.js";
import { drawLocks, drawParty, party } from "../parts/party.js";
import { sendAll } from "../table/queue.js";
import { distinct, drawFeed, orderCard, rollCard, summary } from "../parts/rolls.js";
import "../table/sessions.js";

const CROWD = 12;
let seen;

// The event is named, so that a player's roll landing meanwhile is not the one taken back.
const askToUndo = ({ event, text, warning }) => ask("undo", { given: { event }, about: [h("span", text), warning && h("b", warning)] });
const offersOf = (check) => [check, ...(check.members ?? [])].map(({ id }) => seen.offers[id]);

function changePoints({ name }) {
  $("#points h2").textContent = `${name}'s ${seen.rules.point.plural}`;
  open($("#points"), (terms, command) => run(command, { name, ...terms }));
}

function changeButton(lock) {
  const about = `This releases only #${lock.check}: ${lock.title} (${lock.who}).`;
  const onclick = () => ask("change", { given: { check: [lock.check], task: [], all: false }, filled: { secret: lock.secret }, about });
  return h("button.small.quiet", { "aria-label": `The situation changed for ${lock.title}`, onclick }, "Change");
}

const canDeal = (asked) => seen.offers[asked.check]?.moves.includes("deal");

function askCard(asked) {
  const roll = seen.entries.find((entry) => entry.check?.id === asked.check)?.check;
  const dismiss = () => run("dismiss", { event: asked.position });
  const [words, answer] =
    asked.kind === "deal"
      ? [["asks for a deal", h("small", roll ? summary(roll) : `#${asked.check}`), !canDeal(asked) && h("p.aside", "The rules no longer allow it.")], canDeal(asked) && button(".small.primary", "Make the deal", () => run("deal", { id: asked.check }))]
      : [["tries: ", asked.task, asked.how && h("p.aside", asked.how)], h("button.small.primary", { onclick: () => takeUp(asked) }, "Set the check")];
  return h("li.notice", h("div", h("b", asked.character), " ", words), h("div.row", answer, button(".small", "Dismiss", dismiss)));
}

function drawRolls() {
  const waiting = new Set(seen.calls.map((call) => call.id));
  const entries = seen.entries.filter(({ type, check }) => type !== "roll" || !(waiting.has(check.id) || waiting.has(check.group)));
  const { check: latest, order } = distinct(entries).find((entry) => entry.type === "roll") ?? {};
  const moves = (check) => gmMoves(check, seen.offers[check.id], check.id === latest?.id);
  const card = ([check, places]) => h("li", places && orderCard(places), rollCard(check, moves));
  const cards = (list, checks) => redraw(list, checks.map((check) => [check, check === latest && order, offersOf(check)]), card);
  cards($("#calls"), seen.calls);
  // On a phone the feed is far below, so the roll that was just made shows under the button.
  cards($("#latest"), [...seen.calls, latest].filter(Boolean));
  drawFeed($("#feed"), entries, {
    moves,
    stamp: ({ check }) => check && [check.id === latest?.id, offersOf(check)],
    extra: (entry) => (entry.note ? noteButtons(entry) : entry.undo && h("button.quiet.small", { onclick: () => askToUndo(entry.undo) }, "Undo")),
  });
}

const refresh = follow(async () => {
  seen = await nextGlance();
  const { state } = seen;
  keepShape(seen.rules, () => holdsWork() || Boolean($("dialog[open]")));
  $("#scene").textContent = state.scene ?? "At the table";
  $("#session").textContent = state.session ? `Session ${state.session}` : "No session is open. The next roll starts one.";
  $("#start").hidden = Boolean(state.session);
  $("#end").hidden = !state.session;
  redraw($("#asks"), seen.asks.map((asked) => [asked, canDeal(asked)]), ([asked]) => askCard(asked));
  drawRolls();
  drawParty($("#party"), state, changePoints);
  const players = party(state).map((each) => each.name);
  offerPeople($('[data-command="session start"]'), players);
  $("#no-sheets").hidden = party(state).some((each) => each.sheet);
  $("#crowd").hidden = players.length <= CROWD;
  $("#crowd b").textContent = players.length;
  drawLocks($("#locks"), state, changeButton);
  update(seen);
}, { glance: true });

$("#composer").addEventListener("rolled", async ({ target: form, detail: id }) => {
  await refresh();
  const card = $$(`.table [data-check="${id}"]`).find((each) => each.offsetParent);
  if (!card) return;
  card.scrollIntoView({ block: "nearest" });
  // If what the GM pressed has gone, the keyboard goes on from the new roll.
  if ([form, document.body].includes(document.activeElement)) Object.assign(card, { tabIndex: -1 }).focus({ preventScroll: true });
});
$("#new-scene").onclick = () => ask("scene");
$("#new-note").onclick = () => ask("note");
$("#new-change").onclick = () => ask("change");
$("#undo").onclick = ({ currentTarget }) =>
  act(currentTarget, async () => {
    await sendAll();
    const offer = await read("undo");
    if (offer.event) askToUndo(offer);
    else toast(offer.text);
  });
