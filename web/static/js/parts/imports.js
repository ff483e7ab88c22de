// Uploading another tool's log, or a letitroll export. What the log can't say is asked before anything is recorded.

import { badInput } from "../core/api.js";
import { html, redraw } from "../core/html.js";
import { campaign, given, pages } from "../core/page.js";
import { attempt, newTask, submits } from "../core/tasks.js";
import { termsOf } from "../core/terms.js";
import { upload } from "../core/writes.js";
import { macroView } from "../foundry/macro.js";
import { filesOfTheWorld } from "../foundry/world.js";
import { bringsIntoView, button, lines, nextStep, refusal, run } from "./actions.js";
import { bound, field, picks, readable, ticks } from "./fields.js";
import { answersTo, questionsAbout, questionsView } from "./import_questions.js";

/** These have their own buttons and questions. */
const OPTIONS = (given.forms.import?.fields ?? []).filter(({ name }) => !["dry_run", "sheet", "party", "show", "chat"].includes(name));

/** @typedef {ReturnType<typeof newImport>} Import */

/** @param {(file: File) => Promise<Terms>} more Gives the terms that are chosen outside the form. */
export const newImport = (more = async () => ({})) => ({
  ...newTask(),
  more,
  file: /** @type {import("./fields.js").Picked} */ ({ files: [] }),
  folder: /** @type {import("./fields.js").Picked} */ ({ files: [] }),
  name: "",
  chat: false,
  options: /** @type {Values} */ ({}),
  /** The answers to the server's questions. They last from a preview to its import, and never reach another file. */
  answers: /** @type {import("../core/api.js").Step[]} */ ([]),
  isPreview: false,
  isReading: false,
  report: /** @type {Api.ImportReport | null} */ (null),
  questions: /** @type {import("./import_questions.js").Questions | null} */ (null),
});

/** Take the last report off the page, once it is no longer true. @param {Import} state */
export const dropReport = (state) => Object.assign(state, { report: null, questions: null });

/** @param {Import} state */
async function pickedFiles({ file, folder }) {
  const hasFolder = folder.files.length > 0;
  const files = await (hasFolder ? filesOfTheWorld(folder) : readable(file));
  if (files.length) return files;
  const advice = "pick a file, or one world's folder under Data/worlds in Foundry's user data";
  throw badInput(hasFolder ? "that folder holds no Foundry chat log." : "nothing is picked yet.", advice);
}

/** @param {Import} state @param {boolean} isPreview */
async function sendLog(state, isPreview) {
  const files = await pickedFiles(state);
  /** @type {Terms} */
  const terms = { ...termsOf(OPTIONS, state.options), ...(await state.more(files[0])), name: state.name.trim() || [], dry_run: isPreview };
  Object.assign(terms, state.chat && { chat: true }, state.questions && answersTo(state.questions));
  for (const step of state.answers) {
    for (const name of step.without ?? []) delete terms[name];
    for (const [name, value] of Object.entries(step.arguments ?? {})) terms[name] = Array.isArray(value) ? [terms[name] ?? [], value].flat() : value;
  }
  Object.assign(state, { report: null, isReading: true });
  redraw();
  /** @type {Api.ImportReport} */
  const report = await upload(campaign ? "import" : "/api/import", files, terms).finally(() => (state.isReading = false));
  return report;
}

/** An import starts with a preview, and goes straight on if that raises no question. @param {Import} state */
async function bringIn(state) {
  if (state.isPreview || !state.questions) {
    const preview = await sendLog(state, true);
    state.questions ??= questionsAbout(preview);
    state.report = preview;
    if (state.isPreview || state.questions) return;
  }
  Object.assign(state, { report: await sendLog(state, false), answers: [], questions: null });
}

/** @param {Import} state @param {Api.ImportReport} report */
function waysOn(state, { campaign_id, event }) {
  if (!campaign) return html`<a class="button primary" href="/c/${campaign_id}">Open the campaign</a>`;
  const undo = async () => {
    await run("undo", { event });
    dropReport(state);
  };
  return html`<div class="row"><a class="button" href="${pages}/sessions">See the sessions</a>${event && button("", "Undo the import", undo)}</div>`;
}

/** @param {Import} state @param {import("./actions.js").Ways["retry"]} retry */
function outcome(state, retry) {
  const { report, questions, isReading } = state;
  if (!report) return isReading && "Reading the log…";
  // The party and what the players saw have their own questions, and a character is renamed on its sheet.
  const steps = report.steps.filter((each) => each.kind === "retry" && !each.arguments?.show && !each.blanks?.party);
  const facts = report.facts.filter(({ label }) => !(questions && ["Characters", "The GM's"].includes(label)));
  return html`
    <strong ...${questions ? {} : bringsIntoView}>${report.headline}.</strong>
    ${!report.dry_run && waysOn(state, report)}
    <dl class="facts">${facts.map(({ label, text }) => html`<dt>${label}</dt><dd>${text}</dd>`)}</dl>
    ${lines(report.notices)}
    ${steps.map((each) => nextStep(each, report.dry_run ? { retry } : {}))}`;
}

/** @param {Import} state @param {string} heading */
export function importForm(state, heading) {
  const forget = () => Object.assign(state, { answers: [], questions: null, error: null });
  const startOver = (/** @type {import("./fields.js").Picked} */ other) => () => {
    other.files = [];
    forget();
  };
  const begin = (/** @type {string} */ pressed) => {
    state.isPreview = pressed === "preview";
    return bringIn(state);
  };
  const retry = (/** @type {import("../core/api.js").Step} */ step) =>
    attempt(state, () => {
      if (step.arguments?.dry_run) state.isPreview = true;
      else state.answers.push(step);
      state.questions = null;
      return bringIn(state);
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
        <small>It is under Data/worlds in Foundry's user data. letitroll takes only its chat, its users, each actor's type, and the settings that say what the players saw.</small>
      </label>
      ${!campaign && html`
        <label class="field"><span>Name of the new campaign</span><input name="name" autocomplete="off" placeholder="optional" ...${bound(state, "name")} /></label>`}
      <label class="flag" onInput=${forget}>
        <input type="checkbox" name="chat" ...${ticks(state, "chat")} />
        <span>Bring in the chat too<small>For a game that is played in text. You see a sample first, and whispers never come in.</small></span>
      </label>
      ${macroView()}
      <details onInput=${forget}>
        <summary>Options</summary>
        <div class="stack">${OPTIONS.map((each) => field(each, state.options))}</div>
      </details>
      ${state.questions && questionsView(state.questions)}
      <div class="row"><button value="import" class=${isPicked && state.report?.dry_run !== false ? "primary" : undefined}>Import</button><button value="preview" class="quiet">Preview</button></div>
      ${refusal(state, { retry })}
      <div class="notice" data-report role="status">${outcome(state, retry)}</div>
    </form>`;
}
