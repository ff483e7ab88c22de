// Which of a browser's seats this tab is. The server reads it from the page's address.

import { campaign } from "../core/api.js";
import { $, $$ } from "../core/dom.js";

const KEY = `letitroll:${campaign}:seat`;

/** Write the seat into the address, so that the tab keeps it whichever links are opened or revoked later. */
export function keepSeat() {
  const links = $$("#seats a");
  const url = new URL(location.href);
  const wanted = url.searchParams.get("seat") ?? sessionStorage.getItem(KEY);
  const link = links.find((each) => each.dataset.seat === wanted) ?? links[0];
  if (!link) return;
  sessionStorage.setItem(KEY, link.dataset.seat);
  url.searchParams.set("seat", link.dataset.seat);
  history.replaceState(null, "", url);
  link.classList.add("primary");
  link.setAttribute("aria-current", "true");
  $("#seats").hidden = links.length < 2;
}
