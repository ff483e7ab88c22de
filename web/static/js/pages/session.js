// One session, in reading order: its title, its summary, its moments, its scenes with their fights, and its numbers.

import { read } from "../core/api.js";
import { classes, html, icon, local, mount, redraw } from "../core/html.js";
import { inView, pages, showsSecrets } from "../core/page.js";
import { dotted } from "../core/text.js";
import { button, run } from "../parts/actions.js";
import { hue } from "../parts/party.js";
import { allSessions, followStory, nameTab, untold } from "../story/following.js";
import { item, moments } from "../story/lines.js";
import { portrait, tallies } from "../story/numbers.js";
import { chapterPage, ownTitle, previouslyOn } from "../story/places.js";
import { prose } from "../story/prose.js";
import { foldView, newReader, readChapter } from "../story/reader.js";
import { editableSummary, gmTools, newNote, titleButton, titleEditor } from "../story/writing.js";

/** @typedef {Awaited<ReturnType<typeof readAll>>} Told */

const askedAnchor = () => /^#((?:roll|event)-\d+)$/.exec(location.hash)?.[1] ?? "";

const reader = { ...newReader(Number(location.pathname.split("/").at(-1)) || 0), sought: askedAnchor() };
/** The anchor that a link led to. The browser's own :target misses what is drawn after the page has loaded. */
let found = "";

async function readAll() {
  const { sought } = reader;
  const [chapter, cast] = await Promise.all([readChapter(reader), read("characters")]);
  return { chapter, cast, sought };
}

/** @param {Told} told */
function arrived({ chapter, sought }) {
  nameTab(chapter.name);
  if (!sought || sought !== reader.sought) return;
  [found, reader.sought] = [sought, ""];
  history.replaceState(null, "", chapterPage(chapter.number, sought));
  redraw();
  queueMicrotask(() => {
    const target = document.getElementById(sought);
    if (!target) return;
    target.scrollIntoView({ block: "center" });
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  });
}

const story = followStory(readAll, arrived);

/** @param {Api.ChapterStory} chapter */
function links({ session }) {
  const link = (/** @type {string} */ label, /** @type {string} */ address) => html`<a class="button small" href=${address}>${label}</a>`;
  return [
    session && [link("Replay", inView(`${pages}/replay?session=${session}`)), link("Previously on", previouslyOn(session))],
    showsSecrets() && [link("Export", `${pages}/publish${session ? `?session=${session}` : ""}#export`), link("Publish", `${pages}/publish`)],
  ];
}

/** @param {Api.ChapterStory} chapter */
function head(chapter) {
  const { session, name, date, open, imported, facts } = chapter;
  const title = ownTitle(chapter);
  return html`
    <header class="tale-head" data-place="title">
      ${title && html`<p class="eyebrow">Session ${session}</p>`}
      <h1>${title ?? name}</h1>
      <p class="dateline">${dotted(date, ...facts, imported ? "imported" : open && "being played")}</p>
      ${showsSecrets() && titleEditor(chapter)}
    </header>`;
}

/** The suggestions stay in view for a GM who has just starred one of them. @param {Api.ChapterStory} chapter @param {import("../story/lines.js").Extras} extras */
function chosen({ moments: all, suggested }, extras) {
  const isStarred = all.some((each) => each.starred);
  const advice = (/** @type {{beganStarred: boolean}} */ { beganStarred }) =>
    isStarred
      ? suggested.length > 0 && html`<details class="fold" open=${!beganStarred}><summary>More that you might star</summary>${moments(suggested, extras)}</details>`
      : html`<p class="dateline afterwords">letitroll chose these. Star any roll, note or line of chat, and your stars take their place.</p>`;
  return all.length > 0 && html`
    <section id="moments">
      <h2>${isStarred ? "Starred moments" : "Moments"}</h2>
      ${moments(all, extras)}
      ${showsSecrets() && local("advice", { beganStarred: isStarred }, advice)}
    </section>`;
}

/** @param {Api.ChapterStory} chapter @param {import("../story/lines.js").Extras} extras */
function scenes(chapter, extras) {
  const readOn = () => {
    reader.pages++;
    return story.refresh();
  };
  return html`
    ${chapter.scenes.map(({ name, position, items }) => html`
      <section key=${position} class="scene">
        <h2>${name ?? (chapter.scenes.length > 1 ? "At the start" : "What happened")}</h2>
        ${items.map((each) => item(each, extras))}
      </section>`)}
    ${!chapter.scenes.length && html`<p class="empty">Nothing is recorded here${chapter.open && " yet"}.</p>`}
    ${chapter.next != null && button("blank", "Read on", readOn)}`;
}

/** @param {Told} told */
function numbers({ chapter: { numbers: { figures, cards }, session }, cast }) {
  return cards.length > 0 && html`
    <section class="numbers" id="numbers">
      <h2>The numbers</h2>
      ${tallies(figures)}
      <div class="portraits">${cards.map((card) => portrait(card, hue(cast, card.name)))}</div>
      ${session && html`<p class="dateline"><a href=${inView(`${pages}/luck?session=${session}`)}>How the dice fell in this session</a></p>`}
    </section>`;
}

/** The server first says all that would go. @param {Api.ChapterStory} chapter */
async function undoImport({ session }) {
  const { sessions } = await read("sessions");
  const start = sessions.find((each) => each.session === session && each.imported)?.start;
  if (start) await run("undo", { event: start });
  location.assign(`${pages}/sessions`);
}

/** @param {Api.ChapterStory} chapter */
const neighbours = ({ earlier, later }) => html`
  <nav class="neighbours" aria-label="Sessions">
    ${earlier && html`<a class="button" rel="prev" href=${chapterPage(earlier)}>${icon("back")}Previous</a>`}
    ${later && html`<a class="button" rel="next" href=${chapterPage(later)}>Next${icon("on")}</a>`}
  </nav>`;

/** The same at the top, since the foot of a long session is far. @param {Api.ChapterStory} chapter */
const arrows = ({ earlier, later }) => [
  earlier && html`<a class="button small" aria-label="The session before" href=${chapterPage(earlier)}>${icon("back")}</a>`,
  later && html`<a class="button small" aria-label="The session after" href=${chapterPage(later)}>${icon("on")}</a>`,
];

/** @param {Told} told */
function tale(told) {
  const { chapter, cast } = told;
  const isGm = showsSecrets();
  /** @type {import("../story/lines.js").Extras} */
  const extras = { ...(isGm && gmTools), found, hue: (name) => hue(cast, name), fold: (fold) => foldView(reader, fold, extras) };
  return html`
    <article class=${classes("tale", isGm && "editable")}>
      ${head(chapter)}
      <div class="row ways">${links(chapter)}${isGm && titleButton(chapter)}</div>
      <section id="summary" data-place="summary" aria-label="Summary">${isGm ? editableSummary(chapter) : chapter.summary && prose(chapter.summary)}</section>
      ${chosen(chapter, extras)}
      <div id="scenes">${scenes(chapter, extras)}</div>
      ${isGm && newNote(chapter)}
      ${numbers(told)}
      ${neighbours(chapter)}
      ${isGm && chapter.imported && html`<div class="row ways">${button("small quiet", "Undo the import", () => undoImport(chapter))}</div>`}
    </article>`;
}

addEventListener("hashchange", () => {
  reader.sought = askedAnchor();
  story.refresh();
});

// Back from a roll's audit then opens the fold again, and finds the place.
addEventListener("click", ({ target }) => {
  const place = target instanceof Element && target.closest("a")?.closest(".throw[id], p[id]");
  if (place) history.replaceState(null, "", `#${place.id}`);
});

mount("page", () => html`
  <div class="spread above">${allSessions()}<div class="row">${story.viewSwitch()}${story.told && arrows(story.told.chapter)}</div></div>
  ${story.told ? tale(story.told) : untold(story.missing)}`);
