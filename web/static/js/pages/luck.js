// How the dice have treated the table, and each character.

import { complain } from "../core/actions.js";
import { queryOf, read } from "../core/api.js";
import { $, counted, h, redraw } from "../core/dom.js";
import { follow } from "../core/live.js";
import { view } from "../core/view.js";
import { hue } from "../parts/party.js";

const session = $("#session");

function histogram({ histogram: counts, count }) {
  const tallest = Math.max(...counts);
  const bars = counts.map((times, place) => {
    const bar = h("li", { title: `${place + 1}: ${counted(times, "time")}` }, (place === 0 || place % 5 === 4) && h("span", place + 1));
    bar.style.height = `${(100 * times) / tallest}%`;
    return bar;
  });
  const even = h("li.even");
  even.style.bottom = `${(100 * count) / counts.length / tallest}%`;
  return h("ol.histogram", { role: "img", "aria-label": `How often each face from 1 to 20 came up: ${counts.join(", ")}` }, bars, even);
}

function report([name, { d20, remarks, unusual, sentence }, colour]) {
  const figures = { d20s: d20.count.toLocaleString("en"), average: d20.average, "natural 20s": d20.natural_20s, "natural 1s": d20.natural_1s };
  const ordinary = d20.count && `Fair dice usually average ${d20.ordinary.join(" to ")} over this many rolls.`;
  const told = [ordinary, ...remarks].filter(Boolean).join(" ");
  return h(
    "section.card",
    { class: colour },
    h("div", h("h2", name), h("p", { class: unusual ? ["notice", "warm"] : "soft" }, sentence)),
    d20.count > 0 && [
      histogram(d20),
      h("ul.figures", Object.entries(figures).map(([label, value]) => h("li", h("b", value), h("small", label)))),
    ],
    told && h("p.soft", told),
  );
}

async function load() {
  const [{ characters, ...table }, state] = await Promise.all([read("luck", { session: session.value }), read("characters")]);
  redraw($("#everyone"), [["The whole table", table]], report);
  redraw($("#each"), Object.entries(characters).map(([name, luck]) => [name, luck, hue(state, name)]), report);
}

session.value = new URLSearchParams(location.search).get("session") ?? "";
session.onchange = () => {
  history.replaceState(null, "", `?${queryOf({ session: session.value, view })}`);
  load().catch(complain);
};
follow(load);
