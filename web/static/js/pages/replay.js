// The replay. One cursor, kept in the URL, drives the feed, the party, the locks and the chart.

import { Refusal, queryOf, read } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { $, $$, fill, fillList, h } from "../core/dom.js";
import { mount } from "../core/html.js";
import { askedView } from "../core/page.js";
import { sentence, when } from "../core/text.js";
import { complain } from "../parts/actions.js";
import { follow } from "../parts/live.js";
import { lockItems, partyItems } from "../parts/party.js";
import { feed } from "../parts/rolls.js";
import { toast } from "../parts/toasts.js";
import { viewSwitch } from "../parts/views.js";
import { drawChart, drawCursor } from "../replay/chart.js";

const PACE = 900;
const FRAME = 30;
const filters = $("#filters");
const url = new URLSearchParams(location.search);
/** Null while following the end of the log. */
let cursor = Number.parseInt(url.get("at") ?? "", 10) || null;
let session = url.get("session") ?? "";
let character = url.get("character") ?? "";
let steps = 0;
/** @type {Api.Timeline} */
let timeline;
/** @type {Api.Frame} */
let frame;
/** Timers, or 0. */
let [player, saving] = [0, 0];

const typed = () => ({ ...Object.fromEntries(new FormData(filters)), character, session, view: askedView() });

/**
 * A day is this browser's, which need not be the server's. One that is half typed is no filter yet.
 * @param {HTMLInputElement} input @param {string} time
 */
const instant = (input, time) => (input.value && input.validity.valid ? new Date(`${input.value}T${time}`).toISOString() : "");
const filtered = () => ({ ...typed(), since: instant(filters.elements.since, "00:00:00"), until: instant(filters.elements.until, "23:59:59") });

function draw() {
  const { state, entries } = frame;
  $("#moment").textContent = state.session ? `Session ${state.session}` : state.sessions ? `After session ${state.sessions}` : "Before the first session";
  $("#place").textContent = [state.scene, when(frame.time), `event ${state.position} of ${frame.last}`].filter(Boolean).join(" · ");
  $("#cursor").value = cursor ?? state.position;
  $("#earlier").hidden = !frame.more;
  drawCursor(cursor ?? state.position);
  mount("feed", () => feed(entries, { empty: "Nothing matches up to this point." }));
  mount("party", () => partyItems(state));
  mount("locks", () => lockItems(state));
}

/**
 * An answer that was on its way when the view changed is asked for again.
 * @template {keyof Api.Reads} Path
 * @param {Path} path @param {() => Api.Reads[Path]["given"]} query @returns {Promise<Api.Reads[Path]["answer"]>}
 */
async function readInView(path, query) {
  const asked = askedView();
  const answer = await read(path, query());
  return asked === askedView() ? answer : readInView(path, query);
}

function remember() {
  // Browsers limit how often the URL may change, which scrubbing would exceed.
  clearTimeout(saving);
  saving = setTimeout(() => history.replaceState(null, "", `?${queryOf({ at: cursor, ...typed() })}`), 120);
}

const load = coalesced(async () => {
  const [from, step] = [cursor, Math.sign(steps)];
  steps -= step;
  try {
    frame = await readInView("frame", () => ({ cursor: from, step, ...filtered() }));
  } catch (error) {
    pause();
    // An old link may name someone who isn't there.
    if (error instanceof Refusal && error.code === "unknown_name" && character) {
      character = filters.elements.character.value = "";
      load();
    }
    return complain(error);
  }
  // If the cursor has moved meanwhile, the next load is already due.
  if (cursor === from && (cursor !== null || step < 0)) cursor = frame.state.position;
  if (step && cursor === from) pause();
  // Stepping on has caught up with the news, so the scale grows to hold it.
  if (step > 0 && cursor !== null && cursor > timeline.end) await loadTimeline().catch(complain);
  if (steps) load();
  draw();
  remember();
  // A long scrub must stay within a seat's limit on requests.
  await new Promise((resolve) => setTimeout(resolve, FRAME));
});

/** @param {number | null} position @returns {Promise<void>} */
function go(position) {
  pause();
  if (position !== null && position >= timeline.end && !session && !$("#news").hidden) return reframe(toEnd);
  cursor = position === null ? null : Math.min(Math.max(position, timeline.start), timeline.end);
  drawCursor(cursor ?? timeline.end);
  return load();
}

const toEnd = () => go(session ? timeline.end : null);

/** @param {number} by */
function step(by) {
  steps = Math.max(-3, Math.min(steps + by, 3));
  load();
}

function pause() {
  clearInterval(player);
  player = 0;
  steps = 0;
  $("#play").textContent = "Play";
}

function play() {
  if (player) return pause();
  if ((cursor ?? Infinity) >= timeline.end) go(timeline.start);
  else step(1);
  player = setInterval(() => step(1), PACE);
  $("#play").textContent = "Pause";
}

const suggest = coalesced(async () => {
  const { skill, task } = filters.elements;
  /** @type {Record<string, Api.Names>} */
  const found = { ...(await readInView("suggestions", () => ({ skill: skill.value, task: task.value }))) };
  /** @param {HTMLInputElement} input @param {string} name */
  const use = (input, name) => () => {
    input.value = name;
    refilter(input);
  };
  const nearest = [skill, task].flatMap((input) => found[input.name].nearest.map((name) => h("button.small", { type: "button", onclick: use(input, name) }, name)));
  for (const input of [skill, task]) fillList(input.list, found[input.name].fitting, (value) => h("option", { value }));
  fill($("#nearest"), "Did you mean", nearest);
  $("#nearest").hidden = !nearest.length;
});

/** @param {HTMLInputElement} changed */
function refilter(changed) {
  character = filters.elements.character.value;
  load();
  if (changed.list) suggest().catch(complain);
}

/**
 * Give a select its `[value, label]` choices, after the first one, which it keeps.
 * @param {HTMLSelectElement} select @param {[string | number, string][]} choices @param {string} chosen
 */
function offerChoices(select, choices, chosen) {
  const fresh = [select.options[0], ...choices.map(([value, label]) => h("option", { value }, label))];
  // A list that is open would close if it were drawn again.
  if (fresh.length !== select.length || fresh.some((option, place) => option.textContent !== select.options[place].textContent)) fill(select, fresh);
  select.value = chosen;
}

/** An old link may name a session that isn't there. The page then says so, and shows the whole campaign. */
async function loadTimeline() {
  const { sessions } = await readInView("sessions", () => ({}));
  timeline = await readInView("timeline", () => ({ session })).catch((error) => {
    if (!session || !["unknown_name", "bad_input"].includes(error.code)) throw error;
    session = "";
    toast(() => sentence(error.message), { tone: "refusal" });
    return readInView("timeline", () => ({}));
  });
  Object.assign($("#cursor"), { min: timeline.start, max: timeline.end });
  $("#news").hidden = true;
  $("#sampled").hidden = !timeline.sampled;
  offerChoices($("#session"), sessions.map((each) => [each.session, each.name]), session);
  offerChoices(filters.elements.character, timeline.characters.map((name) => [name, name]), character);
  drawChart(timeline, go);
}

for (const input of filters.elements) input.value = url.get(input.name) ?? "";

/** Whether the log has lines that came after the scale was drawn. */
async function tellNews() {
  const { entries } = await read("log", { after: timeline.position, limit: 1 });
  $("#news").hidden = !entries.length || cursor === null;
}

follow(async () => {
  // Someone who is looking back is only told. Not even the scale under their cursor moves.
  if (timeline && cursor !== null) await tellNews();
  else await loadTimeline();
  if (session) cursor ??= timeline.end;
  // The past can change too, when words are erased.
  await load();
});

/** @param {() => Promise<void>} then */
const reframe = (then) => loadTimeline().then(then, complain);
/** @param {number} by */
const stepByKey = (by) => {
  pause();
  step(by);
};
/** @type {Record<string, () => unknown>} */
const KEYS = {
  ArrowLeft: () => stepByKey(-1),
  ArrowRight: () => stepByKey(1),
  Home: () => go(timeline.start),
  End: () => reframe(toEnd),
  " ": play,
};

document.onkeydown = (event) => {
  const taken = /** @type {Element} */ (event.target).closest(event.key === " " ? "button, select, input:not(#cursor)" : "select, #filters");
  if (taken || !KEYS[event.key] || !timeline || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  KEYS[event.key]();
};
$("#step-back").onclick = KEYS.ArrowLeft;
$("#step-on").onclick = KEYS.ArrowRight;
$("#to-start").onclick = KEYS.Home;
$("#to-end").onclick = KEYS.End;
$("#play").onclick = play;
$("#cursor").oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => go(target.valueAsNumber);
$("#earlier").onclick = () => go(frame.entries.at(-1)?.position ?? null).then(() => scrollTo(0, 0));
$("#news").onclick = () => {
  session = "";
  reframe(toEnd);
};
$("#session").onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
  session = target.value;
  reframe(toEnd);
};
filters.onsubmit = (/** @type {Event} */ event) => event.preventDefault();
filters.oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => refilter(target);
for (const input of $$("[list]", filters)) input.onfocus = () => suggest().catch(complain);
mount("views", () => viewSwitch(() => {
  // Nothing of the other view stays on the screen while this one loads, nor do its links.
  for (const id of ["feed", "party", "locks"]) mount(id, () => null);
  for (const part of $$("#skills, #tasks, #nearest")) fill(part);
  if (timeline) drawChart({ ...timeline, sessions: [], notable: [], points: [] }, go);
  character = "";
  reframe(load);
}));
addEventListener("resize", () => {
  if (!frame) return;
  drawChart(timeline, go);
  drawCursor(frame.state.position);
});
