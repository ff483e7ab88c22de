// How the dice have treated the table, and each character.

import { queryOf, read } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { html, mount, redraw } from "../core/html.js";
import { askedView } from "../core/page.js";
import { diceReport } from "../luck/dice.js";
import { characterCard, turningPoint } from "../luck/story.js";
import { complain } from "../parts/actions.js";
import { bound, options } from "../parts/fields.js";
import { follow } from "../parts/live.js";
import { hue } from "../parts/party.js";
import { viewSwitch } from "../parts/views.js";
import { chapterPage } from "../story/places.js";

const ABOUT = `The turning points and cards tell of the rolls that stand. Under “The dice”, every face that was rolled counts, dropped,
rerolled and voided ones too. The dashed line is what fair dice give in the long run. The test for “unusual” looks for high or low rolls,
too many of the lowest or highest face, and lopsided dice. It holds however often you look.`;

/** @typedef {ReturnType<typeof newLuck>} Luck */

/** @param {URLSearchParams} asked */
const newLuck = (asked) => ({
  session: asked.get("session") ?? "",
  /** Empty for the rulebook's own die. */
  die: asked.get("die") ?? "",
  sessions: /** @type {Api.SessionDocument[]} */ ([]),
  cast: /** @type {import("../parts/party.js").Cast} */ ({ characters: {} }),
  luck: /** @type {Api.LuckDocument | null} */ (null),
  story: /** @type {Api.Story | null} */ (null),
});

/** @param {Luck} state @param {() => void} chosen */
function view(state, chosen) {
  const { luck, story, cast } = state;
  const dice = luck ? [...new Set([...Object.keys(luck.thrown), luck.die])] : [];
  return html`
    <div class="spread">
      <h1 class="grow">Luck</h1>
      ${viewSwitch()}
      ${state.session && html`<a class="button" href=${chapterPage(Number(state.session))}>Read the session</a>`}
      <select id="session" aria-label="Session" ...${bound(state, "session", chosen)}>
        <option value="">Whole campaign</option>
        ${state.sessions.map(({ session, name }) => html`<option key=${session} value=${session}>${name}</option>`)}
      </select>
    </div>
    <ul id="turning-points" class="turning-points" aria-label="Turning points">${story?.turning_points.map(turningPoint)}</ul>
    <div id="cards" class="halves">${story?.cards.map((card) => characterCard(card, hue(cast, card.name)))}</div>
    <div class="spread">
      <h2 class="grow">The dice</h2>
      <select id="die" aria-label="Die" hidden=${dice.length < 2} ...${bound(state, "die", chosen)} value=${state.die || luck?.die}>${options(dice)}</select>
    </div>
    <div id="everyone">${luck && diceReport("The whole table", luck, luck)}</div>
    <div id="each" class="halves">${luck && Object.entries(luck.characters).map(([name, own]) => diceReport(name, own, luck, hue(cast, name)))}</div>
    <p class="soft">${ABOUT}</p>`;
}

/** The story reads every roll, so in a long campaign it rests between readings, and the faces don't wait for it. @param {Luck} state */
const storyReader = (state) =>
  coalesced(async () => {
    const [began, { session }] = [performance.now(), state];
    state.story = await read("story", { session });
    redraw();
    if (session === state.session) await new Promise((rested) => setTimeout(rested, 3 * (performance.now() - began)));
  });

/** @param {Luck} state */
function start(state) {
  const readStory = storyReader(state);
  const refresh = follow(async () => {
    state.sessions = (await read("sessions")).sessions.reverse();
    // An old link may name a session that isn't there.
    if (!state.sessions.some(({ session }) => String(session) === state.session)) state.session = "";
    const faces = read("luck", { session: state.session, die: state.die }).catch((error) => {
      // Or something that is no die.
      if (error.code !== "bad_input" || !state.die) throw error;
      state.die = "";
      return read("luck", { session: state.session });
    });
    [state.luck, state.cast] = await Promise.all([faces, read("characters")]);
    readStory().catch(complain);
  });
  const chosen = () => {
    history.replaceState(null, "", `?${queryOf({ session: state.session, die: state.die, view: askedView() })}`);
    refresh();
  };
  mount("page", () => view(state, chosen));
}

start(newLuck(new URLSearchParams(location.search)));
