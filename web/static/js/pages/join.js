// Where an invitation leads: a player picks a free character, or asks to join with their own.

import { Refusal, isAnswered, read, slowJson } from "../core/api.js";
import { html, mount, redraw } from "../core/html.js";
import { attempt, newTask, submits } from "../core/tasks.js";
import { sentence } from "../core/text.js";
import { randomHex } from "../core/writes.js";
import { refusal } from "../parts/actions.js";
import { bound } from "../parts/fields.js";

const [POLL, PATIENCE] = [1500, 20_000];
const invitation = location.hash.slice(1).replace(/\W/g, "");
const [campaign] = invitation.split("_");

/** With the invitation, this key opens the seat. It is kept, so that a reload or a second scan finds the same one. */
function guestKey(isFresh = false) {
  const name = `letitroll-guest-${campaign}`;
  try {
    if (isFresh || !localStorage.getItem(name)) localStorage.setItem(name, randomHex());
    return String(localStorage.getItem(name));
  } catch {
    // A browser may refuse all storage.
    return randomHex();
  }
}

const state = {
  ...newTask(),
  key: guestKey(),
  welcome: /** @type {Api.Welcome | null} */ (null),
  /** Why the invitation can't be read. */
  trouble: /** @type {Refusal | null} */ (null),
  /** A free character's name, or empty for one's own. */
  picked: /** @type {string | null} */ (null),
  character: "",
  player: "",
  /** They asked on this visit, so a seat is entered at once. */
  hasAsked: false,
  wasTurnedAway: false,
  /** Those that this browser holds already, by an earlier invitation or a link of their own. */
  seats: /** @type {Api.LinkDocument[]} */ ([]),
};
let latest = 0;

/** @param {Api.Welcome} welcome */
const enter = ({ token }) => location.replace(`/enter/${token}`);

/** @param {"" | "/claim" | "/propose" | "/withdraw"} action @param {Terms} [terms] */
async function send(action, terms) {
  const [turn, patience] = [++latest, new AbortController()];
  setTimeout(() => patience.abort(), PATIENCE);
  const headers = { Authorization: `Bearer ${invitation}`, "Content-Type": "application/json" };
  /** @type {Api.Welcome} */
  const welcome = await slowJson(`/api/invitation${action}`, { method: "POST", headers, body: JSON.stringify({ key: state.key, ...terms }), signal: patience.signal });
  if (turn !== latest) return;
  const wasWaiting = state.welcome?.state === "waiting";
  if (welcome.state !== state.welcome?.state) Object.assign(state, { error: null, wasTurnedAway: wasWaiting && !action });
  Object.assign(state, { welcome, trouble: null });
  if (welcome.state === "seated" && (state.hasAsked || wasWaiting)) enter(welcome);
}

async function keepLooking() {
  try {
    if (!state.busy && !document.hidden) await send("");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    state.trouble = error;
  }
  redraw();
  if (!isOver()) setTimeout(keepLooking, POLL);
}

const isOver = () => isAnswered(state.trouble) && state.trouble?.code !== "rate_limited";

/** @param {Api.Welcome} welcome */
function chooser({ free }) {
  // With nobody free the form is open at once, unless the one who was picked has just been taken.
  const picked = state.picked ?? (free.length ? null : "");
  const isTaken = Boolean(picked) && !free.some(({ name }) => name === picked);
  const choice = (/** @type {string} */ value, /** @type {string} */ label, /** @type {string | null} */ about) => html`
    <label key=${value} class="chip">
      <input type="radio" name="picked" aria-label=${label} checked=${picked === value} onInput=${() => Object.assign(state, { picked: value, error: null })} />
      <span><i aria-hidden="true">${value ? [...value][0].toUpperCase() : "+"}</i><b>${label}<small>${about}</small></b></span>
    </label>`;
  const join = () => {
    state.hasAsked = true;
    return picked ? send("/claim", { character: picked }) : send("/propose", { character: state.character, player: state.player });
  };
  return html`
    <form class="stack" ...${submits(state, join)}>
      ${state.wasTurnedAway && html`<p class="notice warm">The GM didn't let that character in. Ask them why, or pick again.</p>`}
      <fieldset class="stack tight characters">
        <legend>Who do you play?</legend>
        ${free.map(({ name, player }) => choice(name, name, player))}
        ${choice("", "A new character", "The GM lets you in")}
      </fieldset>
      ${picked === "" && html`
        <label class="field"><span>The character's name</span><input name="character" autocomplete="off" required ...${bound(state, "character")} /></label>
        <label class="field"><span>Your name</span><input name="player" autocomplete="off" placeholder="optional" ...${bound(state, "player")} /></label>`}
      ${isTaken && !state.error && !state.busy && html`<p class="notice warm" role="status">${picked} isn't free any more. If that is your character, tell the GM.</p>`}
      ${refusal(state)}
      <button class="primary big" disabled=${picked === null || isTaken}>${picked === "" ? "Ask to join" : picked && !isTaken ? `Join as ${picked}` : "Join"}</button>
    </form>`;
}

/** @param {Api.Welcome} welcome */
const waiting = ({ character }) => html`
  <div class="stack" role="status">
    <h2>Waiting for the GM</h2>
    <p>You have asked to join as <b>${character}</b>. Your seat opens here as soon as the GM lets you in.</p>
    <progress aria-label="Waiting"></progress>
    ${refusal(state)}
    <button onClick=${() => attempt(state, () => send("/withdraw"))}>Pick again</button>
  </div>`;

/** @param {Api.Welcome} welcome */
function seated(welcome) {
  const another = () => {
    Object.assign(state, { key: guestKey(true), hasAsked: false, picked: null });
    return attempt(state, () => send(""));
  };
  return html`
    <div class="stack">
      <h2>You play ${welcome.character}</h2>
      <button class="primary big" onClick=${() => enter(welcome)}>Open your seat</button>
      ${!state.hasAsked && html`<button class="quiet" onClick=${another}>Join as another character too</button>`}
      ${refusal(state)}
    </div>`;
}

const heldSeats = () =>
  state.seats.map(({ id, characters }) => html`<a key=${id} class="button" href="/c/${campaign}/seat?seat=${id}">Open your seat as ${characters.join(", ")}</a>`);

function view() {
  const { welcome, trouble } = state;
  const explained = trouble && html`<p>${sentence(trouble.message)}</p>${trouble.steps.map(({ words }) => html`<p class="soft">${sentence(words)}.</p>`)}`;
  if (isOver() || !welcome) return trouble && html`<div class="card joining" role="alert"><h1>You can't join</h1>${explained}${heldSeats()}</div>`;
  return html`
    <div class="card joining">
      <div><p class="soft">You are invited to</p><h1>${welcome.campaign}</h1></div>
      ${welcome.state === "choosing" && heldSeats()}
      ${{ choosing: chooser, waiting, seated }[welcome.state](welcome)}
      ${trouble && !state.error && html`<div class="notice refusal">${explained}</div>`}
    </div>`;
}

// A newer invitation differs only in its fragment, which by itself loads nothing.
addEventListener("hashchange", () => location.reload());
mount("page", view);
keepLooking();
if (campaign) read("me", {}, campaign).then(({ seats }) => Object.assign(state, { seats }), () => null).then(redraw);
