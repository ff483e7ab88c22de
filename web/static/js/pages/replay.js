// The replay. One cursor, kept in the URL, drives the feed, the party, the locks and the chart.

import { complain } from "../core/actions.js";
import { queryOf, read } from "../core/api.js";
import { drawChart, drawCursor } from "../parts/chart.js";
import { $, $$, fill, h, redraw, sentence, toast, when } from "../core/dom.js";
import { offerChoices } from "../core/forms.js";
import { coalesced, follow } from "../core/live.js";
import { onSwitch, view } from "../core/view.js";
import { drawLocks, drawParty } from "../parts/party.js";
import { drawFeed } from "../parts/rolls.js";

const PACE = 900;
const FRAME = 30;
const filters = $("#filters");
const url = new URLSearchParams(location.search);
/** Null while following the end of the log. */
let cursor = Number.parseInt(url.get("at"), 10) || null;
let session = url.get("session") ?? "";
let character = url.get("character") ?? "";
let steps = 0;
let timeline, frame, player, saving;

const typed = () => ({ ...Object.fromEntries(new FormData(filters)), character, session, view });

/** A day is this browser's, which need not be the server's. One that is half typed is no filter yet. */
const instant = (input, time) => (input.value && input.validity.valid ? new Date(`${input.value}T${time}`).toISOString() : "");
const filtered = () => ({ ...typed(), since: instant(filters.elements.since, "00:00:00"), until: instant(filters.elements.until, "23:59:59") });

function draw() {
  const { state, entries } = frame;
  $("#moment").textContent = state.session ? `Session ${state.session}` : state.sessions ? `After session ${state.sessions}` : "Before the first session";
  $("#place").textContent = [state.scene, when(frame.time), `event ${state.position} of ${frame.last}`].filter(Boolean).join(" · ");
  $("#cursor").value = cursor ?? state.position;
  $("#earlier").hidden = !frame.more;
  drawCursor(cursor ?? state.position);
  drawFeed($("#feed"), entries, { empty: "Nothing matches up to this point." });
  drawParty($("#party"), state);
  drawLocks($("#locks"), state);
}

/** An answer that was on its way when the view changed is asked for again. */
async function readInView(path, query) {
  const asked = view;
  const answer = await read(path, query());
  return asked === view ? answer : readInView(path, query);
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
    if (error.code === "unknown_name" && character) {
      character = filters.elements.character.value = "";
      load();
    }
    return complain(error);
  }
  // If the cursor has moved meanwhile, the next load is already due.
  if (cursor === from && (cursor !== null || step < 0)) cursor = frame.state.position;
  if (step && cursor === from) pause();
  // Stepping on has caught up with the news, so the scale grows to hold it.
  if (step > 0 && cursor > timeline.end) await loadTimeline().catch(complain);
  if (steps) load();
  draw();
  remember();
  // A long scrub must stay within a seat's limit on requests.
  await new Promise((resolve) => setTimeout(resolve, FRAME));
});

function go(position) {
  pause();
  if (position >= timeline.end && !session && !$("#news").hidden) return reframe(toEnd);
  cursor = position === null ? null : Math.min(Math.max(position, timeline.start), timeline.end);
  drawCursor(cursor ?? timeline.end);
  return load();
}

const toEnd = () => go(session ? timeline.end : null);

function step(by) {
  steps = Math.max(-3, Math.min(steps + by, 3));
  load();
}

function pause() {
  clearInterval(player);
  player = null;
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
  const found = await readInView("suggestions", () => ({ skill: skill.value, task: task.value }));
  const use = (input, name) => () => {
    input.value = name;
    refilter(input);
  };
  const nearest = [skill, task].flatMap((input) => found[input.name].nearest.map((name) => h("button.small", { type: "button", onclick: use(input, name) }, name)));
  for (const input of [skill, task]) redraw(input.list, found[input.name].fitting, (value) => h("option", { value }));
  fill($("#nearest"), "Did you mean", nearest);
  $("#nearest").hidden = !nearest.length;
});

function refilter(changed) {
  character = filters.elements.character.value;
  load();
  if (changed.list) suggest().catch(complain);
}

/** An old link may name a session that isn't there. The page then says so, and shows the whole campaign. */
async function loadTimeline() {
  const { sessions } = await readInView("sessions", () => ({}));
  timeline = await readInView("timeline", () => ({ session })).catch((error) => {
    if (!session || !["unknown_name", "bad_input"].includes(error.code)) throw error;
    session = "";
    toast(sentence(error.message), "refusal");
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

const reframe = (then) => loadTimeline().then(then, complain);
const stepByKey = (by) => {
  pause();
  step(by);
};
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
$("#cursor").oninput = ({ target }) => go(target.valueAsNumber);
$("#earlier").onclick = () => go(frame.entries.at(-1).position).then(() => scrollTo(0, 0));
$("#news").onclick = () => {
  session = "";
  reframe(toEnd);
};
$("#session").onchange = ({ target }) => {
  session = target.value;
  reframe(toEnd);
};
filters.onsubmit = (event) => event.preventDefault();
filters.oninput = ({ target }) => refilter(target);
for (const input of $$("[list]", filters)) input.onfocus = () => suggest().catch(complain);
onSwitch(() => {
  // Nothing of the other view stays on the screen while this one loads, nor do its links.
  for (const part of $$("#feed, #party, #locks, #skills, #tasks, #nearest")) fill(part);
  if (timeline) drawChart({ ...timeline, sessions: [], notable: [], points: [] }, go);
  character = "";
  reframe(load);
});
addEventListener("resize", () => {
  if (!frame) return;
  drawChart(timeline, go);
  drawCursor(frame.state.position);
});
