// All that bears on one roll.

import { pages, read } from "../core/api.js";
import { $, copy, h, redraw, sentence, when } from "../core/dom.js";
import { follow } from "../core/live.js";
import { inView, view } from "../core/view.js";
import { gmMoves } from "../table/moves.js";
import { auditOf, rollCard, secretTag } from "../parts/rolls.js";

const { id } = $("#check").dataset;
const asGm = document.body.dataset.view === "gm" && !view;
const replayAt = (position) => inView(`${pages}/replay?at=${position}`);
const card = (heading, ...content) => h("section.card", h("h2", heading), content);

function face({ die: name, face: shown, kept, source }) {
  const die = h("span.die", { class: kept ? "waiting" : "plain" }, h(kept ? "span" : "s", shown ?? "?"));
  return h("li", die, h("small", `${name}${kept ? "" : ", not counted"}`), h("small", source));
}

function arithmetic({ faces, modifiers, total }) {
  const rows = modifiers.map((each) => h("li.sum", h("span", each.label || "modifier", h("small", `from ${each.source}${each.counts ? "" : ", not counted"}`)), h(each.counts ? "b" : "s", each.amount)));
  if (!faces.length && !rows.length) return null;
  return card(
    "The dice and the sum",
    faces.length > 0 && h("ul.faces", faces.map(face)),
    h("ul.rows", rows, total != null && h("li.sum", h("b", "Total"), h("b", total))),
  );
}

function part(each) {
  if (each.type === "time") return when(each.time);
  return each.type === "roll" ? h("a", { href: auditOf(each.id) }, `#${each.id}`) : each;
}

function facts(audit) {
  const rows = audit.facts.filter((fact) => !fact.in_the_sum);
  return card("The terms", h("dl.facts", rows.map(({ label, parts }) => [h("dt", label), h("dd", parts.map(part))])));
}

function step(each) {
  const times = [when(each.time), each.imported_at && `imported ${when(each.imported_at)}`];
  const stamp = h("small", h("a", { href: replayAt(each.position) }, `Event ${each.position}`), ` · ${each.actor} · ${times.filter(Boolean).join(" · ")}`);
  return h("li", h("p", h(each.struck ? "s" : "span", each.text), each.secret && [" ", secretTag()]), stamp);
}

function draw([audit, offer]) {
  const moves = (check) => (asGm && check === audit ? { shown: Object.values(gmMoves(check, offer, true)).flat() } : {});
  return h(
    "div.stack",
    audit.secret && h("p.notice", "This roll is secret. Players who open the link are told that there is no such roll."),
    rollCard(audit, moves),
    h("div.halves", arithmetic(audit), facts(audit)),
    card("What happened to it", h("ol.steps", audit.history.map(step))),
  );
}

follow(async () => {
  try {
    const [audit, { offer }] = await Promise.all([read(`audit/${id}`), asGm ? read(`offer/${id}`) : { offer: null }]);
    redraw($("#audit"), [[audit, offer]], draw);
    Object.assign($("#in-replay"), { hidden: false, href: replayAt(audit.replay_at) });
  } catch (error) {
    if (error.code !== "unknown_name") throw error;
    redraw($("#audit"), [error.message], (message) => h("p.notice", sentence(message)));
  }
});

$("#share").onclick = async ({ currentTarget }) => copy(((await read("me")).base_url ?? location.origin).replace(/\/$/, "") + auditOf(id), currentTarget);
