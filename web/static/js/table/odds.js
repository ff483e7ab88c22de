// What a roll would be, before it is made: its odds or, in a contest, each roller's working.

import { post } from "../core/api.js";
import { $, fill, h, sentence } from "../core/dom.js";
import { commas } from "../core/forms.js";
import { coalesced } from "../core/live.js";
import { asCall, everyoneRolls, kind, missing, terms, rows } from "./chooser.js";
import { rowOf } from "./rollers.js";

const say = (text) => fill($("#odds"), h("p.soft", text));

function oddsBar(odds) {
  const bars = ["success", "partial", "failure"].filter((outcome) => odds[outcome]).map((outcome) => {
    const bar = h(`i.${outcome}`);
    bar.style.flexGrow = odds[outcome] * 100;
    return bar;
  });
  return [h("p.spread", h("b", odds.chances), h("span.soft", odds.working)), h("div.chances", bars)];
}

async function showWorking(row, { advantage_for = [], disadvantage_for = [], heroic_for = [], ...shared }) {
  const question = {
    ...shared,
    who: row.name,
    what: row.use,
    mod: commas(row.mod),
    advantage: shared.advantage || advantage_for.includes(row.name),
    disadvantage: shared.disadvantage || disadvantage_for.includes(row.name),
    heroic: heroic_for.includes(row.name),
    // Odds need a DC, and the formula is the same against any.
    dc: 10,
  };
  const text = row.use && (await post("odds", question).then((odds) => odds.formula, (error) => sentence(error.message)));
  const shown = rowOf($("#rollers"), row.name);
  if (shown) fill($(".working", shown), text);
}

export const showOdds = coalesced(async () => {
  const { dice, override, changed, npc, task, how, members, ...body } = terms();
  if (everyoneRolls() || kind() === "dice") {
    say(missing());
    if (kind() === "contest") await Promise.all(rows().map((row) => showWorking(row, body)));
  } else if (missing() || !(body.dc || body.auto)) {
    say(missing() ?? "Choose a DC to see the odds.");
  } else {
    await post("odds", asCall(body)).then((odds) => fill($("#odds"), oddsBar(odds)), (error) => say(sentence(error.message)));
  }
});
