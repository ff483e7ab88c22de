// The GM's side of an invitation: its QR code, who has joined, and who waits for the GM's tap.

import { address, post, read, request } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { html, redraw } from "../core/html.js";
import { loadStyles } from "../core/styles.js";
import { attempt, newTask } from "../core/tasks.js";
import { dotted } from "../core/text.js";
import { copyButton, refusal } from "./actions.js";
import { openDialog } from "./dialogs.js";
import { bound } from "./fields.js";

// Arrivals are not in the log, so the stream doesn't bring them. While nobody can arrive, only a co-GM's invitation is awaited.
const [WHILE_OPEN, OTHERWISE] = [1500, 30_000];
/** A link with less time left than this is not shown again. */
const TOO_LATE = 15 * 60_000;

/** @typedef {ReturnType<typeof watchArrivals>} Arrivals */

loadStyles("invitations");

/** Keeps itself up to date, and redraws. @param {() => unknown} [changed] Called when someone has joined or left. */
export function watchArrivals(changed) {
  let timer = 0;
  const arrivals = {
    now: /** @type {Api.Arrivals} */ ({ open_until: null, joined: [], waiting: [], free: [] }),
    link: /** @type {Api.InvitationLink & {made: number, mayTypeDice: boolean} | null} */ (null),
    answering: newTask(),
    refresh: coalesced(async () => {
      clearTimeout(timer);
      if (document.hidden) return;
      const before = arrivals.now;
      // The page's header says when the server is away.
      const now = await read("invitations").catch(() => before);
      arrivals.now = now;
      if (!now.waiting.length) arrivals.answering.error = null;
      if (JSON.stringify(now) !== JSON.stringify(before)) redraw();
      if (JSON.stringify(now.joined) !== JSON.stringify(before.joined)) changed?.();
      timer = setTimeout(arrivals.refresh, now.open_until || now.waiting.length ? WHILE_OPEN : OTHERWISE);
    }),
  };
  document.addEventListener("visibilitychange", arrivals.refresh);
  arrivals.refresh();
  return arrivals;
}

/** @param {string | null} time */
export const clockTime = (time) => new Date(time ?? 0).toLocaleTimeString([], { timeStyle: "short" });

/** @param {Arrivals} arrivals @param {Api.NewcomerDocument} newcomer @param {Api.Admission} terms */
async function admit(arrivals, { id }, terms = {}) {
  const headers = { "Content-Type": "application/json" };
  await request(address("newcomers/{id}", { id }), { method: "POST", body: JSON.stringify(terms), headers }).finally(arrivals.refresh);
}

/** The players may be looking at this screen, so the reason is folded away. @param {Arrivals} arrivals @param {Api.NewcomerDocument} newcomer @param {() => void} [back] */
function settleClash(arrivals, newcomer, back) {
  const [typed, { character, clash, existing }] = [{ name: newcomer.character }, newcomer];
  openDialog({
    id: "clash",
    heading: `Let ${character} in`,
    body: () => html`
      ${existing ? html`<p class="notice warm">${clash}</p>` : html`<details><summary>For your eyes only</summary><p class="notice warm">${clash} Give one of the two another name.</p></details>`}
      <label class="field"><span>The new character's name</span><input name="name" autocomplete="off" required ...${bound(typed, "name")} /></label>`,
    submit: "Let in",
    buttons: () => existing && html`<button value="existing">Seat them as ${existing}</button>`,
    work: async (pressed) => {
      await admit(arrivals, newcomer, pressed ? { name: existing, existing: true } : typed);
      if (back) setTimeout(back);
    },
  });
}

/** The items of a list of those who wait. @param {Arrivals} arrivals @param {() => void} [back] Given where the players may be watching. */
function waitingItems(arrivals, back) {
  const letIn = async (/** @type {Api.NewcomerDocument} */ newcomer) => {
    if (newcomer.clash) return settleClash(arrivals, newcomer, back);
    await admit(arrivals, newcomer).catch((error) => {
      // The name was taken a moment ago, and the refusal would say by whom.
      const now = arrivals.now.waiting.find(({ id }) => id === newcomer.id);
      if (now?.clash) settleClash(arrivals, now, back);
      else if (now) throw error;
    });
  };
  const turnAway = (/** @type {Api.NewcomerDocument} */ { id }) => request(address("newcomers/{id}", { id }), { method: "DELETE" }).finally(arrivals.refresh);
  return arrivals.now.waiting.map((each) => html`
    <li key=${each.id} class="person" data-newcomer=${each.character}>
      <div><h3>${each.character}</h3><small>${dotted(each.player, "asks to join", !back && each.clash && "the name is taken")}</small></div>
      <span class="row">
        <button type="button" class="small quiet" onClick=${() => attempt(arrivals.answering, () => turnAway(each))}>Turn away</button>
        <button type="button" class="small primary" onClick=${() => attempt(arrivals.answering, () => letIn(each))}>Let in</button>
      </span>
    </li>`);
}

/** Those who wait for the GM's tap, or nothing. @param {Arrivals} arrivals */
export const newcomers = (arrivals) =>
  arrivals.now.waiting.length > 0 && html`
    <div class="stack tight newcomers"><ul class="rows" aria-label="Asking to join">${waitingItems(arrivals)}</ul>${refusal(arrivals.answering)}</div>`;

export const onlyThisComputer = () => html`
  <div class="notice warm" id="loopback">
    Only this computer can reach the table.
    <details><summary>How to let phones join</summary>Stop letitroll, and start it again with <code>letitroll serve --lan</code></details>
  </div>`;

/** Show the QR code, on a screen that hides the GM's page. @param {Arrivals} arrivals */
export async function inviteTheTable(arrivals, mayTypeDice = false) {
  await arrivals.refresh();
  const kept = arrivals.link;
  const isGood = kept && kept.mayTypeDice === mayTypeDice && kept.expires === arrivals.now.open_until && Date.now() - kept.made < 3_600_000 - TOO_LATE;
  const link = isGood ? kept : { ...(await post("invitations", { may_type_dice: mayTypeDice })), made: Date.now(), mayTypeDice };
  arrivals.link = link;
  await arrivals.refresh();
  const isLocal = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link.url).hostname);
  const body = () => {
    const { open_until, joined, free, waiting } = arrivals.now;
    const seated = joined.map(({ id, characters }) => html`<li key=${id} class="spread"><b>${characters.join(", ")}</b><span class="tag success">joined</span></li>`);
    const unseated = free.map((name) => html`<li key=${name} class="spread soft"><span>${name}</span><span>not yet</span></li>`);
    return html`
      ${isLocal && onlyThisComputer()}
      <div class="invitation">
        <div class="stack tight">
          ${open_until ? html`<img class="qr" alt="The invitation as a QR code" src=${link.qr} />` : html`<p class="notice warm">This invitation is over.</p>`}
          <input readonly aria-label="Link" value=${link.url} />
        </div>
        <ul class="rows" id="arrivals" aria-label="Who has joined">
          ${waitingItems(arrivals, show)}${seated}${unseated}
          ${!(waiting.length || joined.length || free.length) && html`<li class="empty">Nobody has joined yet.</li>`}
        </ul>
      </div>
      ${waiting.length > 0 && refusal(arrivals.answering)}`;
  };
  const lead = `Each player scans this, and picks their character or adds one. It works until ${clockTime(link.expires)}.`;
  const show = () => openDialog({ id: "table-invitation", heading: "Join the table", lead, body, buttons: () => copyButton("Copy link", link.url) });
  show();
}

/** @param {Arrivals} arrivals */
export const askToEndInvitation = (arrivals) =>
  openDialog({
    id: "revocation",
    heading: "End the invitation?",
    lead: "Its link stops working at once, and whoever still waits is turned away. Those who have joined keep their seats.",
    submit: "End it",
    work: () => request(address("invitations"), { method: "DELETE" }).then(arrivals.refresh),
  });
