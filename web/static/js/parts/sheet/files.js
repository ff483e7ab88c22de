// Sheets from files: pick them, see what was read and what couldn't be, and confirm.

import { badInput } from "../../core/api.js";
import { html, redraw } from "../../core/html.js";
import { failure, newTask } from "../../core/tasks.js";
import { dotted } from "../../core/text.js";
import { upload } from "../../core/writes.js";
import { complain, refusal } from "../actions.js";
import { openDialog } from "../dialogs.js";
import { options, readable } from "../fields.js";
import { tell } from "../toasts.js";

/** @typedef {Api.Writes["party import"]["answer"]} Report */
/** @typedef {Task & {file: File, terms: Terms, report: Report | null, isIn: boolean}} Reading */

/**
 * @typedef {object} Purpose
 * @property {string} [character] Whose sheet the file is. Without one, several files may be picked.
 * @property {() => string[]} [people] Whose sheet it could be instead.
 * @property {() => void} [back] Returns to where the file was picked.
 */

/** @param {Reading} reading @param {Terms} [terms] */
async function preview(reading, terms) {
  const asked = { ...reading.terms, ...terms };
  Object.assign(reading, { terms: asked, busy: true, error: null });
  redraw();
  const found = await upload("party import", [reading.file], { ...asked, dry_run: true }).then(
    (report) => ({ report }),
    (error) => ({ report: null, error: failure(error) }),
  );
  if (reading.terms === asked) Object.assign(reading, found, { busy: false });
  redraw();
}

/** A file may spell a name in full where the table has a short one. @param {Reading} reading @param {string[]} people */
const whose = (reading, people) => html`
  <label class="field">
    <span>Whose sheet this is</span>
    <select value=${String(reading.terms.character ?? "")} onInput=${(/** @type {Heard} */ { currentTarget }) => preview(reading, { character: currentTarget.value })}>
      <option value="">The one that the file names</option>${options(people)}
    </select>
  </label>`;

/** @param {Reading} reading @param {string[]} people */
function card(reading, people) {
  const { file, report, busy, isIn, terms } = reading;
  const sheets = report?.read.map(({ name, new: isNew, lines }) => html`
    <div key=${name} class="read">
      <h3>${name} <span class="tag">${isIn ? "saved" : isNew ? "new character" : "changes this sheet"}</span></h3>
      <ul>${lines.map((line) => html`<li>${line}</li>`)}</ul>
    </div>`);
  const missed = report ? [...report.left_out, ...report.notices] : [];
  const mayChoose = people.length > 0 && !isIn && (report ? report.source !== "a party file" : terms.character || reading.error);
  return html`
    <li class="stack tight">
      <p class="soft">${dotted(file.name, busy ? "reading…" : report?.source)}</p>
      ${sheets}
      ${missed.length > 0 && html`<div class="notice warm"><strong>Check these by hand</strong><ul>${missed.map((text) => html`<li>${text}</li>`)}</ul></div>`}
      ${refusal(reading, { retry: (step) => preview(reading, step.arguments) })}
      ${mayChoose && whose(reading, people)}
    </li>`;
}

/** @param {File[]} files @param {Purpose} purpose */
function review(files, { character, people = () => [], back }) {
  /** @type {Reading[]} */
  const readings = files.map((file) => ({ ...newTask(), busy: true, file, terms: character ? { character } : {}, report: null, isIn: false }));
  const save = async () => {
    const wanted = readings.filter(({ report }) => report);
    if (readings.some(({ busy }) => busy)) throw badInput("a file is still being read.", "look at what it holds, then save");
    if (!wanted.length) throw badInput("nothing could be read, so there is nothing to save.");
    for (const reading of wanted.filter(({ isIn }) => !isIn)) {
      await upload("party import", [reading.file], reading.terms);
      reading.isIn = true;
    }
    tell(`Saved: ${wanted.flatMap(({ report }) => report?.read.map(({ name }) => name)).join(", ")}.`);
  };
  openDialog({
    id: "sheet-files",
    heading: "What was read",
    lead: "Nothing is saved until you say so.",
    body: () => html`<ul class="rows">${readings.map((each) => card(each, people()))}</ul>`,
    submit: "Save",
    buttons: () => back && html`<button type="button" onClick=${back}>Back</button>`,
    work: save,
  });
  // In turn, since reading a PDF keeps the server busy.
  (async () => {
    for (const reading of readings) await preview(reading);
  })();
}

/** A button that picks files. @param {string} label @param {Purpose} purpose */
export function filePicker(label, purpose) {
  const picked = async (/** @type {Heard} */ { currentTarget }) => {
    const files = await readable({ files: [...(currentTarget.files ?? [])] }).catch(complain);
    currentTarget.value = "";
    if (files?.length) review(files, purpose);
  };
  return html`
    <label class="button picker" title="A filled 5e PDF, a Pathbuilder or Foundry export${purpose.character ? "" : ", or a spreadsheet of the party"}">
      ${label}<input type="file" class="unseen" multiple=${!purpose.character} onChange=${picked} />
    </label>`;
}
