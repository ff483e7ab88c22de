// A player's seat.

import { onSubmit } from "../core/actions.js";
import { send } from "../core/api.js";
import { $, $$, download, fill, h, redraw, toast } from "../core/dom.js";
import { chip, readTerms, ticked } from "../core/forms.js";
import { follow, nextGlance } from "../core/live.js";
import { avatar, drawLocks, points, remarks, sheetText } from "../parts/party.js";
import { drawFeed } from "../parts/rolls.js";
import { callCard, resultCard } from "../seat/turn.js";
import { acknowledge, broken, fingerprints, lastFingerprint, positionOf, receipts, watch } from "../seat/witness.js";

const form = $("#try");
const announced = new Set();

function hero(state, each) {
  const about = h("div", h("h1", each.name), h("small", remarks(each)), h("small", sheetText(each)));
  return h("div.hero", avatar(state, each.name), about, points(state, each));
}

function drawAlarm() {
  const lost = broken();
  const dismiss = () => {
    acknowledge();
    drawAlarm();
  };
  if (!lost.length) return fill($("#alarm"));
  fill(
    $("#alarm"),
    h("strong", "The history has changed since you last saw it."),
    h("span", "This browser kept ", h("code", lost[0]), ", and the log no longer holds it. It was rewritten, or put back from an older backup. Ask your GM."),
    h("div.row", h("button.small", { onclick: saveReceipts }, "Download my evidence"), h("button.small", { onclick: dismiss }, "Dismiss")),
  );
}

function drawTurn({ entries, calls, offers, asks, me }) {
  const ours = (check) => me.characters.includes(check.character);
  const rolls = entries.filter(({ type, check }) => type === "roll" && ours(check) && check.status === "resolved").map((entry) => entry.check);
  const waiting = calls.filter(ours);
  const latest = me.characters
    .filter((name) => !waiting.some((call) => call.character === name))
    .flatMap((name) => rolls.find((check) => check.character === name) ?? []);
  const items = [...waiting, ...latest].map((check) => [check, offers[check.id], me.may_type_dice, asks.some((each) => each.check === check.id)]);
  redraw($("#turn"), items, (item) => (item[0].status === "open" ? callCard : resultCard)(...item));
  const fresh = waiting.find((call) => !announced.has(call.id));
  for (const call of waiting) announced.add(call.id);
  if (fresh && $("#turn").getBoundingClientRect().top < 0) {
    toast([h("b", `The GM calls: ${fresh.title}`), h("button.primary", { onclick: () => (scrollTo(0, 0), fill($("#toasts"))) }, "Go to my roll")], "warm");
  }
  document.title = document.title.replace(/^(Your roll · )?/, waiting.length ? "Your roll · " : "");
  const tries = asks.filter((each) => each.kind !== "deal");
  redraw($("#tries"), tries, (each) => h("li.notice", h("span", "Waiting for the GM: ", h("b", each.task))));
}

function saveReceipts() {
  const lines = [...fingerprints(), ...receipts()];
  download("receipts.txt", new Blob([`${lines.join("\n")}\n`], { type: "text/plain" }));
}

follow(async () => {
  const asked = lastFingerprint();
  const glance = await nextGlance({ kept: positionOf(asked), view: "players" });
  const { state, me } = glance;
  watch(glance, asked);
  drawAlarm();
  redraw($("#mine"), me.characters.map((name) => [state.characters[name], state.switches]), ([each]) => hero(state, each));
  drawTurn(glance);
  redraw($("#who"), me.characters, (name) => chip("radio", "who", name));
  if (!ticked($("#who")).length) $$("#who input").slice(0, 1).forEach((input) => (input.checked = true));
  $("#who").hidden = me.characters.length < 2;
  form.hidden = !me.characters.length;
  drawLocks($("#locks"), state);
  drawFeed($("#feed"), glance.entries);
  $("#where").textContent = [state.session && `Session ${state.session}`, state.scene].filter(Boolean).join(" · ");
  $("#fingerprint").textContent = glance.fingerprint;
}, { glance: true, view: "players" });

onSubmit(form, async () => {
  await send("try", { who: ticked($("#who"))[0], ...readTerms(form) });
  form.elements.task.value = form.elements.how.value = "";
});
$("#receipts").onclick = saveReceipts;
