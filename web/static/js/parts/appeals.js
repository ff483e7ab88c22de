// A player's side of an appeal: questioning a roll, and each appeal with its ruling.

import { isAnswered, read } from "../core/api.js";
import { html } from "../core/html.js";
import { send } from "../core/writes.js";
import { keepAppeals, lastFingerprint } from "../seat/witness.js";
import { openDialog } from "./dialogs.js";
import { bound } from "./fields.js";
import { inALine } from "./rolls.js";
import { tell } from "./toasts.js";

const LEANS = { "": "No change", advantage: "Advantage", disadvantage: "Disadvantage" };
const STATUS = { open: "It waits for the GM.", upheld: "The GM upheld it.", rejected: "The GM rejected it." };

/** @typedef {{why: string, lean: string, mod: string, time: number}} Form */

/** The proposal is kept first, so that a mend which gives just that needs no accepting. @param {number} id @param {Form} form */
async function appeal(id, { why, lean, mod, time }) {
  const proposal = { advantage: lean === "advantage", disadvantage: lean === "disadvantage", mod: mod.trim() ? [mod.trim()] : [] };
  const fingerprint = lastFingerprint() ?? (await read("fingerprint")).fingerprint;
  // A second try, as after a lost answer, is the same appeal.
  keepAppeals((appeals) => {
    const first = appeals.find((each) => each.time === time);
    return [...appeals.filter((each) => each !== first), { check: id, time, fingerprint: first?.fingerprint ?? fingerprint, ...proposal }];
  });
  await send("appeal", { id, why, ...proposal }).catch((error) => {
    if (isAnswered(error)) keepAppeals((appeals) => appeals.filter((each) => each.time !== time));
    throw error;
  });
  tell(`Your appeal on #${id} is with the GM.`);
}

/** @param {Form} form */
const proposalFields = (form) => html`
  <fieldset class="stack tight">
    <legend>Propose a fix, if you like</legend>
    <div class="tabs">
      ${Object.entries(LEANS).map(([lean, label]) => html`
        <label class="chip"><input type="radio" name="lean" checked=${form.lean === lean} onInput=${() => (form.lean = lean)} /><span>${label}</span></label>`)}
    </div>
    <label class="field">
      <span>A modifier</span>
      <input name="mod" placeholder="+2, or bless=1d4" autocomplete="off" autocapitalize="none" ...${bound(form, "mod")} />
    </label>
  </fieldset>`;

/** @param {Api.RollDocument} check */
function askToAppeal(check) {
  const form = { why: "", lean: "", mod: "", time: Date.now() };
  const canBeMended = check.status !== "void" && check.origin !== "imported" && !check.members;
  openDialog({
    id: "appeal",
    heading: `Question roll #${check.id}`,
    lead: "The GM rules on it. Your words and the ruling go into the log, where the table can read them.",
    about: inALine(check),
    body: () => html`
      <label class="field"><span>What is wrong with it?</span><textarea name="why" rows="2" required ...${bound(form, "why")} /></label>
      ${canBeMended && proposalFields(form)}`,
    submit: "Send to the GM",
    work: () => appeal(check.id, form),
  });
}

/** @param {Api.RollDocument} check */
export const questionButton = (check) => html`<button type="button" class="small" onClick=${() => askToAppeal(check)}>Question this roll</button>`;

/** @param {Api.AppealDocument} each */
const appealItem = ({ event, by, why, proposal, status, ruling }) => html`
  <li key=${event} data-appeal=${status}>
    <p><b>${by ?? "A player"} appeals:</b> “${why}”</p>
    ${proposal && html`<small>Proposed: ${proposal}</small>`}
    <p><b>${STATUS[status]}</b>${ruling && ` “${ruling}”`}</p>
  </li>`;

/** @param {Api.RollDocument} check */
export const appealsOn = ({ appeals }) => appeals.length > 0 && html`<ul class="rows">${appeals.map(appealItem)}</ul>`;
