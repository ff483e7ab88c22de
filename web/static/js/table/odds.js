// What a roll would be, before it is made: its odds or, where several roll, each one's working.

import { Refusal, post } from "../core/api.js";
import { html, onArrival } from "../core/html.js";
import { commas } from "../core/terms.js";
import { sentence } from "../core/text.js";
import { answered } from "./answers.js";
import { bodyOf, commandOf, hasRows, missing, rowOf, sharedTerms, useOf } from "./draft.js";
import { inItsWords } from "./state.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {Api.OddsDocument | {formula: string, results?: undefined, chances?: undefined}} Odds */

const JUDGED = ["check", "save", "attack"];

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

/** @param {Draft} draft @param {Record<string, any>} terms @returns {Api.AskOdds} */
const questionOf = ({ kind }, { dice, override, changed, npc, task, how, ...terms }) => /** @type {Api.AskOdds} */ ({ ...terms, kind });

/** @param {Api.OddsDocument} odds @param {string} kind */
function oddsBar({ results, outcomes, chances, working }, kind) {
  const bars = Object.entries(results).filter(([, chance]) => chance).map(([result, chance]) =>
    html`<i class=${outcomes[result]} title=${result} ...${onArrival((bar) => (bar.style.flexGrow = String(chance * 100)))} />`);
  return html`<p class="spread"><b>${chances}</b><span class="soft">${inItsWords(kind, working)}</span></p><div class="chances">${bars}</div>`;
}

/** @param {Draft} draft */
export function odds(draft) {
  const lack = missing(draft);
  if (lack || hasRows(draft) || !JUDGED.includes(draft.kind)) return lack && html`<p class="soft">${lack}</p>`;
  return answered("odds", questionOf(draft, bodyOf(draft)), oddsOf, (found, error) => {
    if (!found) return error && html`<p class="soft">${sentence(error.message)}</p>`;
    return found.results ? oddsBar(found, draft.kind) : html`<p class="spread"><b>${found.formula}</b><span class="soft">Only the total is recorded.</span></p>`;
  });
}

/** The odds of one of several, or their formula where they have none alone. @param {Draft} draft @param {string} who */
export function working(draft, who) {
  const [shared, row, what] = [sharedTerms(draft), rowOf(draft, who), useOf(draft, who)];
  if (!what || !JUDGED.includes(draft.kind)) return null;
  const own = { advantage: shared.advantage || row.advantage, disadvantage: shared.disadvantage || row.disadvantage, heroic: row.heroic };
  const question = questionOf(draft, { ...shared, ...own, who, what, without: undefined, mod: [...(shared.mod ?? []), ...commas(row.mod ?? "")] });
  return answered("working", question, oddsOf, (found, error) =>
    error ? sentence(error.message) : (commandOf(draft) !== "contest" && found?.chances) || found?.formula);
}
