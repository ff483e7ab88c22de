// A page that the server refuses. A player's receipts are their own, so losing the seat must not put them out of reach.

import { html, mount } from "../core/html.js";
import { isInstalled } from "../record/storage.js";
import { hasGoneOn, saveEvidence, saveReceipts } from "../seat/saving.js";
import { allEvidence } from "../seat/witness.js";

const ELSEWHERE = "That link is for another address. Open it in your browser, and add that page to your home screen.";

/** @param {Heard} event */
const checkLink = ({ currentTarget: field }) =>
  field.setCustomValidity(field.validity.typeMismatch || !field.value || new URL(field.value).origin === location.origin ? "" : ELSEWHERE);

/** @param {Heard} event */
function open(event) {
  event.preventDefault();
  location.assign(event.currentTarget.querySelector("input")?.value ?? "");
}

/** An app on the home screen has no address bar, and a link that is tapped elsewhere opens in the browser. */
const linkForm = () => html`
  <form class="stack tight" onSubmit=${open}>
    <label class="field"><span>Paste your seat's link</span><input type="url" required onInput=${checkLink} /></label>
    <button class="primary">Open</button>
  </form>`;

mount("page", () => [
  allEvidence().length > 0 && html`<button onClick=${() => saveReceipts()}>Download my receipts</button>`,
  hasGoneOn() && html`<button onClick=${() => saveEvidence()}>Download my evidence</button>`,
  isInstalled() && linkForm(),
]);
