// How the dice have treated the table, and each character.

import { complain } from "../core/actions.js";
import { queryOf, read } from "../core/api.js";
import { $, counted, h, redraw } from "../core/dom.js";
import { offerChoices } from "../core/forms.js";
import { follow } from "../core/live.js";
import { view } from "../core/view.js";
import { hue } from "../parts/party.js";
import { auditOf } from "../parts/rolls.js";

const session = $("#session");
const choice = $("#die");
const asked = new URLSearchParams(location.search);
let wanted = asked.get("session") ?? "";
let die = asked.get("die") ?? "";

function histogram({ histogram: faces, count }, { bars: names, faces_a_bar: step }) {
  const counts = names.map((_, place) => faces.slice(place * step, (place + 1) * step).reduce((sum, times) => sum + times));
  const fair = (count * step) / faces.length;
  const tallest = Math.max(...counts, fair);
  const isNamed = (place) => names.length <= 12 || place === 0 || place % 5 === 4;
  const bars = counts.map((times, place) => {
    const bar = h("li", { title: `${names[place]}: ${counted(times, "time")}` }, isNamed(place) && h("span", names[place]));
    bar.style.height = `${(100 * times) / tallest}%`;
    return bar;
  });
  const even = h("li.even");
  even.style.bottom = `${(100 * fair) / tallest}%`;
  const label = `How often each face came up. ${names.map((name, place) => `${name}: ${counts[place]}`).join(", ")}`;
  return h("ol.histogram", { role: "img", "aria-label": label }, bars, even);
}

function report([name, luck, chart, colour]) {
  const { remarks, unusual, sentence, [luck.die]: faces } = luck;
  const figures = [
    [`${luck.die}s`, faces.count.toLocaleString("en")],
    ["average", faces.average],
    [chart.highest, faces.histogram.at(-1)],
    [chart.lowest, faces.histogram[0]],
  ];
  const ordinary = faces.count && `Fair dice usually average ${faces.ordinary.join(" to ")} over this many rolls.`;
  const told = [ordinary, ...remarks].filter(Boolean).join(" ");
  return h(
    "section.card",
    { class: colour },
    h("div", h("h2", name), h("p", { class: unusual ? ["notice", "warm"] : "soft" }, sentence)),
    faces.count > 0 && [
      histogram(faces, chart),
      h("ul.figures", figures.map(([label, value]) => h("li", h("b", String(value)), h("small", label)))),
    ],
    told && h("p.soft", told),
  );
}

function turningPoint({ label, mood, figure, title, detail, roll }) {
  const audit = h("a", { href: auditOf(roll) }, `#${roll}`);
  return h("li.card", { class: mood }, h("small", label), h("b", figure), h("span", title), h("small", `${detail} · `, audit));
}

function card([{ name, honours, figures, lines }, colour]) {
  return h(
    "section.card",
    { class: colour },
    h("div.row", h("h2", name), honours.map((honour) => h("small.honour", honour))),
    h("ul.figures", figures.map(({ label, value }) => h("li", h("b", value), h("small", label)))),
    h("dl", lines.map(({ label, text }) => [h("dt", label), h("dd", text)])),
  );
}

let telling = false;
let isStale = false;

/** The story reads every roll, so in a long campaign it rests between readings, and the faces don't wait for it. */
async function tell(state) {
  isStale = true;
  if (telling) return;
  telling = true;
  try {
    while (isStale) {
      isStale = false;
      const [began, chosen] = [performance.now(), session.value];
      const { turning_points, cards } = await read("story", { session: chosen });
      redraw($("#turning-points"), turning_points, turningPoint);
      redraw($("#cards"), cards.map((each) => [each, hue(state, each.name)]), card);
      if (chosen === session.value) await new Promise((rested) => setTimeout(rested, 3 * (performance.now() - began)));
    }
  } finally {
    telling = false;
  }
}

async function load() {
  const { sessions } = await read("sessions");
  offerChoices(session, sessions.reverse().map((each) => [each.session, each.name]), wanted);
  // An old link may name a session that isn't there.
  if (session.selectedIndex < 0) session.value = "";
  const [{ characters, ...table }, state] = await Promise.all([read("luck", { session: session.value, die }), read("characters")]);
  tell(state).catch(complain);
  const { bars, faces_a_bar, lowest, highest } = table;
  const chart = { bars, faces_a_bar, lowest, highest };
  const dice = [...new Set([...Object.keys(table.thrown), table.die])];
  redraw(choice, dice, (name) => h("option", name));
  choice.value = table.die;
  choice.hidden = dice.length < 2;
  redraw($("#everyone"), [["The whole table", table, chart]], report);
  redraw($("#each"), Object.entries(characters).map(([name, luck]) => [name, luck, chart, hue(state, name)]), report);
}

function choose() {
  history.replaceState(null, "", `?${queryOf({ session: session.value, die, view })}`);
  load().catch(complain);
}

session.onchange = () => {
  wanted = session.value;
  choose();
};
choice.onchange = () => {
  die = choice.value;
  choose();
};
follow(load);
