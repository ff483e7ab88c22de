// Doing what a button or a form says: once, however often it is pressed.

import { Refusal } from "./api.js";
import { redraw } from "./html.js";

const DOUBLE_TAP = 350;

/** @returns {Task} */
export const newTask = () => ({ busy: false, error: null });

export const isResting = () => document.body.classList.contains("busy");

/** The rests that have begun and not yet ended. @type {Set<Promise<void>>} */
const rests = new Set();

/** The second tap of a double tap could land on a button that has just appeared, so all of them rest a moment. */
export async function rest() {
  /** @type {Promise<void>} */
  const own = new Promise((resolve) => setTimeout(resolve, DOUBLE_TAP));
  rests.add(own);
  document.body.classList.add("busy");
  await own;
  rests.delete(own);
  document.body.classList.toggle("busy", rests.size > 0);
}

// A key that is held down repeats, and each Enter would press a button or send a form again.
addEventListener("keydown", (event) => {
  if (!event.repeat || event.key !== "Enter") return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

/** Anything but a refusal is a fault of the page, so the console gets it too. @param {unknown} error */
export function failure(error) {
  if (!(error instanceof Refusal)) reportError(error);
  return error instanceof Error ? error : new Error(String(error));
}

/** What takes the place of "try again", since another try would now record it a second time. */
export const recordedAfterAll = () => new Refusal({ code: "recorded", message: "the answer was lost on its way, but that was recorded." });

/** Do the work, unless the task is still busy with its last. @param {Task} task @param {() => unknown} work */
export async function attempt(task, work) {
  if (task.busy) return;
  Object.assign(task, { busy: true, error: null });
  redraw();
  const rested = rest();
  try {
    await work();
    redraw();
    await rested;
  } catch (error) {
    task.error = failure(error);
    if (!(error instanceof Refusal)) return;
    error.recorded?.then(() => {
      if (task.error === error) task.error = recordedAfterAll();
      redraw();
    });
  } finally {
    task.busy = false;
    redraw();
  }
}

/** A form's attributes. `work` gets the value of the button that was pressed. @param {Task} task @param {(pressed: string) => unknown} work @returns {Attributes} */
export const submits = (task, work) => ({
  "aria-busy": task.busy || undefined,
  onSubmit: (event) => {
    event.preventDefault();
    attempt(task, () => work(event.submitter?.getAttribute("value") ?? ""));
  },
});
