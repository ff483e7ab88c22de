// Moving the cursor: by hand, a scene or a fight at a time, or by playing.

import { redraw } from "../core/html.js";
import { complain } from "../parts/actions.js";
import { readAtCursor, readChart, stepLine } from "./reading.js";
import { turnPage } from "./scrolling.js";
import { clearFilters, hasReel, isSearching, keepBookmark, place, position, replay, steps } from "./state.js";

export const SPEEDS = [0.5, 1, 1.5, 2, 4, 8];
const TICK = 50;

/** How many seconds of the current beat have been played, and when that was last counted. */
let [spent, counted, ticker] = [0, 0, 0];

/** @param {number | null} cursor @param {number} nth */
function move(cursor, nth) {
  Object.assign(replay, { cursor, nth });
  spent = 0;
  return readAtCursor();
}

/** @param {number} to A place in `steps()`. */
function moveToBeat(to) {
  const all = steps();
  const at = all[to].beat.position;
  keepBookmark(at);
  return move(at, all.slice(0, to + 1).filter(({ beat }) => beat.position === at).length);
}

export function pause() {
  replay.isPlaying = false;
}

/** Playing goes on from there. @param {number} to @param {number} [nth] */
export function go(to, nth = Infinity) {
  const { timeline, session, hasNews, isPreviously } = replay;
  if (!timeline) return;
  if (to >= timeline.end && hasNews && !session && !isPreviously) return toEnd();
  return move(Math.min(Math.max(to, timeline.start), timeline.end), nth);
}

export const toStart = () => go(0, 1);

export async function toEnd() {
  pause();
  if (replay.isPreviously) return move(replay.timeline?.end ?? null, Infinity);
  await readChart().catch(complain);
  return move(replay.session ? (replay.timeline?.end ?? null) : null, Infinity);
}

/** The first position of the next reel, if the stretch has one. */
function following({ reel, timeline, frame, session, isPreviously } = replay) {
  const end = (session ? timeline?.end : frame?.last) ?? 0;
  return reel && !isPreviously && reel.upto < end ? reel.upto + 1 : null;
}

const isOver = () => hasReel() && place() >= steps().length - 1 && !following();

/** @param {number} to A place in `steps()`, or the one after the last. */
function onTo(to) {
  if (to < steps().length) return moveToBeat(to);
  const next = following();
  if (next) return move(next, 1);
  keepBookmark(replay.timeline?.end ?? position());
  return toEnd();
}

function tick() {
  if (!replay.isPlaying) return clearInterval(ticker);
  const [now, beat] = [performance.now(), steps()[place()]?.beat];
  const passed = ((now - counted) / 1000) * replay.speed;
  counted = now;
  if (!hasReel()) return;
  // A browser that has stalled must not skip what nobody has read.
  spent += Math.min(passed, replay.speed);
  if (beat && spent < beat.seconds) return turnPage(spent / beat.seconds);
  onTo(place() + 1);
  redraw();
}

export function play() {
  if (!replay.timeline || replay.reel?.parts.length === 0) return;
  clearFilters();
  const isAfresh = replay.cursor === null || isOver();
  if (replay.isPreviously && steps().length && (isAfresh || !place())) moveToBeat(0);
  else if (isAfresh) toStart();
  else readAtCursor();
  replay.isPlaying = true;
  clearInterval(ticker);
  [counted, ticker] = [performance.now(), setInterval(tick, TICK)];
}

export const playOrPause = () => (replay.isPlaying ? pause() : play());

/** @param {number} from */
export function playFrom(from) {
  go(from);
  play();
}

/** A line at a time, or in "Previously on" a card. @param {1 | -1} by */
export function step(by) {
  pause();
  if (!replay.isPreviously) stepLine(by);
  else if (steps()[place() + by]) moveToBeat(place() + by);
}

/** @param {Api.ReelPart} part */
export const toPart = (part) => moveToBeat(steps().findIndex((each) => each.part === part));

export function nextPart() {
  const [all, here] = [steps(), place()];
  if (!hasReel()) return;
  const next = all.findIndex(({ part }, at) => at > here && part !== all[here].part);
  return onTo(next < 0 ? all.length : next);
}

/** To the start of this scene or fight or, from there, of the one before. */
export async function previousPart() {
  const { reel, timeline, isPreviously } = replay;
  if (!(reel && timeline && hasReel())) return;
  if (place() > 0) return toPart(steps()[place() - 1].part);
  if (isPreviously || reel.after < timeline.start) return toStart();
  await move(reel.after, Infinity);
  const last = replay.reel?.parts.at(-1);
  if (last && hasReel() && position() === reel.after) toPart(last);
}

/** @param {number} by */
export function changeSpeed(by) {
  replay.speed = SPEEDS[SPEEDS.indexOf(replay.speed) + by] ?? replay.speed;
}

/** Where a stretch opens. A session is there to be watched, unless it is being searched. */
export function opening({ timeline, session, isPreviously } = replay) {
  if (!timeline || !(session || isPreviously)) return { cursor: null, nth: Infinity };
  return isSearching() ? { cursor: timeline.end, nth: Infinity } : { cursor: timeline.start, nth: 1 };
}

/** @param {string} session Empty for the whole campaign. @param {boolean} isPreviously */
export async function choose(session, isPreviously) {
  const before = { session: replay.session, isPreviously: replay.isPreviously };
  pause();
  if (isPreviously) clearFilters();
  Object.assign(replay, { session, isPreviously, reel: null });
  try {
    await readChart();
  } catch (error) {
    Object.assign(replay, before);
    complain(error);
    return readAtCursor();
  }
  const { cursor, nth } = opening();
  await move(cursor, nth);
  if (isPreviously && replay.isPreviously && hasReel()) play();
}
