// The GM's switch to the players' view. Every read and link then stays in it.

import { html } from "../core/html.js";
import { askedView, hasTwoViews, inView } from "../core/page.js";

/** The server draws the tabs, and knows nothing of the switch. */
export function matchTabs() {
  for (const tab of document.querySelectorAll(".top nav a")) {
    tab.setAttribute("href", inView(tab.getAttribute("href") ?? ""));
    tab.toggleAttribute("hidden", Boolean(askedView()) && tab.hasAttribute("data-secrets"));
  }
}

/** @param {"players" | ""} view */
export function setView(view) {
  history.replaceState(null, "", inView(location.href, view));
  matchTabs();
}

/** @param {() => void} switched For a page that can change its view without being loaded again. */
export function viewSwitch(switched = () => location.reload()) {
  const choose = (/** @type {Heard} */ { currentTarget }) => {
    setView(currentTarget.checked ? "players" : "");
    switched();
  };
  return hasTwoViews && html`
    <label class="toggle"><input type="checkbox" role="switch" id="as-players" checked=${Boolean(askedView())} onInput=${choose} /><span>Players' view</span></label>`;
}
