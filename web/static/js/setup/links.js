// Making and revoking the links of players and co-GMs, and the code for Discord.

import { address, post, request } from "../core/api.js";
import { html } from "../core/html.js";
import { submits } from "../core/tasks.js";
import { dotted, when } from "../core/text.js";
import { button, copyButton, refusal } from "../parts/actions.js";
import { askToEndInvitation, clockTime, inviteTheTable, newcomers, onlyThisComputer } from "../parts/arrivals.js";
import { opener } from "../parts/commands.js";
import { openDialog } from "../parts/dialogs.js";
import { chips, ticks } from "../parts/fields.js";
import { namesOf, party } from "../parts/party.js";
import { orEmpty } from "../parts/rolls.js";

/** @typedef {import("./state.js").Setup} Setup */

/** @param {Setup} state @param {"seats" | "gms"} path @param {Api.LinkDocument} link @param {string} name @param {string | false} remark */
function linkRow(state, path, link, name, remark) {
  const revoke = () =>
    openDialog({
      id: "revocation",
      heading: "Revoke this link?",
      lead: `It stops working at once, and for good. ${link.invited && state.arrivals.now.open_until ? "Whoever has the invitation can still join again, until you end it." : "You can make a new one."}`,
      about: dotted(name, remark),
      submit: "Revoke",
      work: () => request(address(`${path}/${link.id}`), { method: "DELETE" }).then(() => Promise.all([state.refresh(), state.arrivals.refresh()])),
    });
  return html`
    <li key=${link.id} class="person">
      <div><h3>${name}</h3><small>${dotted(`${link.invited ? "Joined" : "Made"} ${when(link.created)}`, link.discord_user && `Discord user ${link.discord_user}`, remark)}</small></div>
      <button class="small" type="button" onClick=${revoke}>Revoke</button>
    </li>`;
}

/** @param {Api.NewLink} link @param {string} heading @param {string} power */
const invite = (link, heading, power) =>
  openDialog({
    id: "invitation",
    heading,
    body: () => html`
      <img class="qr" alt="The link as a QR code" src=${link.qr} />
      <input readonly aria-label="Link" value=${link.url} />
      <p class="soft">Whoever has this link can ${power}. It is shown only now; if it gets lost, make another.</p>`,
    buttons: () => copyButton("Copy link", link.url),
  });

/** @param {Setup} state */
export function seats(state) {
  const [form, players] = [state.newSeat, namesOf(party(state.cast))];
  const [{ arrivals }, until] = [state, state.arrivals.now.open_until];
  const make = async () => {
    const seat = await post("seats", { characters: players.filter((name) => form.characters.includes(name)), may_type_dice: form.may_type_dice });
    invite(seat, `A seat for ${seat.characters.join(", ")}`, "roll for this seat");
    Object.assign(form, { characters: [], may_type_dice: false });
    await state.refresh();
  };
  const rows = state.seats.map((seat) => linkRow(state, "seats", seat, seat.characters.join(", "), seat.may_type_dice && "may type in real dice"));
  return html`
    <section class="card" id="seats">
      <div class="spread"><h2>Players</h2>${button("primary", "Invite players", () => inviteTheTable(arrivals, form.may_type_dice), { id: "invite" })}</div>
      <p class="soft">One QR code or link gives each player a seat: their own sheet, with no account, and only what the players may see.</p>
      ${!state.me.base_url && onlyThisComputer()}
      ${until && html`
        <div class="notice" id="invited">
          <div class="spread"><span>The invitation is open until ${clockTime(until)}.</span>${opener("small", "End the invitation", () => askToEndInvitation(arrivals))}</div>
        </div>`}
      ${newcomers(arrivals)}
      <ul class="rows" id="seat-list">${orEmpty(rows, "Nobody has a seat yet.")}</ul>
      <form id="new-seat" class="stack tight" ...${submits(form, make)}>
        <fieldset><legend>Or make one player a link, for</legend>${chips(form, "characters", players)}</fieldset>
        <div class="spread">
          <label class="flag"><input type="checkbox" name="may_type_dice" ...${ticks(form, "may_type_dice")} /><span>May type in real dice<small>For a new link or invitation.</small></span></label>
          <button>Make the link</button>
        </div>
        ${refusal(form)}
      </form>
    </section>`;
}

/** @param {Setup} state */
export function gms(state) {
  const make = async () => {
    invite(await post("gms"), "A link for a co-GM", "run this campaign, and see all its secrets");
    await state.refresh();
  };
  return html`
    <section class="card" id="gms">
      <div class="spread"><h2>Co-GMs</h2>${button("", "Make a GM's link", make, { id: "new-gm" })}</div>
      <p class="soft">For another GM, your own phone or a chat bot. It opens only this campaign, secrets and all.</p>
      <ul class="rows" id="gm-list">${state.gms.map((gm) => linkRow(state, "gms", gm, `GM's link ${gm.id}`, gm.actor === state.me.actor && "the link that you are using"))}</ul>
    </section>`;
}

/** @param {Setup} state */
export function discord(state) {
  const { code } = state;
  return html`
    <section class="card" id="discord">
      <div class="spread"><h2>Discord</h2>${button("", "Make a code", async () => (state.code = await post("discord code")), { id: "new-code" })}</div>
      <p class="soft">Give the bot a code in your channel. Only the host can make one, since whoever uses it becomes a GM.</p>
      <details><summary>How to start the bot</summary><p class="soft">In a terminal on the host's computer, run <code>letitroll discord</code></p></details>
      <div class="notice" id="code" role="status">
        ${code && html`In the channel, type:<code>/table code:${code.code}</code>It works once, for ${code.minutes} minutes.`}
      </div>
    </section>`;
}
