// The dialogs of a second chance that leaves a choice: which dice to throw again, and how many points to spend.

import { badInput } from "../../core/api.js";
import { html } from "../../core/html.js";
import { faces } from "../../core/terms.js";
import { openDialog } from "../dialogs.js";
import { bound } from "../fields.js";
import { summary } from "../rolls.js";

/** @typedef {{only?: number[], points?: number, dice?: string[], free?: string}} Chosen */

/** @param {number} number */
const someDice = (number) => (number === 1 ? "one die" : `${number} dice`);

/** @param {{faces: string}} form */
const realFaces = (form) => html`
  <label class="field"><span>Real dice</span>
    <input name="dice" autocomplete="off" ...${bound(form, "faces")} />
    <small>The new faces, from left to right. If left empty, letitroll throws the dice.</small>
  </label>`;

/** @param {{faces: string}} form */
const typedDice = (form) => (form.faces.trim() ? { dice: [faces(form.faces)] } : {});

/** @param {Api.RerollOffer} reroll @param {Set<number>} chosen */
function tray({ choose, dice = [] }, chosen) {
  const toggle = (/** @type {number} */ place) => {
    if (chosen.delete(place)) return;
    if (choose === 1) chosen.clear();
    chosen.add(place);
  };
  const button = (/** @type {Api.OfferedDie} */ { place, die, face, label, kept }) => html`
    <button key=${place} type="button" data-die=${place} aria-pressed=${chosen.has(place)} aria-label="Die ${place}: ${label} ${die} showing ${face}"
      disabled=${kept || (choose !== 1 && chosen.size === choose && !chosen.has(place))} onClick=${() => toggle(place)}>
      <b>${face}</b><small>${kept ? "stays" : die}</small>
    </button>`;
  const labels = [...new Set(dice.map(({ label }) => label))];
  return labels.map((label) => html`
    <fieldset key=${label}>${label && html`<legend>${label}</legend>`}<div class="tray">${dice.filter((die) => die.label === label).map(button)}</div></fieldset>`);
}

/**
 * Ask which dice a reroll throws again. Where all may be, they start out chosen.
 * @param {Api.RollDocument} check @param {Api.RerollOffer} reroll
 * @param {{label: string, mayType: boolean, needsReason?: boolean}} way @param {(chosen: Chosen) => unknown} work
 */
export function chooseDice(check, reroll, { label, mayType, needsReason }, work) {
  const free = (reroll.dice ?? []).filter(({ kept }) => !kept).map(({ place }) => place);
  const [most, form] = [reroll.choose ?? 0, { faces: "", reason: "" }];
  const chosen = new Set(most < free.length ? [] : free);
  const what = most === 1 ? "the die" : most < free.length ? `up to ${someDice(most)}` : "the dice";
  openDialog({
    id: "choose-dice",
    heading: label,
    lead: `Choose ${what} to throw again. The ${reroll.better ? "better" : "new"} result counts.`,
    about: summary(check),
    submit: "Throw again",
    body: () => [
      tray(reroll, chosen),
      html`<p class="soft" aria-live="polite">${chosen.size ? someDice(chosen.size).replace("one", "One") : "No die"} chosen.</p>`,
      needsReason && html`<label class="field"><span>Reason</span><input name="free" required autocomplete="off" ...${bound(form, "reason")} /></label>`,
      mayType && realFaces(form),
    ],
    work: () => {
      if (!chosen.size) throw badInput("Choose a die first.");
      return work({ only: [...chosen].sort((one, other) => one - other), ...typedDice(form), ...(needsReason && { free: form.reason }) });
    },
  });
}

/**
 * Ask how many points to spend on a boost. It starts at the fewest that change the result.
 * @param {Api.RollDocument} check @param {Api.BoostOffer} boost @param {boolean} mayType @param {(chosen: Chosen) => unknown} work
 */
export function choosePoints(check, { several, label, amounts }, mayType, work) {
  const form = { points: String((amounts.find((each) => each.changes_the_result) ?? amounts[0]).points), faces: "" };
  openDialog({
    id: "choose-points",
    heading: several ?? label ?? "",
    about: summary(check),
    submit: "Spend",
    body: () => [
      html`
        <label class="field"><span>How many</span>
          <select name="points" ...${bound(form, "points")}>${amounts.map((each) => html`<option value=${each.points}>${each.label}</option>`)}</select>
        </label>`,
      mayType && amounts.some((each) => each.throws) && realFaces(form),
    ],
    work: () => work({ points: Number(form.points), ...typedDice(form) }),
  });
}
