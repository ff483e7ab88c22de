// What the replay asks of the server: the chart for its stretch, the reel around the cursor, and the frame at the cursor.

import { Refusal, read } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { redraw } from "../core/html.js";
import { askedView } from "../core/page.js";
import { failure } from "../core/tasks.js";
import { sentence } from "../core/text.js";
import { complain } from "../parts/actions.js";
import { toast } from "../parts/toasts.js";
import { hasReel, keepAddress, replay } from "./state.js";

/** A long scrub must stay within a seat's limit on requests. */
const rest = () => new Promise((resolve) => setTimeout(resolve, 70));

const setting = () => [askedView(), replay.session, replay.isPreviously].join();

/**
 * An answer that was on its way when the view or the stretch changed is asked for again.
 * @template Answer
 * @param {() => Promise<Answer>} ask @returns {Promise<Answer>}
 */
async function current(ask) {
  const asked = setting();
  const answer = await ask();
  return asked === setting() ? answer : current(ask);
}

/** A day is this browser's, which need not be the server's. One that is half typed is no filter yet. @param {string} day @param {string} time */
function instant(day, time) {
  const moment = new Date(`${day}T${time}`);
  return moment.getFullYear() > 1970 && moment.getFullYear() < 9999 ? moment.toISOString() : "";
}

function filtersToSend({ filters, session } = replay) {
  return { ...filters, session, since: instant(filters.since, "00:00:00"), until: instant(filters.until, "23:59:59") };
}

/** With `at`, the chart keeps its scale, and only loses words that were erased. @param {number} [at] */
export async function readChart(at) {
  try {
    const both = ({ session } = replay) => Promise.all([read("timeline", { session, at }), read("fortune", { session, at })]);
    [replay.timeline, replay.fortune] = await current(both);
    if (!at) replay.hasNews = false;
  } catch (error) {
    // An old link may name a session that isn't there. The page then says so, and shows the whole campaign.
    if (!(replay.session && error instanceof Refusal && ["unknown_name", "bad_input"].includes(error.code))) throw error;
    toast(() => sentence(error.message), { tone: "refusal" });
    replay.session = "";
    await readChart();
  }
}

/** Someone who is looking back is only told of new lines. Not even the scale under their cursor moves. */
export async function readNews() {
  const { timeline } = replay;
  if (!timeline || replay.cursor === null) return readChart();
  const [{ entries }] = await Promise.all([read("log", { after: timeline.position, limit: 1 }), readChart(timeline.position)]);
  replay.hasNews = entries.length > 0 && replay.cursor !== null && replay.timeline?.position === timeline.position;
}

/** Since they were read, something was recorded, which may have erased their words. */
let [isReelStale, isFrameStale] = [false, false];

const readReel = coalesced(async () => {
  if (hasReel() && !isReelStale) return;
  isReelStale = false;
  try {
    const ask = ({ isPreviously, session, cursor } = replay) => (isPreviously ? read("previously", { session }) : read("reel", { cursor }));
    [replay.reel, replay.trouble] = [await current(ask), null];
  } catch (error) {
    // The reel that is kept may hold words that have just been erased.
    Object.assign(replay, { reel: null, trouble: failure(error), isPlaying: false });
  }
  redraw();
  await rest();
});

/** The lines that the cursor has yet to step, forwards or back. */
let owed = 0;

const readFrame = coalesced(async () => {
  const [from, step, wasStale] = [replay.cursor, Math.sign(owed), isFrameStale];
  owed -= step;
  isFrameStale = false;
  try {
    replay.frame = await current(() => read("frame", { cursor: from, step, ...filtersToSend() }));
  } catch (error) {
    [replay.isPlaying, owed] = [false, 0];
    if (wasStale) replay.frame = null;
    // An old link may name someone who isn't there.
    if (error instanceof Refusal && error.code === "unknown_name" && replay.filters.character) {
      replay.filters.character = "";
      readFrame();
    }
    return complain(error);
  }
  // If the cursor has moved meanwhile, the next reading is already due.
  if (step && replay.cursor === from && (from !== null || step < 0)) {
    Object.assign(replay, { cursor: replay.frame.state.position, nth: Infinity });
    readReel();
  }
  // The cursor has caught up with the news, so the scale grows to hold it.
  if ((replay.cursor ?? 0) > (replay.timeline?.end ?? Infinity) && replay.hasNews) await readChart().catch(complain);
  if (owed) readFrame();
  keepAddress();
  redraw();
  await rest();
});

/** @param {{afresh?: boolean}} options `afresh` reads the reel even if it is there, since the past changes when words are erased. */
export function readAtCursor({ afresh = false } = {}) {
  isReelStale ||= afresh;
  isFrameStale ||= afresh;
  redraw();
  return Promise.all([readReel(), readFrame()]);
}

/** To the next or the previous line that the filters show. @param {number} by */
export function stepLine(by) {
  owed = Math.max(-3, Math.min(owed + by, 3));
  readFrame();
}

export const readSuggestions = coalesced(async () => {
  const { skill, task } = replay.filters;
  await current(() => read("suggestions", { skill, task })).then((found) => (replay.suggestions = found), complain);
  redraw();
});
