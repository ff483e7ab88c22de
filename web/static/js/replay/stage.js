// The stage: the scene or the fight that the cursor is in, as far as it has been played.

import { classes, html, icon } from "../core/html.js";
import { counted } from "../core/text.js";
import { explained } from "../parts/actions.js";
import { hue } from "../parts/party.js";
import { rollCard } from "../parts/rolls.js";
import { item, moments, secretPill } from "../story/lines.js";
import { chapterPage } from "../story/places.js";
import { prose } from "../story/prose.js";
import { playFrom, toPart } from "./player.js";
import { readAtCursor } from "./reading.js";
import { isLatest } from "./scrolling.js";
import { hasReel, isSearching, place, position, replay, steps } from "./state.js";

/** @param {NonNullable<Api.Beat["shows"]>} shown @param {Api.ReelPart} part */
function content(shown, part) {
  const cast = replay.frame?.state;
  if (shown.type === "moment") return moments([shown.moment]);
  if (shown.type === "fold") return html`<p class="passing">${shown.label}</p>`;
  if (shown.type !== "summary") return item(shown, { hue: (name) => cast && hue(cast, name) });
  return html`
    ${(!replay.isPreviously || shown.summary.secret) && html`<p class="eyebrow">The GM's summary${shown.summary.secret && secretPill()}</p>`}
    ${prose(shown.summary)}
    ${shown.is_cut && html`<a class="dateline" href=${chapterPage(part.chapter)}>Read all of it</a>`}`;
}

/** A routine roll has no beat, so the one at the cursor is taken from the log. @param {Api.Beat[]} shown */
function rollAtCursor(shown) {
  const told = shown.filter(({ shows }) => shows && shows.type !== "fold").at(-1);
  const line = replay.isPreviously || isSearching() ? undefined : replay.frame?.entries.find(({ type }) => type === "roll");
  if (!line?.check || position() <= shown[0].position || line.position < shown[0].position) return null;
  const toldRoll = told?.shows?.type === "roll" ? told.shows.id : told?.shows?.type === "moment" ? told.shows.moment.roll : null;
  const isTold = told && (line.position <= told.position || (toldRoll !== null && [line.check.id, line.check.group].includes(toldRoll)));
  return isTold ? null : line.check;
}

/** @param {Api.ReelPart} part @param {Api.Beat} current */
function played(part, current) {
  const shown = part.beats.slice(0, part.beats.indexOf(current) + 1);
  const roll = rollAtCursor(shown);
  const items = [
    ...shown.flatMap(({ shows }, at) => (shows ? [{ key: String(at), view: content(shows, part) }] : [])),
    ...(roll ? [{ key: "roll", view: html`<div class="at-cursor">${rollCard(roll)}</div>` }] : []),
  ];
  const beat = (/** @type {(typeof items)[number]} */ { key, view }, /** @type {number} */ at) =>
    html`<li key=${key} class=${classes("beat", at < items.length - 1 && "past")} ...${at === items.length - 1 ? isLatest : {}}>${view}</li>`;
  return html`
    <div key="${part.chapter} ${part.beats[0].position} ${part.kind}" class=${classes("screen", part.kind, !items.length && "opening")}>
      <header>
        <p class="eyebrow">${part.kind === "fight" && html`<span class="fighting">Fight</span>`}${part.heading}</p>
        <h2 id="part">${part.title}</h2>
      </header>
      <ol class="beats" tabindex="0" aria-label="The story so far" aria-live=${replay.isPlaying && replay.speed <= 1 ? "polite" : "off"}>${items.map(beat)}</ol>
    </div>`;
}

/** A bar for each scene and fight of the session, filled as far as it has been played. @param {Api.ReelPart[]} parts @param {import("./state.js").Step} here */
function bars(parts, here) {
  const bar = (/** @type {Api.ReelPart} */ part, /** @type {number} */ at) => {
    const share = part === here.part ? (part.beats.indexOf(here.beat) + 1) / part.beats.length : Number(at < parts.indexOf(here.part));
    return html`
      <button type="button" class=${part.kind} title=${part.title} aria-label="Go to ${part.title}" aria-current=${part === here.part || undefined} onClick=${() => toPart(part)}>
        <span><span style="width: ${share * 100}%" /></span>
      </button>`;
  };
  return html`<nav class="parts" aria-label=${replay.isPreviously ? "Sessions" : "Scenes and fights"}>${parts.map(bar)}</nav>`;
}

function bookmark({ bookmark: at, timeline, isPreviously } = replay) {
  if (!(at && timeline) || isPreviously || at < timeline.start || at >= timeline.end) return null;
  const session = timeline.sessions.filter((each) => each.position <= at).at(-1);
  return html`<button type="button" id="resume" class="gold" onClick=${() => playFrom(at)}>${icon("play")}Resume${session && ` in session ${session.session}`}</button>`;
}

/** @param {number} seconds */
const roughly = (seconds) => (seconds < 55 ? counted(Math.ceil(seconds / 5) * 5, "second") : counted(Math.round(seconds / 60), "minute"));

export const timeLeft = () => roughly(steps().slice(place()).reduce((sum, { beat }) => sum + beat.seconds, 0) / replay.speed);

function screen({ reel, trouble } = replay) {
  const here = steps()[place()];
  if (trouble) {
    const again = html`<button type="button" class="step" onClick=${() => readAtCursor()}>Try again</button>`;
    return html`<div class="screen opening"><div class="notice refusal" role="alert">${explained(trouble)}${again}</div></div>`;
  }
  if (!(reel && here)) return html`<div class="screen opening"><p class="dateline">${reel?.about}</p></div>`;
  return [bars(reel.parts, here), played(here.part, here.beat)];
}

export const stage = () => html`<div id="stage" class="tale" aria-busy=${(!hasReel() && !replay.trouble) || undefined}>${screen()}${bookmark()}</div>`;
