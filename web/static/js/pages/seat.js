// A player's seat.

import { $, $$ } from "../core/dom.js";
import { html, mount } from "../core/html.js";
import { inView, pages } from "../core/page.js";
import { dotted } from "../core/text.js";
import { follow } from "../parts/live.js";
import { avatar, lockItems, points, remarks } from "../parts/party.js";
import { feed } from "../parts/rolls.js";
import { clearToast, toast } from "../parts/toasts.js";
import { drawSwitcher, keepSeat } from "../seat/choice.js";
import { diceForm, forgetOldNames } from "../seat/dice.js";
import { drawRecord } from "../seat/record.js";
import { newForms } from "../seat/state.js";
import { tryForm } from "../seat/tries.js";
import { readOlderRolls, turn, waitingCalls } from "../seat/turn.js";
import { lastFingerprint, positionOf, watch } from "../seat/witness.js";

/** @typedef {import("../seat/state.js").Seat} Seat */

/** @param {Api.BriefState} state @param {Api.CharacterDocument} each */
const hero = (state, each) => html`
  <div key=${each.name} class="hero">
    ${avatar(state, each.name)}
    <div><h1>${each.name}</h1><small>${remarks(each)}</small><small>${each.sheet}</small></div>
    ${points(state, each)}
  </div>`;

/** @param {Seat} seat */
function view(seat) {
  const { me, glance: { state, entries } } = seat;
  return html`
    <div class="stack">
      <div id="mine" class="stack">${me.characters.map((name) => hero(state, state.characters[name]))}</div>
      ${turn(seat)}
      ${me.characters.length > 0 && [diceForm(seat), tryForm(seat)]}
      <section class="card"><h2>Standing results</h2><ul id="locks" class="rows">${lockItems(state)}</ul></section>
    </div>
    <section class="stack tight">
      <div class="spread"><h2>At the table</h2><span class="soft" id="where">${dotted(state.session && `Session ${state.session}`, state.scene)}</span></div>
      <ol id="feed" class="feed">${feed(entries)}</ol>
      <a class="line" href=${inView(`${pages}/replay`)}>Earlier rolls, and search</a>
    </section>`;
}

/** @param {boolean} isOurTurn */
function markTitle(isOurTurn) {
  document.title = document.title.replace(/^(Your roll · )?/, isOurTurn ? "Your roll · " : "");
}

function goToMyRoll() {
  scrollTo(0, 0);
  clearToast();
}

/** @param {Seat} seat */
function announceCalls(seat) {
  const waiting = waitingCalls(seat);
  const fresh = waiting.find((call) => !seat.announced.has(call.id));
  for (const call of waiting) seat.announced.add(call.id);
  if (fresh && $("#mine")?.getBoundingClientRect().bottom < 0) {
    toast(() => html`<b>The GM calls: ${fresh.title}</b><button class="primary" onClick=${goToMyRoll}>Go to my roll</button>`, { tone: "warm" });
  }
  markTitle(waiting.length > 0);
}

/** @param {import("../seat/state.js").Forms} forms */
function start(forms) {
  keepSeat();
  document.addEventListener("shut", () => {
    for (const node of $$("[data-needs-access]")) node.hidden = true;
    $("#revoked").hidden = false;
    clearToast();
    markTitle(false);
    scrollTo(0, 0);
  });
  follow(async (nextGlance) => {
    const asked = lastFingerprint();
    const glance = await nextGlance({ kept: positionOf(asked) || null, view: "players" });
    const seat = Object.assign(forms, { glance, me: glance.me ?? { characters: [], may_type_dice: false } });
    watch(glance, asked);
    drawRecord(glance);
    forgetOldNames(glance.state);
    announceCalls(seat);
    mount("play", () => view(seat));
    await Promise.all([readOlderRolls(seat), drawSwitcher(glance.state)]);
  }, { glance: true, view: "players" });
}

start(newForms());
