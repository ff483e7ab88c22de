// The players' view on a GM's browser, whose screen the table may be watching. Every read and link stays in it.

import { $, $$ } from "./dom.js";

const toggle = $("#as-players");
const asked = new URLSearchParams(location.search).get("view") === "players";

/** What to add to a query: "players", or nothing. A GM may be trying a seat's link, so a seat asks for it too. */
export let view = document.body.dataset.page === "seat" || (toggle && asked) ? "players" : "";

/** A link to one of this site's pages, in the view that is shown. */
export function inView(link) {
  const url = new URL(link, location.href);
  if (view) url.searchParams.set("view", view);
  else url.searchParams.delete("view");
  return url.pathname + url.search;
}

function drawTabs() {
  for (const tab of $$(".top nav a")) {
    tab.href = inView(tab.href);
    tab.hidden = Boolean(view) && "secrets" in tab.dataset;
  }
}

let switched = () => location.reload();

/** For a page that can change its view without being loaded again. */
export const onSwitch = (work) => (switched = work);

if (toggle) {
  toggle.checked = Boolean(view);
  toggle.onchange = () => {
    view = toggle.checked ? "players" : "";
    history.replaceState(null, "", inView(location));
    drawTabs();
    switched();
  };
}
drawTabs();
