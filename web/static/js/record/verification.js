// The GM's check: `verify`, run by their own server.

import { address, slowJson } from "../core/api.js";
import { html } from "../core/html.js";
import { askedView } from "../core/page.js";
import { counted, sentence } from "../core/text.js";

/** @returns {Promise<import("./status.js").Checked>} */
export async function inspect() {
  /** @type {Api.Verification} */
  const { ok, events, problems, fingerprint } = await slowJson(address("verify", { view: askedView() }));
  const isBroken = problems.some(({ kind }) => kind === "chain");
  const details = () => html`
    <div class="verdict ${ok ? "good" : "bad"}" data-holds=${String(ok)}>
      <h3>${ok ? "The record holds" : isBroken ? "The record does not hold" : `The record has ${counted(problems.length, "problem")}`}</h3>
      ${ok && html`<p>The chain of ${counted(events, "event")} is whole, and every result follows the rules. Each player's seat checks it against their own receipts.</p>`}
      ${!ok && html`<ul class="findings">${problems.map((each) => html`<li>Event ${each.position}: ${sentence(each.message)}</li>`)}</ul>`}
    </div>`;
  return { result: { state: ok ? "holds" : "broken", fingerprint, findings: [] }, details };
}
