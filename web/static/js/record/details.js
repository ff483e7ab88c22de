// What the badge opens: the verdict in full, the evidence, and the hashes and commands for checking elsewhere.

import { readEvidence } from "../checker/evidence.js";
import { Unusable } from "../checker/faults.js";
import { textOf } from "../checker/file.js";
import { address, badInput } from "../core/api.js";
import { html, redraw } from "../core/html.js";
import { loadStyles } from "../core/styles.js";
import { attempt, newTask } from "../core/tasks.js";
import { counted, when } from "../core/text.js";
import { button, explained, refusal } from "../parts/actions.js";
import { openDialog } from "../parts/dialogs.js";
import { hasGoneOn, saveEvidence, saveReceipts } from "../seat/saving.js";
import { bring, keptSince, receipts } from "../seat/witness.js";
import { findingNotices } from "./findings.js";
import { check, isPlayers, status } from "./status.js";
import { isInstalled, isLasting } from "./storage.js";

const LARGEST_FILE = 2 ** 20;
const styled = loadStyles("checker");
const adding = newTask();

/** @param {File} file */
async function addSaved(file) {
  const wrong = badInput(`"${file.name}" is not a file of receipts.`, "choose the one that a seat saved, whose name ends in receipts.txt");
  if (file.size > LARGEST_FILE) throw wrong;
  try {
    const found = readEvidence(await textOf(file));
    if (!found.pins.length) throw wrong;
    const lines = found.receipts.map(({ check, mark, fingerprint, word }) => `${check}${mark}:${fingerprint}:${word}`);
    bring([...found.pins.map((each) => each.fingerprint), ...lines]);
  } catch (error) {
    throw error instanceof Unusable ? wrong : error;
  }
  await check();
}

/** @param {Heard} event */
function pick({ currentTarget }) {
  const [file] = currentTarget.files ?? [];
  if (file) attempt(adding, () => addSaved(file).finally(() => (currentTarget.value = "")));
}

function whereTheyAreKept() {
  if (isLasting()) return "It will keep them until you clear its data.";
  if (isInstalled()) return "They belong to this address of the server, which may change, so save them after each session.";
  return "It may forget them after a week without a visit. Save them after each session, or add your seat to the home screen, and add the saved file there.";
}

function evidence() {
  const [{ length }, name] = [receipts(), status.glance?.state.campaign];
  return html`
    <section class="stack tight">
      <h3>Your receipts</h3>
      <p class="soft" id="evidence">This browser has ${length ? counted(length, "receipt") : "no receipts"}, and fingerprints of the history since ${when(keptSince())}. ${whereTheyAreKept()}</p>
      <div class="row">
        ${button("small", "Download my receipts", () => saveReceipts(name))}
        ${hasGoneOn() && button("small", "Download my evidence", () => saveEvidence(name))}
        <label class="button small file">Add saved receipts<input type="file" accept=".txt,text/plain" onChange=${pick} /></label>
      </div>
      ${refusal(adding)}
    </section>`;
}

const elsewhere = () => html`
  <section class="stack tight">
    <h3>Check it elsewhere</h3>
    <p class="field"><span>The fingerprint of the history so far</span><code id="fingerprint">${status.glance?.fingerprint}</code></p>
    <div class="row"><a class="button small" download href=${address("export", { format: "jsonl", view: "players" })}>Download the log</a></div>
    <p class="soft">It is the players' log, with no secrets. Drop it into the offline page that <code>letitroll checker -o checker.html</code> makes, or
      ${" "}judge the rules too with <code>letitroll verify LOG --receipts FILE</code>.</p>
  </section>`;

function body() {
  const { progress, error, details } = status;
  return html`
    <div id="verdict" class="stack" aria-live="polite">
      ${findingNotices()}
      ${progress !== null && html`<progress aria-label="Checking" value=${progress} />`}
      ${error && html`<div class="notice refusal" role="alert">${explained(error)}</div>`}
      ${details?.()}
    </div>
    ${isPlayers && evidence()}
    ${elsewhere()}`;
}

const notesItsPresence = /** @type {Attributes} */ ({
  ref: (/** @type {unknown} */ element) => {
    status.isOpen = Boolean(element);
    redraw();
  },
});

export async function showDetails() {
  await styled;
  const checked = check();
  openDialog({ id: "record-details", heading: "The record", body: () => html`<div class="stack" ...${notesItsPresence}>${body()}</div>`, buttons: () => button("", "Check again", check) });
  await checked;
}
