// Reads that a view needs for as long as it is shown, such as the odds of the roll in the form.

import { coalesced } from "../core/coalesced.js";
import { local, redraw } from "../core/html.js";
import { failure } from "../core/tasks.js";
import { table } from "./state.js";

/**
 * A view of the answer to a question. It is asked again when it changes and when the log grows, and the last answer shows meanwhile.
 * @template Question, Answer
 * @param {string} key @param {Question} question @param {(question: Question) => Promise<Answer>} ask
 * @param {(answer: Answer | undefined, error: Error | undefined) => View} view
 */
export function answered(key, question, ask, view) {
  /** @type {{question: Question, asked: string, found: {answer?: Answer, error?: Error}, refresh?: () => unknown}} */
  const initial = { question, asked: "", found: {} };
  return local(key, initial, (own) => {
    own.refresh ??= coalesced(async () => {
      own.found = await ask(own.question).then((answer) => ({ answer }), (error) => ({ error: failure(error) }));
      redraw();
    });
    const asked = JSON.stringify([question, table.glance.state.position]);
    if (asked !== own.asked) Object.assign(own, { question, asked }).refresh?.();
    return view(own.found.answer, own.found.error);
  });
}
