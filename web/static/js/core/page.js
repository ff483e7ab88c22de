// What the server says about this page, and the view that its address asks for.

const { dataset } = document.body;

export const campaign = dataset.campaign ?? "";
export const pages = `/c/${campaign}`;

// What the campaign's own address shows changes when a session starts or ends, and a reload must stay on this page.
if (location.pathname === pages) history.replaceState(null, "", `${pages}/${dataset.page}${location.search}${location.hash}`);

/** @type {Api.PageData} */
export const given = JSON.parse(document.getElementById("page-data")?.textContent ?? "{}");

/** Whether a GM may look at this page as the players would, for a screen that the table is watching. */
export const hasTwoViews = dataset.view === "gm" && ["sessions", "session", "character", "replay", "luck", "audit"].includes(dataset.page ?? "");

/** What to add to a query: "players", or nothing. A GM may be trying a seat's link, so a seat asks for it too. */
export function askedView() {
  const isAsked = hasTwoViews && new URLSearchParams(location.search).get("view") === "players";
  return isAsked || dataset.page === "seat" ? "players" : "";
}

export const showsSecrets = () => dataset.view === "gm" && !askedView();

/** A link to one of this site's pages, in the view that is shown. @param {string} link */
export function inView(link, view = askedView()) {
  const url = new URL(link, location.href);
  if (view) url.searchParams.set("view", view);
  else url.searchParams.delete("view");
  return url.pathname + url.search;
}
