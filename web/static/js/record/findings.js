// The rolls on which a check needs the player: those that the GM changed, and those that did not go as asked.

import { html } from "../core/html.js";
import { inView, pages } from "../core/page.js";
import { button } from "../parts/actions.js";
import { saveEvidence } from "../seat/saving.js";
import { accept, acceptedChanges, waive, waivedReceipts } from "../seat/witness.js";
import { check, latestResult, status } from "./status.js";

/** @typedef {import("./status.js").Finding} Finding */

/** Those that the player has not settled. */
export function openFindings() {
  const findings = latestResult()?.findings ?? [];
  const settled = findings.length ? [...acceptedChanges(), ...waivedReceipts()] : [];
  return findings.filter(({ key }) => !settled.includes(key));
}

/** The details behind the badge are of the check before. @param {() => void} settle */
const settling = (settle) => () => {
  settle();
  check();
};

/** @param {Finding} finding */
function notice({ verdict, check: id, key, lines }) {
  const audit = html`<a class="button small" href=${inView(`${pages}/audit/${id}`)}>See the audit</a>`;
  const goOn = () => {
    saveEvidence(status.glance?.state.campaign);
    waive(key);
  };
  const [heading, more, action] = {
    changed: [`The GM changed your roll #${id}.`, "", button("small primary", "Accept", settling(() => accept(key)))],
    failed: [`Your roll #${id} did not go as you asked.`, "The rest of the record is not in doubt.", button("small", "Save the evidence, and go on", settling(goOn))],
    waiting: [`Your roll #${id} is still waiting.`, "The GM may have your word already. Tap Roll on your seat, which asks for the same dice.", null],
  }[verdict];
  return html`
    <div key=${key} class="notice ${verdict === "changed" ? "warm" : "refusal"}" role="status" data-finding=${verdict}>
      <strong>${heading}</strong>
      ${(verdict === "waiting" ? [] : lines).map((line) => html`<span>${line}</span>`)}
      ${more && latestResult()?.state !== "broken" && html`<span>${more}</span>`}
      <div class="row">${action}${audit}</div>
    </div>`;
}

export const findingNotices = () => openFindings().map(notice);
