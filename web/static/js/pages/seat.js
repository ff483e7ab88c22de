// A player's seat.

import { address } from "../core/api.js";
import { html, mount, redraw } from "../core/html.js";
import { inView, pages } from "../core/page.js";
import { rest } from "../core/tasks.js";
import { dotted } from "../core/text.js";
import { follow } from "../parts/live.js";
import { lockItems } from "../parts/party.js";
import { feed } from "../parts/rolls.js";
import { clearToast } from "../parts/toasts.js";
import { callCards, callsToRoll, heldCalls } from "../seat/calls.js";
import { hero, sheet } from "../seat/character.js";
import { keepSeat, readSeats, seatSwitcher } from "../seat/choice.js";
import { diceForm, forgetOldNames } from "../seat/dice.js";
import { dock, dockedRoll, rollsByHand } from "../seat/dock.js";
import { fightCard, isOurTurn, meetTheTurn } from "../seat/fight.js";
import { catchUp } from "../seat/own.js";
import { drawRecord } from "../seat/record.js";
import { appealMoves, earlierResults, readOlderRolls } from "../seat/results.js";
import { isOurs, newForms } from "../seat/state.js";
import { tryForm } from "../seat/tries.js";
import { lastFingerprint, positionOf, watch } from "../seat/witness.js";

/** @typedef {import("../seat/state.js").Seat} Seat */

/** On a phone the feed is below the sheet, so the others' latest roll gets a line above it. @param {Seat} seat */
function ticker(seat) {
  const check = seat.glance.entries.find(({ type, check }) => type === "roll" && check?.status === "resolved" && !isOurs(seat, check))?.check;
  return html`
    <a id="ticker" href="#table" class=${check?.outcome ?? "plain"}>
      <span>${check?.title ?? "At the table"}</span>${check && html`<b>${dotted((check.score ?? check.total)?.toString(), check.verdict)}</b>`}
    </a>`;
}

/** @param {string} label @param {{brief?: boolean}} [query] */
const recap = (label, query) => html`<a class="button" download href=${address("export", { view: "players", format: "html", ...query })}>${label}</a>`;

/** @param {Seat} seat */
function view(seat) {
  const { me, glance: { state, entries } } = seat;
  const plays = me.characters.length > 0;
  return html`
    <div id="turn" aria-live="polite">${callCards(seat)}</div>
    <div class="sides">
      <div class="stack">
        <div id="mine">${seatSwitcher()}${hero(seat)}${heldCalls(seat)}${fightCard(seat)}${ticker(seat)}${sheet(seat)}${plays && dock(seat)}</div>
        ${plays && [diceForm(seat), tryForm(seat), earlierResults(seat, dockedRoll(seat)?.check.id)]}
      </div>
      <div class="stack">
        <section id="table" class="stack tight">
          <div class="spread"><h2>At the table</h2><span class="soft" id="where">${dotted(state.session && `Session ${state.session}`, state.scene)}</span></div>
          <ol id="feed" class="feed">${seat.isPainted && feed(entries, { moves: appealMoves })}</ol>
          <a class="line" href="${inView(`${pages}/replay`)}#log">Earlier rolls, and search</a>
        </section>
        <section class="card"><h2>Standing results</h2><ul id="locks" class="rows">${lockItems(state)}</ul></section>
        <div class="row">${recap("Download the recap")}${recap("Download a brief recap", { brief: true })}</div>
      </div>
    </div>`;
}

/** @param {string} mark */
function markTitle(mark) {
  document.title = document.title.replace(/^(Your (roll|turn) · )?/, mark && `${mark} · `);
}

/** What takes up the screen above the sheet. @param {Seat} seat */
const aboveTheSheet = (seat) => JSON.stringify([callsToRoll(seat).map(({ check }) => check.id), seat.glance.fight.order.length, seat.glance.fight.down]);

/** @param {() => unknown} change */
function afterPaint(change) {
  requestAnimationFrame(() =>
    setTimeout(() => {
      change();
      redraw();
    }),
  );
}

/** What the page came with. It leaves the page, since its words may be erased later. @returns {{glance: Api.ScreenModel, sheets: Api.Sheets} | null} */
function takeOpening() {
  const held = document.getElementById("opening");
  held?.remove();
  return JSON.parse(held?.textContent ?? "null");
}

/** @param {import("../seat/state.js").Forms} forms */
function start(forms) {
  /** @type {string | undefined} */
  let above;
  keepSeat();
  document.addEventListener("shut", () => {
    for (const node of document.querySelectorAll("[data-needs-access]")) node.setAttribute("hidden", "");
    document.getElementById("revoked")?.removeAttribute("hidden");
    clearToast();
    markTitle("");
    scrollTo(0, 0);
  });
  follow(async (nextGlance) => {
    const asked = lastFingerprint();
    const opening = takeOpening();
    // The page's own glance says nothing of a fingerprint that this browser has kept.
    const glance = (!asked && opening?.glance) || (await nextGlance({ kept: positionOf(asked) || null, view: "players" }));
    const me = glance.me ?? { characters: [], may_type_dice: false };
    await forms.sheets.refresh(glance, me.characters, opening?.glance.fingerprint === glance.fingerprint ? opening.sheets : undefined);
    const seat = Object.assign(forms, { glance, me, isByHand: me.may_type_dice && rollsByHand() });
    watch(glance, asked);
    drawRecord(glance);
    forgetOldNames(glance.state);
    markTitle(callsToRoll(seat).length ? "Your roll" : isOurTurn(seat) ? "Your turn" : "");
    // The sheet is about to move, and a tap that is on its way would roll the wrong line.
    if (above && above !== aboveTheSheet(seat)) rest();
    if (!above) mount("play", () => view(seat));
    above = aboveTheSheet(seat);
    meetTheTurn(seat);
    if (!seat.isPainted) afterPaint(() => (seat.isPainted = true));
    catchUp(seat);
    readOlderRolls(seat);
    await readSeats(glance.state);
  }, { glance: true, view: "players" });
}

start(newForms());
