// The players' site in a frame, as it would be published now.

import { address } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { html, redraw } from "../core/html.js";

const FRONT_PAGE = address("preview/index.html");

export function newPreview() {
  const state = {
    /** The record's fingerprint: as it is, and as the frame shows it. */
    wanted: "",
    shown: "",
    hasFailed: false,
    /** A long campaign's front page is slow to make, so the server gets a rest between two. */
    catchUp: coalesced(async () => {
      const [began, { wanted }] = [performance.now(), state];
      if (wanted === state.shown) return;
      // A frame can't tell of a failure, and would show an error in place of the page.
      const response = await fetch(pageInTheFrame() ?? FRONT_PAGE).catch(() => null);
      // An answer that is left unread keeps its connection.
      response?.body?.cancel();
      state.hasFailed = !response?.ok;
      if (!state.hasFailed) {
        reload();
        state.shown = wanted;
      }
      redraw();
      await new Promise((rested) => setTimeout(rested, 2 * (performance.now() - began)));
    }),
  };
  return state;
}

function pageInTheFrame() {
  const path = document.querySelector("iframe")?.contentDocument?.location.pathname;
  return path?.startsWith(address("preview/")) ? path : undefined;
}

/** It stays on the page that is being read. */
function reload() {
  const frame = document.querySelector("iframe");
  if (frame?.contentDocument) frame.contentDocument.location.reload();
  else if (frame) frame.src = FRONT_PAGE;
}

/** A summary may link to another site, which can't be shown in the frame. @param {Event} event */
function sendsLinksOut({ target }) {
  for (const link of /** @type {HTMLIFrameElement} */ (target).contentDocument?.links ?? []) {
    if (link.origin !== location.origin) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  }
}

/** @param {ReturnType<typeof newPreview>} state */
export const preview = (state) => html`
  <section class="card" id="preview">
    <div class="spread">
      <h2>What the players will see</h2>
      <a href=${FRONT_PAGE} target="_blank">Open in a new tab</a>
    </div>
    <p class="soft">Secret rolls, secret notes and hidden DCs are left out. Look it over for spoilers in your notes and summaries.</p>
    ${state.hasFailed && html`
      <div class="notice refusal" role="alert">
        <strong>The preview can't be brought up to date.</strong>
        <button type="button" class="step" onClick=${state.catchUp}>Try again</button>
      </div>`}
    ${state.shown ? html`<iframe key="site" title="The players' site" src=${FRONT_PAGE} hidden=${state.hasFailed} onLoad=${sendsLinksOut} />` : !state.hasFailed && html`<p class="empty">Making the site…</p>`}
  </section>`;
