// Keeping a page of the story in step with the campaign, in the view that is chosen.

import { Refusal } from "../core/api.js";
import { html, icon } from "../core/html.js";
import { askedView, inView, pages } from "../core/page.js";
import { sentence } from "../core/text.js";
import { follow } from "../parts/live.js";
import { clearToast } from "../parts/toasts.js";
import { viewSwitch } from "../parts/views.js";

/**
 * `told` is what `readAll` last gave. The view changes without a reload, which would cost the GM what they have typed.
 * @template Told
 * @param {() => Promise<Told>} readAll @param {(told: Told) => void} [arrived]
 */
export function followStory(readAll, arrived) {
  const story = {
    told: /** @type {Told | undefined} */ (undefined),
    /** Why there is no such page. */
    missing: "",
    refresh: follow(async () => {
      const view = askedView();
      try {
        const told = await readAll();
        // The GM's view may come in after the screen has been turned to the players.
        if (view !== askedView()) return;
        Object.assign(story, { told, missing: "" });
        arrived?.(told);
      } catch (error) {
        if (!(error instanceof Refusal && ["unknown_name", "bad_input"].includes(error.code))) throw error;
        Object.assign(story, { told: undefined, missing: error.message });
      }
    }),
    viewSwitch: () =>
      viewSwitch(() => {
        story.told = undefined;
        clearToast();
        story.refresh();
      }),
  };
  return story;
}

export const allSessions = () => html`<a class="back" href=${inView(`${pages}/sessions`)}>${icon("back")}All sessions</a>`;

/** The first reading of a long import takes seconds. @param {string} missing */
export const untold = (missing) => (missing ? html`<h1 class="notice">${sentence(missing)}</h1>` : html`<p class="empty awaited" role="status">Reading the story…</p>`);

/** The server names the page before it knows what it will show. @param {string} name */
export function nameTab(name) {
  document.title = `${name} · ${document.querySelector(".top .name")?.textContent}`;
}
