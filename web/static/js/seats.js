// Making and revoking the players' links.

import { button, onSubmit } from "./acting.js";
import { address, post, read, request } from "./api.js";
import { $, copy, h, redraw, when } from "./dom.js";
import { readTerms } from "./forms.js";

const form = $("#new-seat");

function seatRow(seat) {
  const revoke = async () => {
    await request(address(`seats/${seat.id}`), { method: "DELETE" });
    await drawSeats();
  };
  const about = [`Made ${when(seat.created)}`, seat.may_type_dice && "may type in real dice"].filter(Boolean).join(" · ");
  return h("li.person", h("div", h("h3", seat.characters.join(", ")), h("small", about)), button(".small", "Revoke", revoke));
}

export async function drawSeats() {
  const [{ seats }, me] = await Promise.all([read("seats"), read("me")]);
  $("#loopback").hidden = Boolean(me.base_url);
  redraw($("#seat-list"), seats, seatRow, "Nobody has a seat yet.");
}

function invite(seat) {
  const dialog = $("#invitation");
  $("h2", dialog).textContent = `A seat for ${seat.characters.join(", ")}`;
  $("img", dialog).src = seat.qr;
  $("input", dialog).value = seat.url;
  $('[type="button"]', dialog).onclick = (event) => copy(seat.url, event.currentTarget);
  dialog.showModal();
}

onSubmit(form, async () => {
  invite(await post("seats", { characters: [], ...readTerms(form) }));
  form.reset();
  await drawSeats();
});
