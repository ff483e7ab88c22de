// Telling the GM what a character tries, and what still waits for an answer.

import { html } from "../core/html.js";
import { submits } from "../core/tasks.js";
import { send } from "../core/writes.js";
import { refusal } from "../parts/actions.js";
import { bound } from "../parts/fields.js";
import { chosen } from "./state.js";

/** @param {Api.AskDocument} ask */
const asked = ({ kind, check, task, what }) =>
  ({ try: task, deal: `a deal on #${check}`, again: `another try at ${task ?? what}`, appeal: `a ruling on #${check}` })[kind];

/** @param {Api.AskDocument} ask */
const waiting = (ask) => html`
  <li key=${ask.position} class="notice"><span>Waiting for the GM: <b>${asked(ask)}</b></span></li>`;

/** @param {import("./state.js").Seat} seat */
export function tryForm(seat) {
  const { attempt: form, glance } = seat;
  const tell = async () => {
    await send("try", { who: chosen(seat), task: form.task.trim(), how: form.how.trim() || null });
    Object.assign(form, { task: "", how: "" });
  };
  return html`
    <form id="try" class="card" ...${submits(form, tell)}>
      <h2>What do you try?</h2>
      <label class="field"><span>Goal</span><input name="task" placeholder="open the vault door" autocomplete="off" required ...${bound(form, "task")} /></label>
      <label class="field"><span>How</span><input name="how" placeholder="with a bent hairpin" autocomplete="off" ...${bound(form, "how")} /></label>
      <button class="primary">Tell the GM</button>
      <ul id="tries" class="stack tight">${glance.asks.map(waiting)}</ul>
      ${refusal(form)}
    </form>`;
}
