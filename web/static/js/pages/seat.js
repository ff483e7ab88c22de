// A player's seat.

import { onSubmit } from "../core/actions.js";
import { send } from "../core/api.js";
import { $, $$, fill, h, redraw, toast } from "../core/dom.js";
import { offerOneOf, readTerms, ticked } from "../core/forms.js";
import { follow, nextGlance } from "../core/live.js";
import { avatar, drawLocks, points, remarks } from "../parts/party.js";
import { drawFeed } from "../parts/rolls.js";
import { drawSwitcher, keepSeat } from "../seat/choice.js";
import { drawDice } from "../seat/dice.js";
import { drawRecord } from "../seat/record.js";
import { drawTurn } from "../seat/turn.js";
import { lastFingerprint, positionOf, watch } from "../seat/witness.js";

const form = $("#try");
const announced = new Set();

function hero(state, each) {
  const about = h("div", h("h1", each.name), h("small", remarks(each)), h("small", each.sheet));
  return h("div.hero", avatar(state, each.name), about, points(state, each));
}

function markTitle(isOurTurn) {
  document.title = document.title.replace(/^(Your roll · )?/, isOurTurn ? "Your roll · " : "");
}

function goToMyRoll() {
  scrollTo(0, 0);
  fill($("#toasts"));
}

function announceCalls({ calls, me }) {
  const waiting = calls.filter((call) => me.characters.includes(call.character));
  const fresh = waiting.find((call) => !announced.has(call.id));
  for (const call of waiting) announced.add(call.id);
  if (fresh && $("#mine").getBoundingClientRect().bottom < 0) {
    toast([h("b", `The GM calls: ${fresh.title}`), h("button.primary", { onclick: goToMyRoll }, "Go to my roll")], "warm");
  }
  markTitle(waiting.length > 0);
}

function drawAsks(asks) {
  const wish = (ask) => (ask.kind === "deal" ? `a deal on #${ask.check}` : ask.task);
  redraw($("#tries"), asks, (ask) => h("li.notice", h("span", "Waiting for the GM: ", h("b", wish(ask)))));
}

keepSeat();
document.addEventListener("shut", () => {
  for (const node of $$("[data-needs-access]")) node.hidden = true;
  $("#revoked").hidden = false;
  fill($("#toasts"));
  markTitle(false);
  scrollTo(0, 0);
});

follow(async () => {
  const asked = lastFingerprint();
  const glance = await nextGlance({ kept: positionOf(asked), view: "players" });
  const { state, me } = glance;
  watch(glance, asked);
  drawRecord(glance);
  redraw($("#mine"), me.characters.map((name) => [state.characters[name], state.switches, state.point]), ([each]) => hero(state, each));
  drawAsks(glance.asks);
  offerOneOf($("#who"), me.characters);
  drawDice(glance);
  form.hidden = !me.characters.length;
  drawLocks($("#locks"), state);
  drawFeed($("#feed"), glance.entries);
  $("#where").textContent = [state.session && `Session ${state.session}`, state.scene].filter(Boolean).join(" · ");
  announceCalls(glance);
  await Promise.all([drawTurn(glance), drawSwitcher(state)]);
}, { glance: true, view: "players" });

onSubmit(form, async () => {
  await send("try", { who: ticked($("#who"))[0], ...readTerms(form) });
  form.elements.task.value = form.elements.how.value = "";
});
