// The GM's ways to write, star, edit and erase, in their places in the story.

import { html, icon, local } from "../core/html.js";
import { run } from "../parts/actions.js";
import { opener } from "../parts/commands.js";
import { askToErase } from "../parts/erasures.js";
import { starButton } from "../parts/stars.js";
import { tell } from "../parts/toasts.js";
import { begin, drop, editor } from "./drafts.js";
import { anchorOf, ownTitle } from "./places.js";
import { prose } from "./prose.js";

const MARKDOWN = "The players see it. A blank line starts a paragraph. You can write *emphasis*, **bold**, lists with - and [links](https://…).";

/** Enough of some words to tell their buttons from those of the next line. @param {string} text */
const opening = (text) => `“${[...text].slice(0, 40).join("")}”`;

/** @param {Api.Words} words @param {string} source */
function menu({ kind, position, text }, source) {
  const key = anchorOf({ position });
  return local(key, { isUnfolded: false }, (own) => {
    const then = (/** @type {() => void} */ work) => () => {
      own.isUnfolded = false;
      work();
    };
    const erase = () => askToErase(kind === "chat" ? "a line of chat" : "a note", position, text);
    return [
      html`
        <button key="more" type="button" class="small quiet" aria-label="Change ${opening(text)}" aria-expanded=${own.isUnfolded} onClick=${() => (own.isUnfolded = !own.isUnfolded)}>
          ${icon("more")}
        </button>`,
      own.isUnfolded && [kind === "note" && opener("small", "Edit", then(() => begin(key, source))), opener("small", "Erase", then(erase))],
    ];
  });
}

/** @param {Api.Words | Api.StoryRoll | Api.Moment} told */
function buttonsOf(told) {
  if (!("type" in told)) {
    const { roll, position, title, starred, can_star } = told;
    return can_star && starButton(roll ? { id: roll } : { event: position }, starred, roll ? `#${roll}` : opening(title));
  }
  if (told.type === "roll") return starButton({ id: told.id }, told.starred, `#${told.id}`);
  return told.source != null && [starButton({ event: told.position }, told.starred, opening(told.text)), menu(told, told.source)];
}

/** @type {import("./lines.js").Extras} */
export const gmTools = {
  tools(told) {
    const buttons = buttonsOf(told);
    return buttons ? html`<span class="story-tools">${buttons}</span>` : null;
  },
  editor: ({ position, source }) =>
    editor(anchorOf({ position }), { label: "Note", rows: 3, stored: source ?? "", save: ({ text }) => run("note", { text, replace: position }) }),
};

/** @param {Api.ChapterStory} chapter */
export const titleEditor = ({ session, title }) =>
  editor("title", { label: "Title", stored: title ?? "", save: ({ text }) => run("session title", { title: text, session }) });

/** @param {Api.ChapterStory} chapter */
export const titleButton = (chapter) =>
  chapter.session && opener("small", ownTitle(chapter) ? "Edit the title" : "Give it a title", () => begin("title", chapter.title ?? ""));

/** @param {Api.ChapterStory} chapter */
export function editableSummary({ session, summary }) {
  if (!session) return null;
  const save = (/** @type {import("./drafts.js").Draft} */ { text }) => run("session summary", { text, session });
  const form = editor("summary", { label: "Summary", rows: 8, help: MARKDOWN, stored: summary?.source, save });
  if (form) return form;
  if (!summary) return html`<button type="button" class="blank" onClick=${() => begin("summary")}>Write a summary</button>`;
  const erase = () => askToErase("a summary", summary.position, summary.source, () => drop("summary"));
  return [
    prose(summary),
    html`<div class="row afterwords">${opener("small quiet", "Edit the summary", () => begin("summary", summary.source))}${opener("small quiet", "Erase the summary", erase)}</div>`,
  ];
}

/** @param {Api.ChapterStory} chapter */
export function newNote({ session, next }) {
  const save = async (/** @type {import("./drafts.js").Draft} */ { text, secret }) => {
    await run("note", { text, secret, session });
    if (next != null) tell("The note is at the end of the session. Read on to see it.");
  };
  const form = editor("note", { label: "New note", rows: 3, mayBeSecret: true, save });
  return html`<div data-place="note">${form || html`<button type="button" class="blank" onClick=${() => begin("note")}>Add a note</button>`}</div>`;
}
