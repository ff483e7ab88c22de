// All that bears on one roll.

import { Refusal, read } from "../core/api.js";
import { html, mount } from "../core/html.js";
import { hasTwoViews, inView, pages, showsSecrets } from "../core/page.js";
import { dotted, sentence, when } from "../core/text.js";
import { copyButton } from "../parts/actions.js";
import { appealsOn, questionButton } from "../parts/appeals.js";
import { follow } from "../parts/live.js";
import { gmMoves } from "../parts/moves.js";
import { auditOf, rollCard, secretTag } from "../parts/rolls.js";
import { starButton } from "../parts/stars.js";
import { viewSwitch } from "../parts/views.js";
import { rollInStory } from "../story/places.js";

/** @typedef {Api.PlayAudit | Api.ImportAudit} Audit */
/** @typedef {{id: number, base: string, audit?: Audit, offer?: Api.Offer, missing?: string}} State */

/** @param {number} position */
const replayAt = (position) => inView(`${pages}/replay?at=${position}`);

/** @param {Api.Face} each @param {number | string | null} shown */
const face = ({ die, face: value, kept, source, label }, shown = die === "d00" ? value || "00" : value) => html`
  <li>
    <span class="die ${kept ? "waiting" : "plain"}">${kept ? html`<span>${shown ?? "?"}</span>` : html`<s>${shown ?? "?"}</s>`}</span>
    <small>${die}${label && ` ${label}`}${!kept && ", not counted"}</small><small>${source}</small>
  </li>`;

/** @param {Api.AuditedModifier} each */
const modifier = ({ label, source, counts, amount }) => html`
  <li class="sum">
    <span>${label || "modifier"}<small>from ${source}${!counts && ", not counted"}</small></span>
    ${counts ? html`<b>${amount}</b>` : html`<s>${amount}</s>`}
  </li>`;

/** @param {Audit} audit */
const arithmetic = ({ faces, modifiers, total, score, score_name: name }) => faces.length + modifiers.length > 0 && html`
  <section class="card">
    <h2>The dice and the sum</h2>
    ${faces.length > 0 && html`<ul class="faces">${faces.map((each) => face(each))}</ul>`}
    <ul class="rows">${modifiers.map(modifier)}${total != null && html`<li class="sum"><b>Total</b><b>${total}</b></li>`}
      ${score != null && html`<li class="sum"><b>${sentence(name ?? "score")}</b><b>${score}</b></li>`}</ul>
  </section>`;

/** @param {Api.AuditFact["parts"][number]} each */
function part(each) {
  if (typeof each === "string") return each;
  return each.type === "time" ? when(each.time) : html`<a href=${auditOf(each.id)}>#${each.id}</a>`;
}

/** @param {Api.AuditFact} each */
const fact = ({ label, parts, in_the_sum }) => !in_the_sum && html`<dt>${label}</dt><dd>${parts.map(part)}</dd>`;

/** @param {Api.AuditFact[]} facts */
function terms(facts) {
  const folded = facts.filter((each) => each.folded);
  return html`
    <section class="card">
      <h2>The terms</h2>
      <dl class="facts">${facts.filter((each) => !each.folded).map(fact)}</dl>
      ${folded.length > 0 && html`<details><summary>House rules and the whole sheet</summary><dl class="facts">${folded.map(fact)}</dl></details>`}
    </section>`;
}

/** @param {Api.HistoryStep} each */
const step = ({ position, time, imported_at, by, text, struck, secret }) => html`
  <li>
    <p>${struck ? html`<s>${text}</s>` : html`<span>${text}</span>`}${secret && [" ", secretTag()]}</p>
    <small><a href=${replayAt(position)}>Event ${position}</a> · ${dotted(by, when(time), imported_at && `imported ${when(imported_at)}`)}</small>
  </li>`;

/** Only a GM has two views, and a GM rules on appeals and raises none. @param {Audit} audit */
const appeals = (audit) => (audit.appeals.length > 0 || !hasTwoViews) && html`
  <section class="card" id="appeals"><div class="spread"><h2>Appeals</h2>${!hasTwoViews && questionButton(audit)}</div>${appealsOn(audit)}</section>`;

/** @param {Audit} audit @param {Api.Offer} [offer] */
function findings(audit, offer) {
  /** @type {import("../parts/rolls.js").Moves} */
  const moves = (check) => (offer && check === audit ? { shown: Object.values(gmMoves(check, offer, true)).flat() } : {});
  return html`
    ${audit.secret && html`<p class="notice">This roll is secret. Players who open the link are told that there is no such roll.</p>`}
    ${rollCard(audit, moves)}
    <section class="card" id="summary"><h2>In short</h2><div class="stack tight">${(audit.summary ?? []).map((each) => html`<p>${each}</p>`)}</div></section>
    ${appeals(audit)}
    <div class="halves">${arithmetic(audit)}${terms(audit.facts ?? [])}</div>
    <section class="card"><h2>What happened to it</h2><ol class="steps">${audit.history.map(step)}</ol></section>`;
}

/** @param {State} state */
const view = ({ id, base, audit, offer, missing }) => html`
  <div class="stack tight">
    <div class="spread"><h1 id="check" data-id=${id}>Audit of #${id}</h1>${viewSwitch()}</div>
    <div class="row" id="audit-ways">
      ${audit && showsSecrets() && starButton({ id }, audit.starred, `#${id}`, "Star")}
      ${audit && html`<a class="button" id="in-story" href=${rollInStory(id)}>Read it in its session</a>`}
      ${audit && html`<a class="button" id="in-replay" href=${replayAt(audit.replay_at)}>See it in the replay</a>`}
      ${base && copyButton("Copy address", base + auditOf(id), "share")}
    </div>
  </div>
  <div id="audit" class="stack">${audit ? findings(audit, offer) : missing && html`<p class="notice">${sentence(missing)}</p>`}</div>`;

/** @param {State} state */
function start(state) {
  const { id } = state;
  follow(async () => {
    state.base ||= ((await read("me")).base_url ?? location.origin).replace(/\/$/, "");
    try {
      const [audit, offered] = await Promise.all([read("audit/{id}", { id }), showsSecrets() ? read("offer/{id}", { id }) : null]);
      Object.assign(state, { audit, offer: offered?.offer });
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "unknown_name")) throw error;
      Object.assign(state, { audit: undefined, missing: error.message });
    }
  });
  mount("page", () => view(state));
}

start({ id: Number(location.pathname.split("/").at(-1)), base: "" });
