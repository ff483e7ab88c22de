// What a roll would be, before it is made: its odds or, where several roll, each one's working.

import { Refusal, post } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { $, fill, h } from "../core/dom.js";
import { commas } from "../core/terms.js";
import { sentence } from "../core/text.js";
import { asCall, hasRows, kind, missing, terms, rows } from "./chooser.js";
import { rowOf } from "./rollers.js";

/** @typedef {Api.OddsDocument | {formula: string, results?: undefined, chances?: undefined}} Odds */

/** @param {string | null} text */
const say = (text) => fill($("#odds"), h("p.soft", text));

/** @param {Api.OddsDocument} odds */
function oddsBar({ results, outcomes, chances, working }) {
  const bars = Object.entries(results).filter(([, chance]) => chance).map(([result, chance]) => {
    const bar = h(`i.${outcomes[result]}`, { title: result });
    bar.style.flexGrow = String(chance * 100);
    return bar;
  });
  return [h("p.spread", h("b", chances), h("span.soft", working)), h("div.chances", bars)];
}

/** A roll with no DC has no odds, but its formula is the same as against any. @param {Api.AskOdds} question @returns {Promise<Odds>} */
async function oddsOf(question) {
  try {
    return await post("odds", question);
  } catch (error) {
    if (!(error instanceof Refusal && error.reason === "no_dc")) throw error;
    const { formula } = await post("odds", { ...question, dc: 10 });
    return { formula };
  }
}

/** @param {ReturnType<typeof rows>[number]} row @param {import("./fields.js").Typed} terms */
async function showWorking(row, { advantage_for = [], disadvantage_for = [], heroic_for = [], mod, ...shared }) {
  const isContest = kind() === "contest";
  const question = {
    ...shared,
    kind: isContest ? "check" : kind(),
    who: row.name,
    what: row.use,
    mod: [...(isContest ? [] : commas($("#composer").elements.mod.value)), ...commas(row.mod)],
    advantage: shared.advantage || advantage_for.includes(row.name),
    disadvantage: shared.disadvantage || disadvantage_for.includes(row.name),
    heroic: heroic_for.includes(row.name),
  };
  /** @param {Odds} odds */
  const worded = (odds) => (!isContest && odds.chances) || odds.formula;
  const text = row.use && (await oddsOf(question).then(worded, (error) => sentence(error.message)));
  const shown = rowOf($("#rollers"), row.name);
  if (shown) fill($(".working", shown), text);
}

/** @param {Odds} odds */
function show(odds) {
  const unjudged = h("p.spread", h("b", odds.formula), h("span.soft", "No DC: only the total is recorded."));
  fill($("#odds"), odds.results ? oddsBar(odds) : unjudged);
}

export const showOdds = coalesced(async () => {
  const { dice, override, changed, npc, task, how, members, ...body } = terms();
  if (hasRows() || kind() === "dice" || missing()) {
    say(missing());
    if ($("#rollers.worked")) await Promise.all(rows().map((row) => showWorking(row, body)));
  } else {
    await oddsOf(asCall(body)).then(show, (error) => say(sentence(error.message)));
  }
});
