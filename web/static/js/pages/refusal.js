// A page that the server refuses. A player's receipts are their own, so losing the seat must not put them out of reach.

import { $, h } from "../core/dom.js";
import { isInstalled } from "../record/storage.js";
import { hasGoneOn, saveEvidence, saveReceipts } from "../seat/saving.js";
import { allEvidence } from "../seat/witness.js";

if (allEvidence().length) $(".card").append(h("button", { onclick: () => saveReceipts() }, "Download my receipts"));
if (hasGoneOn()) $(".card").append(h("button", { onclick: () => saveEvidence() }, "Download my evidence"));

/** An app on the home screen has no address bar, and a link that is tapped elsewhere opens in the browser. */
function linkForm() {
  const field = /** @type {HTMLInputElement} */ (h("input", { type: "url", required: true, oninput: () => field.setCustomValidity("") }));
  /** @param {Event} event */
  const open = (event) => {
    event.preventDefault();
    if (new URL(field.value).origin === location.origin) return location.assign(field.value);
    field.setCustomValidity("That link is for another address. Open it in your browser, and add that page to your home screen.");
    field.reportValidity();
  };
  return h("form.stack.tight", { onsubmit: open }, h("label.field", h("span", "Paste your seat's link"), field), h("button.primary", "Open"));
}

if (isInstalled()) $(".card").append(linkForm());
