// What a log can't say: who is in the party, what the players saw, and whether its chat is fit to share.

import { badInput } from "../core/api.js";
import { html } from "../core/html.js";
import { bringsIntoView } from "./actions.js";
import { chips, ticksInList } from "./fields.js";

const MOST_SHOWN = 16;

/** @typedef {{preview: Api.ImportReport, speakers: string[], party: string[], show: string[]}} Questions */

/** Null if there is nothing to ask. @param {Api.ImportReport} preview @returns {Questions | null} */
export function questionsAbout(preview) {
  const speakers = [...new Set([...preview.party, ...preview.characters.map((each) => each.name)])];
  const hasNewcomers = speakers.length > 1 && preview.characters.some((each) => each.new);
  const isInDoubt = preview.unseen || preview.hidden_outcomes || preview.now_secret.length;
  return hasNewcomers || isInDoubt || preview.sample.length ? { preview, speakers, party: [...preview.party], show: [] } : null;
}

/** @param {Questions} questions @returns {Terms} */
export function answersTo({ preview, party, show }) {
  if (preview.party.length && !party.length) throw badInput("nobody is in the party.", "tick the players' characters");
  return { party, show };
}

/** @param {Questions} questions @param {string} value @param {string} question @param {string} help */
const yesOrNo = (questions, value, question, help) => html`
  <label class="flag"><input type="checkbox" name="show" ...${ticksInList(questions, "show", value)} /><span>${question}<small>${help}</small></span></label>`;

/** @param {Questions} questions */
export function questionsView(questions) {
  const { preview, speakers } = questions;
  const others = speakers.slice(MOST_SHOWN);
  return html`
    <div class="stack" data-questions>
      <strong ...${bringsIntoView}>Nothing is imported yet. Check this, and press Import.</strong>
      <fieldset class="stack tight">
        <legend>Who is in the party?</legend>
        <small>Pick the players' characters. The rest are yours.</small>
        ${chips(questions, "party", speakers.slice(0, MOST_SHOWN))}
        ${others.length > 0 && html`<details><summary>${others.length} more</summary>${chips(questions, "party", others)}</details>`}
      </fieldset>
      ${(preview.unseen > 0 || preview.now_secret.length > 0) &&
        yesOrNo(questions, "gm-rolls", "The players saw the GM's rolls", "The log doesn't say, so they are hidden. Whispers and tower rolls stay hidden either way.")}
      ${(preview.hidden_outcomes > 0 || preview.now_secret.length > 0) &&
        yesOrNo(questions, "outcomes", "The players saw what hit and what missed", "The log doesn't say, so it is hidden. Hidden DCs and ACs stay hidden either way.")}
      ${preview.sample.length > 0 && html`
        <fieldset class="stack tight">
          <legend>${preview.sample.length < preview.lines_of_chat ? `Some of the ${preview.lines_of_chat.toLocaleString()} lines of chat` : "The chat"}</legend>
          <small>The players will be able to read it. If this is mostly table talk, untick the chat.</small>
          <ul class="stack tight notice">${preview.sample.map((line) => html`<li>${line}</li>`)}</ul>
        </fieldset>`}
    </div>`;
}
