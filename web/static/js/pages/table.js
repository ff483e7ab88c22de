// The GM's table.

import { button, run } from "../core/actions.js";
import { takeUp, update } from "../table/composer.js";
import { $, h, redraw, toast } from "../core/dom.js";
import { ask, offerPeople, open } from "../core/forms.js";
import { follow, nextGlance } from "../core/live.js";
import { gmMoves, opener } from "../table/moves.js";
import { drawLocks, drawParty, party } from "../parts/party.js";
import { distinct, drawFeed, rollCard, summary } from "../parts/rolls.js";
import "../table/sessions.js";

const UNDOABLE = ["check.rerolled", "check.dealt", "check.collected", "situation.changed"];
const CROWD = 12;
let seen;

const undoing = (entry) => ({ given: { event: entry.position }, about: entry.text });
const isTurn = ({ type, undone }) => UNDOABLE.includes(type) && !undone;
const offersOf = (check) => [check, ...(check.members ?? [])].map(({ id }) => seen.offers[id]);

function changePoints({ name }) {
  $("#points h2").textContent = `${name}'s heroic points`;
  open($("#points"), (terms, command) => run(command, { name, ...terms }));
}

function changeButton(lock) {
  if (!lock.task && lock.scene !== seen.state.scene) return null;
  const node = opener("Change", "change", { filled: { task: lock.task, secret: lock.secret } });
  node.classList.add("quiet");
  node.setAttribute("aria-label", `The situation changed for ${lock.task ?? lock.what}`);
  return node;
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
  const latest = distinct(entries).find((entry) => entry.type === "roll")?.check;
  const moves = (check) => gmMoves(check, seen.offers[check.id], check.id === latest?.id);
  const cards = (list, checks) => redraw(list, checks.map((check) => [check, offersOf(check)]), ([check]) => h("li", rollCard(check, moves)));
  cards($("#calls"), seen.calls);
  // On a phone the feed is far below, so the roll that was just made shows under the button.
  cards($("#latest"), [...seen.calls, latest].filter(Boolean));
  drawFeed($("#feed"), entries, {
    moves,
    stamp: ({ check }) => check && [check.id === latest?.id, offersOf(check)],
    extra: (entry) => isTurn(entry) && h("button.quiet.small", { onclick: () => ask("undo", undoing(entry)) }, "Undo"),
  });
}

const refresh = follow(async () => {
  seen = await nextGlance();
  const { state } = seen;
  $("#scene").textContent = state.scene ?? "At the table";
  $("#session").textContent = state.session ? `Session ${state.session}` : "No session is open. The next roll starts one.";
  $("#start").hidden = Boolean(state.session);
  $("#end").hidden = !state.session;
  redraw($("#asks"), seen.asks.map((asked) => [asked, canDeal(asked)]), ([asked]) => askCard(asked));
  drawRolls();
  drawParty($("#party"), state, changePoints);
  const players = party(state).map((each) => each.name);
  offerPeople($('[data-command="session start"]'), players);
  $("#crowd").hidden = players.length <= CROWD;
  $("#crowd b").textContent = players.length;
  drawLocks($("#locks"), state, changeButton);
  update(seen);
}, { glance: true });

$("#composer").addEventListener("rolled", () => refresh().then(() => $("#latest").scrollIntoView({ block: "nearest" })));
$("#new-scene").onclick = () => ask("scene");
$("#new-note").onclick = () => ask("note");
$("#new-change").onclick = () => ask("change");
// The event is named, so that a player's roll landing meanwhile is not the one taken back.
$("#undo").onclick = () => {
  const isPlayed = ({ type, check }) => type === "roll" && check.origin !== "imported";
  const latest = distinct(seen.entries).find((entry) => (isPlayed(entry) || isTurn(entry)) && entry.check?.status !== "void");
  if (latest) ask("undo", undoing(latest));
  else toast("There is no recent roll, change, reroll or deal to take back.");
};
