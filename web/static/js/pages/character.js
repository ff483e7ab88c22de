// A character's part in the story: their moments, their sheet over time, and their luck.

import { queryOf, read } from "../core/api.js";
import { classes, html, mount } from "../core/html.js";
import { inView, pages, showsSecrets } from "../core/page.js";
import { dotted } from "../core/text.js";
import { diceReport } from "../luck/dice.js";
import { avatar, hue } from "../parts/party.js";
import { allSessions, followStory, nameTab, untold } from "../story/following.js";
import { fortuneLine } from "../story/fortune.js";
import { moments, particulars, secretPill } from "../story/lines.js";
import { honours, tallies } from "../story/numbers.js";
import { chapterPage } from "../story/places.js";
import { gmTools } from "../story/writing.js";

const CHANGES_IN_VIEW = 10;

/** @typedef {Awaited<ReturnType<typeof readAll>>} Told */

async function readAll() {
  const [member, cast, luck] = await Promise.all([read("party/{id}", { id: location.pathname.split("/").at(-1) ?? "" }), read("characters"), read("luck")]);
  return { member, cast, luck };
}

const story = followStory(readAll, ({ member }) => nameTab(member.name));

/** @param {Api.CharacterStory} member */
function sheetOverTime({ sheet, changes, chapters }) {
  const steps = (/** @type {Api.SheetChange[]} */ some) => html`
    <ol class="steps">
      ${some.map(({ position, chapter, text, secret }) => html`
        <li key=${position}><p>${text}${secret && secretPill()}</p><small><a href=${chapterPage(chapter)}>${chapters[chapter]}</a></small></li>`)}
    </ol>`;
  const earlier = changes.slice(0, -CHANGES_IN_VIEW);
  return html`
    <section id="sheet" class="scene">
      <h2>The sheet over time</h2>
      ${earlier.length > 0 && html`<details class="fold"><summary>Earlier changes</summary>${steps(earlier)}</details>`}
      ${changes.length > 0 && steps(changes.slice(-CHANGES_IN_VIEW))}
      ${changes.length > 1 && sheet && particulars([{ label: "Now", text: sheet }])}
      ${!changes.length && html`<p class="empty">${sheet || "No sheet is recorded."}</p>`}
    </section>`;
}

/** @param {Told} told */
function tale({ member, cast, luck }) {
  const { name, player, card, facts, chapters } = member;
  const colour = hue(cast, name);
  const extras = { ...(showsSecrets() && gmTools), chapterName: (/** @type {number} */ number) => chapters[number] };
  return html`
    <article class=${classes("tale", colour, showsSecrets() && "editable")}>
      <header class="tale-head">
        ${avatar(cast, name)}
        <h1>${name}</h1>
        <p class="dateline">${dotted(player && !facts.some((fact) => fact.includes(player)) && `Played by ${player}`, ...facts)}${honours(card)}</p>
      </header>
      <div class="row ways">
        <a class="button small" href=${inView(`${pages}/replay?${queryOf({ character: name })}`)}>All their rolls</a>
        ${showsSecrets() && [html`<a class="button small" href="${pages}/setup#characters">Edit the sheet</a>`, html`<a class="button small" href="${pages}/publish">Publish</a>`]}
      </div>
      <section id="moments" class="scene">
        <h2>Moments</h2>
        ${moments(member.moments, extras) || html`<p class="empty">None yet.</p>`}
      </section>
      ${sheetOverTime(member)}
      <section id="luck" class="scene numbers">
        <h2>Luck</h2>
        ${tallies(card.figures)}
        ${particulars(card.lines)}
        ${fortuneLine(member.fortune)}
      </section>
    </article>
    ${Object.hasOwn(luck.characters, name) && html`<div class="below">${diceReport("The dice", luck.characters[name], luck, colour)}</div>`}`;
}

mount("page", () => html`
  <div class="spread above">${allSessions()}${story.viewSwitch()}</div>
  ${story.told ? tale(story.told) : untold(story.missing)}`);
