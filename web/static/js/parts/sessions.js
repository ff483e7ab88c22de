// Starting and ending a session.

import { html } from "../core/html.js";
import { copyButton } from "./actions.js";
import { ask } from "./commands.js";
import { openDialog } from "./dialogs.js";

/** @param {() => string[]} people The party, of whom some may be absent. */
export const askToStart = (people) => ask("session start", { heading: "Start a session", submit: "Start session", people });

export const askToEnd = () => ask("session end", { heading: "End the session", submit: "End session", done: showFingerprint });

/** @param {Api.SessionAnswer} answer */
function showFingerprint({ post = "" }) {
  openDialog({
    id: "ended",
    heading: "The session is over",
    body: () => html`
      <p>Post this line in your group's chat. With it, anyone can later show that the history up to here was not rewritten.</p>
      <textarea readonly rows="3" aria-label="Fingerprint" value=${post} />`,
    buttons: () => copyButton("Copy", post),
  });
}
