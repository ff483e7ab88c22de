// Making and revoking the links of players and co-GMs.

import { act, onSubmit } from "../core/actions.js";
import { address, post, read, request } from "../core/api.js";
import { $, copy, h, redraw, showDialog, when } from "../core/dom.js";
import { open, readTerms } from "../core/forms.js";

const form = $("#new-seat");

function linkRow(path, link, name, remark) {
  const revoke = () => {
    $("#revocation [data-about]").textContent = [name, remark].filter(Boolean).join(" · ");
    open($("#revocation"), async () => {
      await request(address(`${path}/${link.id}`), { method: "DELETE" });
      await drawSeats();
    });
  };
  const about = [`Made ${when(link.created)}`, link.discord_user && `Discord user ${link.discord_user}`, remark].filter(Boolean).join(" · ");
  return h("li.person", h("div", h("h3", name), h("small", about)), h("button.small", { type: "button", onclick: revoke }, "Revoke"));
}

export async function drawSeats() {
  const [{ seats }, { gms }, me] = await Promise.all([read("seats"), read("gms"), read("me")]);
  $("#loopback").hidden = Boolean(me.base_url);
  const seatRow = (seat) => linkRow("seats", seat, seat.characters.join(", "), seat.may_type_dice && "may type in real dice");
  redraw($("#seat-list"), seats, seatRow, "Nobody has a seat yet.");
  redraw($("#gm-list"), gms, (gm) => linkRow("gms", gm, gm.actor, gm.actor === me.actor && "the link that you are using"));
}

function invite(link, heading, power) {
  const dialog = $("#invitation");
  $("h2", dialog).textContent = heading;
  $("[data-power]", dialog).textContent = power;
  $("img", dialog).src = link.qr;
  $("input", dialog).value = link.url;
  $('[type="button"]', dialog).onclick = (event) => copy(link.url, event.currentTarget);
  showDialog(dialog);
}

onSubmit(form, async () => {
  const seat = await post("seats", { characters: [], ...readTerms(form) });
  invite(seat, `A seat for ${seat.characters.join(", ")}`, "roll for this seat");
  form.reset();
  await drawSeats();
});

$("#new-gm").onclick = ({ currentTarget }) =>
  act(currentTarget, async () => {
    invite(await post("gms"), "A link for a co-GM", "run this campaign, and see all its secrets");
    await drawSeats();
  });

$("#new-code").onclick = ({ currentTarget }) =>
  act(currentTarget, async () => {
    const { code, minutes } = await post("discord/code");
    $("#code").replaceChildren("In the channel, type:", h("code", `/table code:${code}`), `It works once, for ${minutes} minutes.`);
  });
