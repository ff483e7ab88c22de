// Starting and ending a session.

import { address, read } from "../core/api.js";
import { html } from "../core/html.js";
import { copyButton } from "./actions.js";
import { ask } from "./commands.js";
import { openDialog } from "./dialogs.js";

/** @param {() => string[]} people The party, of whom some may be absent. */
export const askToStart = (people) => ask("session start", { heading: "Start a session", submit: "Start session", people });

export function askToEnd() {
  let session = 0;
  // The answer comes after the end, so it names no session.
  const mend = async (/** @type {Terms} */ terms) => {
    session = (await read("state", { locks: "0" })).sessions;
    return terms;
  };
  ask("session end", { heading: "End the session", submit: "End session", lead: "You then get its recap for the players.", mend, done: (answer) => offerRecap(answer, session) });
}

/** @param {Api.SessionAnswer} answer @param {number} session */
function offerRecap({ post = "" }, session) {
  /** @param {string} label @param {boolean} [brief] */
  const recap = (label, brief) => html`<a class="button" download href=${address("export", { format: "html", view: "players", session, brief })}>${label}</a>`;
  openDialog({
    id: "ended",
    heading: "The session is over",
    lead: "The recap is a page for the players, with none of your secrets.",
    body: () => html`
      <div class="row">${recap("Download the recap")}${recap("A brief one", true)}</div>
      <details>
        <summary>Fingerprint</summary>
        <p class="soft">Post this line in your group's chat. With it, anyone can later show that the history up to here was not rewritten.</p>
        <textarea readonly rows="3" aria-label="Fingerprint" value=${post} />
      </details>`,
    buttons: () => copyButton("Copy the fingerprint", post),
  });
}
