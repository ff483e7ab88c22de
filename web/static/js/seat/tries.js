// Telling the GM what a character tries, and what still waits for an answer.

import { html } from "../core/html.js";
import { submits } from "../core/tasks.js";
import { send } from "../core/writes.js";
import { refusal } from "../parts/actions.js";
import { bound } from "../parts/fields.js";
import { chosenIn, whoChips } from "./who.js";

/** @param {Api.AskDocument} ask */
const waiting = (ask) => html`
  <li key=${ask.position} class="notice"><span>Waiting for the GM: <b>${ask.kind === "deal" ? `a deal on #${ask.check}` : ask.task}</b></span></li>`;

/** @param {import("./state.js").Seat} seat */
export function tryForm({ attempt: form, me, glance }) {
  const tell = async () => {
    await send("try", { who: chosenIn(form, me.characters), task: form.task.trim(), how: form.how.trim() || null });
    Object.assign(form, { task: "", how: "" });
  };
  return html`
    <form id="try" class="card" ...${submits(form, tell)}>
      <h2>What do you try?</h2>
      ${whoChips("who", "Who", form, me.characters)}
      <label class="field"><span>Goal</span><input name="task" placeholder="open the vault door" autocomplete="off" required ...${bound(form, "task")} /></label>
      <label class="field"><span>How</span><input name="how" placeholder="with a bent hairpin" autocomplete="off" ...${bound(form, "how")} /></label>
      <button class="primary">Tell the GM</button>
      <ul id="tries" class="stack tight">${glance.asks.map(waiting)}</ul>
      ${refusal(form)}
    </form>`;
}
