// Which of a browser's seats this tab is. The server reads it from the page's address.

import { read } from "../core/api.js";
import { $, fillList, h } from "../core/dom.js";
import { campaign } from "../core/page.js";

const KEY = `letitroll:${campaign}:seat`;
const switcher = $("#seats");
const held = switcher.dataset.held.split(" ").filter(Boolean);
let [own, namesDrawn] = ["", ""];

/** Write the seat into the address, so that the tab keeps it whichever links are opened or revoked later. */
export function keepSeat() {
  const url = new URL(location.href);
  const wanted = url.searchParams.get("seat") ?? sessionStorage.getItem(KEY);
  own = held.includes(wanted) ? wanted : held[0];
  if (!own) return;
  sessionStorage.setItem(KEY, own);
  url.searchParams.set("seat", own);
  history.replaceState(null, "", url);
}

/** @param {Api.LinkDocument} seat */
const link = ({ id, characters }) =>
  h("a.button.small", { href: `?seat=${id}`, class: id === own && "primary", "aria-current": id === own && "true" }, characters.join(", "));

/**
 * The seats go by their characters' names, so they are read again whenever one is renamed, merged or erased.
 * @param {Api.BriefState} state
 */
export async function drawSwitcher(state) {
  const names = JSON.stringify(Object.keys(state.characters));
  if (held.length < 2 || names === namesDrawn) return;
  const { seats } = await read("me");
  fillList(switcher, seats, link);
  switcher.hidden = seats.length < 2;
  namesDrawn = names;
}
