// Uploading another tool's log, or a letitroll export, and then choosing the party among its speakers.

import { badInput, read } from "../core/api.js";
import { html, redraw } from "../core/html.js";
import { campaign, given } from "../core/page.js";
import { attempt, newTask, submits } from "../core/tasks.js";
import { termsOf } from "../core/terms.js";
import { send, upload } from "../core/writes.js";
import { bringsIntoView, lines, nextStep, refusal } from "./actions.js";
import { bound, chips, field, picks, readable } from "./fields.js";
import { active, namesOf } from "./party.js";

const MOST_TICKED = 8;
// A world also holds its maps and music, which needn't travel.
const OF_THE_CHAT = /^[^/]+\/(data\/)?((chat|messages|users)\.db|((messages|users)\/)?(CURRENT|MANIFEST-\d+|\d+\.(ldb|log|sst)))$/;
/** Preview is a button, and `sheet` is the answer to a question about one file. */
const OPTIONS = (given.forms.import?.fields ?? []).filter(({ name }) => !["dry_run", "sheet"].includes(name));

/** @typedef {Task & {of: string, cast: string[], stored: string[], party: string[], isSaved: boolean}} PartyStep */
/** @typedef {ReturnType<typeof newImport>} Import */

/** @param {(file: File) => Promise<Terms>} more Gives the terms that are chosen outside the form. */
export const newImport = (more = async () => ({})) => ({
  ...newTask(),
  more,
  file: /** @type {import("./fields.js").Picked} */ ({ files: [] }),
  folder: /** @type {import("./fields.js").Picked} */ ({ files: [] }),
  name: "",
  options: /** @type {Values} */ ({}),
  /** The answers to the server's questions. They last from a preview to its import, and never reach another file. */
  answers: /** @type {import("../core/api.js").Step[]} */ ([]),
  isPreview: false,
  isReading: false,
  report: /** @type {Api.ImportReport | null} */ (null),
  step: /** @type {PartyStep | null} */ (null),
});

/** Take the last report off the page, once it is no longer true. @param {Import} state */
export const dropReport = (state) => Object.assign(state, { report: null, step: null });

/** @param {Import} state */
async function pickedFiles({ file, folder }) {
  const hasFolder = folder.files.length > 0;
  const files = await (hasFolder ? readable(folder, (each) => OF_THE_CHAT.test(each.webkitRelativePath)) : readable(file));
  if (files.length) return files;
  const advice = "pick a file, or one world's folder under Data/worlds in Foundry's user data";
  throw badInput(hasFolder ? "that folder holds no Foundry chat log." : "nothing is picked yet.", advice);
}

/** A log doesn't always say whose a speaker is, so the monsters may have come in as heroes. @param {string} of @param {Api.ImportedCharacter[]} speakers @returns {Promise<PartyStep>} */
async function partyStep(of, speakers) {
  const rolls = new Map(speakers.map((each) => [each.name, each.rolls]));
  const cast = active(await read("characters", {}, of)).sort((one, other) => (rolls.get(other.name) ?? 0) - (rolls.get(one.name) ?? 0));
  const stored = namesOf(cast.filter((each) => !each.npc));
  const newcomers = namesOf(speakers.filter((each) => each.new));
  const party = stored.filter((name) => stored.length <= MOST_TICKED || !newcomers.includes(name));
  return { ...newTask(), of, cast: namesOf(cast), stored, party, isSaved: false };
}

/** @param {Import} state */
async function sendLog(state) {
  dropReport(state);
  const files = await pickedFiles(state);
  /** @type {Terms} */
  const terms = { ...termsOf(OPTIONS, state.options), ...(await state.more(files[0])), name: state.name.trim() || [], dry_run: state.isPreview };
  for (const step of state.answers) {
    for (const name of step.without ?? []) delete terms[name];
    for (const [name, value] of Object.entries(step.arguments ?? {})) terms[name] = Array.isArray(value) ? [terms[name] ?? [], value].flat() : value;
  }
  state.isReading = true;
  redraw();
  const report = await upload(campaign ? "import" : "/api/import", files, terms).finally(() => (state.isReading = false));
  state.report = report;
  if (report.dry_run) return;
  state.answers = [];
  if (report.characters.some((each) => each.new)) state.step = await partyStep(campaign || (report.campaign_id ?? ""), report.characters);
}

/** @param {PartyStep} step */
async function saveParty(step) {
  step.party = step.cast.filter((name) => step.party.includes(name));
  await send("character party", { names: step.party }, { of: step.of });
  step.isSaved = true;
}

/** @param {PartyStep} step */
function partyChooser(step) {
  if (step.isSaved) return html`<strong>The party: ${step.party.join(", ")}.</strong>`;
  return html`
    <fieldset class="stack tight">
      <legend>Who is in the party?</legend>
      <small>Pick the players' characters. The rest are yours.</small>
      ${chips(step, "party", step.cast)}
      <div><button type="button" aria-busy=${step.busy || undefined} onClick=${() => attempt(step, () => saveParty(step))}>Save the party</button></div>
      ${step.error && refusal(step)}
    </fieldset>`;
}

/** It saves the party as it is ticked, and then leaves. @param {string} id @param {PartyStep | null} step */
function wayIn(id, step) {
  const href = `/c/${id}`;
  const leave = (/** @type {Heard} */ event) => {
    if (!step || step.isSaved || !step.party.length || String([...step.party].sort()) === String([...step.stored].sort())) return;
    event.preventDefault();
    return attempt(step, () => saveParty(step).then(() => location.assign(href)));
  };
  return html`<a class="button primary" href=${href} onClick=${leave}>Open the campaign</a>`;
}

/** @param {Import} state @param {import("./actions.js").Ways["retry"]} retry */
function outcome({ report, step, isReading, busy }, retry) {
  if (!report) return isReading && "Reading the log…";
  // The party is chosen below, and a character is renamed on its sheet.
  const advice = report.steps.filter((each) => each.kind === "retry").map((each) => nextStep(each, report.dry_run ? { retry } : {}));
  const isPartyDue = busy && !step && report.characters.some((each) => each.new);
  return html`
    <strong ...${bringsIntoView}>${report.headline}.</strong>
    <dl class="facts">${report.facts.map(({ label, text }) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>
    ${lines(report.notices)}
    ${advice}
    ${step && partyChooser(step)}
    ${!campaign && !report.dry_run && !isPartyDue && wayIn(report.campaign_id ?? "", step)}`;
}

/** @param {Import} state @param {string} heading */
export function importForm(state, heading) {
  const startOver = (/** @type {import("./fields.js").Picked} */ other) => () => {
    other.files = [];
    Object.assign(state, { answers: [], error: null });
  };
  const begin = (/** @type {string} */ pressed) => {
    state.isPreview = pressed === "preview";
    return sendLog(state);
  };
  const retry = (/** @type {import("../core/api.js").Step} */ step) =>
    attempt(state, () => {
      if (step.arguments?.dry_run) state.isPreview = true;
      else state.answers.push(step);
      return sendLog(state);
    });
  const isPicked = state.file.files.length + state.folder.files.length > 0;
  return html`
    <form id="import" class="card" ...${submits(state, begin)}>
      <h2>${heading}</h2>
      <p class="soft">A Roll20 or Fantasy Grounds chat log, a Foundry VTT chat log or zipped world, ${campaign ? "or a spreadsheet of rolls" : "a spreadsheet of rolls, or a letitroll export"}.</p>
      <label class="field"><span>File</span><input type="file" name="file" ...${picks(state.file, startOver(state.folder))} /></label>
      <label class="field">
        <span>Or a Foundry world's folder</span>
        <input type="file" name="folder" webkitdirectory ...${picks(state.folder, startOver(state.file))} />
        <small>Only its chat log and its list of users are sent.</small>
      </label>
      ${!campaign && html`
        <label class="field"><span>Name of the new campaign</span><input name="name" autocomplete="off" placeholder="optional" ...${bound(state, "name")} /></label>`}
      <details onInput=${() => (state.answers = [])}>
        <summary>Options</summary>
        <div class="stack">${OPTIONS.map((each) => field(each, state.options))}</div>
      </details>
      <div class="row"><button value="import" class=${isPicked && state.report?.dry_run !== false ? "primary" : undefined}>Import</button><button value="preview" class="quiet">Preview</button></div>
      ${refusal(state, { retry })}
      <div class="notice" data-report role="status">${outcome(state, retry)}</div>
    </form>`;
}
