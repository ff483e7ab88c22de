// A campaign's sessions, the newest first, and its party.

import { read } from "../core/api.js";
import { classes, html, icon, mount } from "../core/html.js";
import { askedView, hasTwoViews, inView, pages, showsSecrets } from "../core/page.js";
import { dotted } from "../core/text.js";
import { opener } from "../parts/commands.js";
import { bound } from "../parts/fields.js";
import { avatar, namesOf, party as playing } from "../parts/party.js";
import { askToEnd, askToStart } from "../parts/sessions.js";
import { followStory, untold } from "../story/following.js";
import { secretPill, starSign } from "../story/lines.js";
import { anchorOf, chapterPage, memberPage, ownTitle, previouslyOn } from "../story/places.js";

const A_PAGE = 30;
const MEMBERS_IN_VIEW = 8;

/** @typedef {Awaited<ReturnType<typeof readAll>>} Told */

const before = Math.max(Number.parseInt(new URLSearchParams(location.search).get("before") ?? "", 10), 2) || null;
const jump = { number: "" };

async function readAll() {
  const [contents, cast, { sessions }] = await Promise.all([read("contents", { before, limit: A_PAGE }), read("characters"), read("sessions", { latest: 1 })]);
  return { contents, cast, latest: sessions.at(-1) };
}

const story = followStory(readAll);

/** @param {Api.Moment} moment */
const teaser = (moment) => html`
  <li>
    ${moment.starred && starSign()}
    <a href=${chapterPage(moment.chapter, anchorOf(moment))}>${moment.label && html`<b>${moment.label}: </b>`}${moment.title}</a>
    ${moment.secret && secretPill()}
  </li>`;

/** @param {Api.ChapterEntry} chapter */
function entry(chapter) {
  const { number, session, name, date, open, imported, facts, opening, moments } = chapter;
  return html`
    <li key=${number}>
      <span class="chapter-number">${session}</span>
      <h3><a href=${chapterPage(number)}>${ownTitle(chapter) ?? name}</a>${open && !imported && html` <span class="pill honour">being played</span>`}</h3>
      <p class="dateline">${dotted(date, ...facts)}</p>
      ${opening ? html`<p class="prose">${opening}</p>` : moments.length > 0 && html`<ul class="teasers">${moments.map(teaser)}</ul>`}
    </li>`;
}

/** @param {Api.Contents} contents @param {number} last The latest session's number. */
function pager({ chapters, more }, last) {
  const [oldest, newest] = [chapters[0].number, chapters[chapters.length - 1].number];
  const list = (/** @type {number} */ end) => inView(`${pages}/sessions${end > last ? "" : `?before=${end}`}`);
  return html`
    <nav class="neighbours" aria-label="More sessions">
      ${before && newest < last && html`<a class="button" rel="prev" href=${list(newest + 1 + A_PAGE)}>${icon("back")}Later sessions</a>`}
      ${more && html`<a class="button" rel="next" href=${list(oldest)}>Earlier sessions${icon("on")}</a>`}
    </nav>`;
}

/** @param {number} last */
function jumpForm(last) {
  const go = (/** @type {Event} */ event) => {
    event.preventDefault();
    location.assign(chapterPage(Number(jump.number)));
  };
  return html`
    <form class="row jump" onSubmit=${go}>
      <input type="number" min="1" max=${last} required aria-label="Session number" placeholder="1–${last}" ...${bound(jump, "number")} />
      <button class="small">Go to session</button>
    </form>`;
}

/** A player has a seat where the GM has the table. */
const playLink = (/** @type {string} */ style) =>
  !askedView() && html`<a class="button ${style}" href="${pages}/${hasTwoViews ? "table" : "seat"}">${icon("d20")}${hasTwoViews ? "Go to the table" : "Go to your seat"}</a>`;

const nothingYet = () => html`
  <section class="card outset" id="outset">
    <h2>The story starts with the first roll</h2>
    <p class="soft">Each session gets a page here, with its summary, its best moments, its scenes and its fights.</p>
    <div class="row">
      ${playLink("primary")}
      ${showsSecrets() && [html`<a class="button" href="${pages}/setup#seats">Invite players</a>`, html`<a class="button" href="${pages}/setup#import">Import a log</a>`]}
    </div>
  </section>`;

/** @param {Told} told */
function ways({ contents: { chapters }, cast, latest }) {
  const isPlayed = latest && !latest.end && !latest.imported;
  const start = () => askToStart(() => namesOf(playing(story.told?.cast ?? cast)), () => location.assign(`${pages}/table`));
  return chapters.length > 0 && html`
    <div class="row ways">
      ${isPlayed && playLink("primary")}
      ${showsSecrets() && (isPlayed ? opener("", "End session", askToEnd, "end") : opener(latest?.imported ? "" : "primary", "Start session", start, "start"))}
      ${latest && html`<a class="button" href=${previouslyOn("all")}>${icon("play")}Previously on</a>`}
      ${showsSecrets() && [html`<a class="button" href="${pages}/publish#export">Export</a>`, html`<a class="button" href="${pages}/publish">Publish</a>`]}
    </div>`;
}

/** @param {Told} told */
function party({ contents: { party: all }, cast }) {
  const list = (/** @type {Api.Member[]} */ members) => html`
    <ul class="company">${members.map((each) => html`<li key=${each.id}><a href=${memberPage(each)} title=${dotted(...each.facts)}>${avatar(cast, each.name)}${each.name}</a></li>`)}</ul>`;
  const others = all.slice(MEMBERS_IN_VIEW);
  return all.length > 0 && html`
    <nav id="characters" aria-label="Characters">
      ${list(all.slice(0, MEMBERS_IN_VIEW))}
      ${others.length > 0 && html`<details class="fold"><summary>${others.length} more</summary>${list(others)}</details>`}
    </nav>`;
}

/** @param {Told} told */
function tale(told) {
  const { contents, latest } = told;
  const last = latest?.session ?? 0;
  return html`
    <article class="tale">
      <header class="tale-head"><h1>${contents.name}</h1><p class="dateline">${contents.about}</p></header>
      ${ways(told)}
      ${party(told)}
      ${contents.chapters.length === 0 ? nothingYet() : html`
        <div class="spread list-head">
          <h2>Sessions</h2>
          ${last > 1 && html`<a class="dateline" href=${chapterPage(1)}>Read from the first</a>`}
          ${contents.total > A_PAGE && jumpForm(last)}
        </div>
        <ol class=${classes("chapters", last > 999 && "thousands")} id="session-list">${[...contents.chapters].reverse().map(entry)}</ol>
        ${pager(contents, last)}`}
    </article>`;
}

mount("page", () => html`<div class="spread above"><span />${story.viewSwitch()}</div>${story.told ? tale(story.told) : untold(story.missing)}`);
