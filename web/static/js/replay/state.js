// The replay's state, and the address that links to it.

import { queryOf } from "../core/api.js";
import { askedView, campaign } from "../core/page.js";

const NO_FILTERS = { search: "", character: "", skill: "", task: "", outcome: "", since: "", until: "" };
const BOOKMARK = `letitroll replay ${campaign}`;
/** Browsers limit how often the address may change, which scrubbing or fast playing would exceed. */
const SETTLING = 350;

const asked = new URLSearchParams(location.search);
/** @param {string | null} text */
const positionIn = (text) => (/^[1-9]\d{0,14}$/.test(text ?? "") ? Number(text) : null);

export const replay = {
  /** A position in the log, or null while following its end. */
  cursor: positionIn(asked.get("at")),
  /** Several beats can have the cursor's position. So many of them are shown. */
  nth: asked.has("previously") ? 1 : Infinity,
  /** Empty for the whole campaign. */
  session: (asked.get("previously") ?? asked.get("session") ?? "").replace(/^all$/, ""),
  isPreviously: asked.has("previously"),
  filters: /** @type {typeof NO_FILTERS} */ (Object.fromEntries(Object.keys(NO_FILTERS).map((name) => [name, asked.get(name) ?? ""]))),
  isPlaying: false,
  speed: 1,
  /** The log has lines that came after the chart was drawn. */
  hasNews: false,
  /** Where the last visit stopped watching, until this one starts to. */
  bookmark: positionIn(localStorage.getItem(BOOKMARK)),
  timeline: /** @type {Api.Timeline | null} */ (null),
  fortune: /** @type {Api.Fortune | null} */ (null),
  reel: /** @type {Api.Reel | null} */ (null),
  frame: /** @type {Api.Frame | null} */ (null),
  suggestions: /** @type {Api.Suggestions | null} */ (null),
  /** Why the reel for the cursor could not be read. */
  trouble: /** @type {Error | null} */ (null),
};

export const isSearching = () => Object.values(replay.filters).some(Boolean);
export const clearFilters = () => Object.assign(replay.filters, NO_FILTERS);
export const position = () => replay.cursor ?? replay.timeline?.end ?? 0;

/** @typedef {{beat: Api.Beat, part: Api.ReelPart}} Step */

/** @returns {Step[]} */
export const steps = () => replay.reel?.parts.flatMap((part) => part.beats.map((beat) => ({ beat, part }))) ?? [];

/** The place in `steps()` of the latest beat that is shown. */
export function place() {
  const [all, here] = [steps(), replay.cursor ?? Infinity];
  const count = (/** @type {(at: number) => boolean} */ fits) => all.filter(({ beat }) => fits(beat.position)).length;
  return Math.max(count((at) => at < here) + Math.min(count((at) => at === here), replay.nth) - 1, 0);
}

/** "Previously on" is one reel for all of its stretch. */
export const hasReel = ({ reel, cursor, isPreviously, timeline } = replay) =>
  reel !== null && (isPreviously || (cursor === null ? reel.upto >= (timeline?.end ?? 0) : cursor > reel.after && cursor <= reel.upto));

export function address() {
  const { cursor, session, isPreviously, filters } = replay;
  const stretch = isPreviously ? { previously: session || "all" } : { ...filters, session };
  return `${location.origin}${location.pathname}?${queryOf({ at: cursor, ...stretch, view: askedView() })}`;
}

let settling = 0;

export function keepAddress() {
  clearTimeout(settling);
  settling = setTimeout(() => history.replaceState(null, "", address()), SETTLING);
}

/** Only a number is kept, so nothing that is secret or erased stays in the browser. @param {number} at */
export function keepBookmark(at) {
  if (replay.isPreviously) return;
  replay.bookmark = null;
  localStorage.setItem(BOOKMARK, String(at));
}
