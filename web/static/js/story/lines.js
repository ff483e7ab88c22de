// What a story is made of: moments, words, rolls and fights. A page that lets the GM change them passes in its `tools`.

import { classes, html } from "../core/html.js";
import { auditOf } from "../parts/rolls.js";
import { anchorOf, chapterPage } from "./places.js";

/**
 * @typedef {object} Extras
 * @property {(told: Api.Words | Api.StoryRoll | Api.Moment) => View} [tools] Buttons, in the place of the sign of a star.
 * @property {(words: Api.Words) => View} [editor] What is shown in the place of words that are being edited.
 * @property {(fold: Api.Fold) => View} [fold] Without it, a fight has no blow-by-blow.
 * @property {string} [found] The anchor of what a link has led to.
 * @property {(name: string) => string | undefined} [hue]
 * @property {(chapter: number) => string} [chapterName] For moments that come from several chapters.
 */

export const secretPill = () => [" ", html`<span class="pill hush">secret</span>`];
export const starSign = () => html`<span class="star-sign" role="img" aria-label="Starred">★ </span>`;

/** @param {Api.Words | Api.StoryRoll | Api.Moment} told @param {Extras} extras */
const sign = (told, { tools }) => tools?.(told) ?? (told.starred && starSign());

/** @param {Api.CardLine[]} lines */
export const particulars = (lines) => lines.length > 0 && html`<dl class="particulars">${lines.map(({ label, text }) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>`;

/** @param {Api.Moment} each @param {Extras} extras */
function moment(each, extras = {}) {
  const { label, mood, figure, title, detail, words, roll, chapter, starred, secret } = each;
  return html`
    <li key="${anchorOf(each)} ${label}" data-place="moment ${anchorOf(each)}" class=${classes("moment", mood, starred && "starred")}>
      <p class="eyebrow">${sign(each, extras)}${label}${secret && secretPill()}</p>
      <p class="moment-text"><a href=${chapterPage(chapter, anchorOf(each))}>${title}</a></p>
      ${(words ?? []).map((told) => html`<p class="moment-words">${told}</p>`)}
      <p class="dateline">${detail}${roll && [detail && " · ", html`<a href=${auditOf(roll)} title="Audit">#${roll}</a>`]}</p>
      ${extras.chapterName && html`<p class="dateline"><a href=${chapterPage(chapter, anchorOf(each))}>${extras.chapterName(chapter)}</a></p>`}
      ${figure && html`<b class="moment-figure">${figure}</b>`}
    </li>`;
}

/** @param {Api.Moment[]} all @param {Extras} [extras] */
export const moments = (all, extras) => all.length > 0 && html`<ol class="moments">${all.map((each) => moment(each, extras))}</ol>`;

/** @param {Api.Words} line @param {Extras} extras */
function words(line, extras = {}) {
  const { kind, position, text, speaker, style, roll, about, secret } = line;
  const look = classes({ note: "told", chat: "said", aside: "happened" }[kind], style === "emote" && "emote", style === "out of character" && "table-talk");
  const said = speaker && text.startsWith(speaker) ? [html`<b class=${extras.hue?.(speaker)}>${speaker}</b>`, text.slice(speaker.length)] : text;
  const id = anchorOf({ position });
  return extras.editor?.(line) || html`
    <p key=${id} id=${id} data-place=${id} class=${classes(look, secret && "hidden-from-players", id === extras.found && "found-here")}>
      ${sign(line, extras)}${said}${secret && secretPill()}${about && roll && html` <a class="dateline" href=${auditOf(roll)}>${about}</a>`}
    </p>`;
}

/** @param {Api.StoryRoll} roll @param {Extras} extras @returns {View} */
function throwOf(roll, extras) {
  const { id, title, how, working, modifiers, verdict, outcome, marks, clock, struck, gone, notes, members, secret } = roll;
  const anchor = anchorOf({ roll: id });
  const pills = [...new Set([...marks, gone])].filter((mark) => mark && mark !== "secret").map((mark) => [" ", html`<span class="pill">${mark}</span>`]);
  return html`
    <li key=${anchor} id=${anchor} data-place=${anchor} class=${classes("throw", gone && "gone", anchor === extras.found && "found-here")}>
      <a class="throw-id" href=${auditOf(id)} title="Audit">#${id}</a>
      <span class="throw-what">${sign(roll, extras)}${title}${how && html` <i>${how}</i>`}${clock && html` <time>${clock}</time>`}${pills}${secret && secretPill()}</span>
      <span class="throw-sum">${working}</span>
      <b class=${classes("throw-result", outcome)}>${verdict}</b>
      ${modifiers && html`<p class="throw-more">${modifiers}</p>`}
      ${struck.map(([version, end]) => html`<p class="throw-more"><s>${version}</s> ${end}</p>`)}
      ${notes.map((note) => words(note, extras))}
      ${members.length > 0 && throws(members, extras)}
    </li>`;
}

/** @param {(Api.StoryRoll | Api.Words)[]} lines @param {Extras} extras */
export const throws = (lines, extras = {}) => html`
  <ol class="throws">${lines.map((line) => (line.type === "roll" ? throwOf(line, extras) : html`<li key=${line.position} class="throw">${words(line, extras)}</li>`))}</ol>`;

/** @param {Api.FightCard} fight @param {Extras} extras */
const fightCard = ({ title, position, lines, moments: turns, blows, secret }, extras = {}) => html`
  <section key="fight ${position}" class="battle">
    <h3>${title}${secret && secretPill()}</h3>
    ${particulars(lines)}
    ${moments(turns, extras)}
    ${extras.fold?.(blows)}
  </section>`;

/** One of a scene's items. @param {Api.Scene["items"][number]} each @param {Extras} extras */
export function item(each, extras = {}) {
  if (each.type === "words") return words(each, extras);
  if (each.type === "fight") return fightCard(each, extras);
  return each.type === "roll" ? html`<div key="roll ${each.id}">${throws([each], extras)}</div>` : extras.fold?.(each);
}
