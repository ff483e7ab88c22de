// Which of a browser's seats this tab is. The server reads it from the page's address.

import { read } from "../core/api.js";
import { classes, html } from "../core/html.js";
import { campaign } from "../core/page.js";

const KEY = `letitroll:${campaign}:seat`;
const held = (document.getElementById("play")?.dataset.held ?? "").split(" ").filter(Boolean);
let [own, namesRead] = ["", ""];
/** @type {Api.LinkDocument[]} */
let seats = [];

/** Write the seat into the address, so that the tab keeps it whichever links are opened or revoked later. */
export function keepSeat() {
  const url = new URL(location.href);
  const wanted = url.searchParams.get("seat") ?? sessionStorage.getItem(KEY) ?? "";
  own = held.includes(wanted) ? wanted : held[0];
  if (!own) return;
  sessionStorage.setItem(KEY, own);
  url.searchParams.set("seat", own);
  history.replaceState(null, "", url);
}

/**
 * The seats go by their characters' names, so they are read again whenever one is renamed, merged or erased.
 * @param {Api.BriefState} state
 */
export async function readSeats(state) {
  const names = JSON.stringify(Object.keys(state.characters));
  if (held.length < 2 || names === namesRead) return;
  ({ seats } = await read("me"));
  namesRead = names;
}

/** @param {Api.LinkDocument} seat */
const link = ({ id, characters }) => html`
  <a key=${id} class=${classes("button small", id === own && "primary")} href="?seat=${id}" aria-current=${id === own || undefined}>${characters.join(", ")}</a>`;

export const seatSwitcher = () => seats.length > 1 && html`<nav id="seats" class="row" aria-label="The seats in this browser">${seats.map(link)}</nav>`;
