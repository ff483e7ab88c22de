// Starting and ending a session.

import { address, read } from "../core/api.js";
import { html, redraw } from "../core/html.js";
import { given } from "../core/page.js";
import { chapterPage } from "../story/places.js";
import { copyButton } from "./actions.js";
import { ask } from "./commands.js";
import { openDialog } from "./dialogs.js";
import { field } from "./fields.js";

/** @param {() => string[]} people The party, of whom some may be absent. @param {() => void} [done] */
export const askToStart = (people, done) =>
  ask("session start", {
    heading: "Start a session",
    submit: "Start session",
    lead: "Those who are here get any points that the game gives for a session.",
    wording: { title: { help: "A name for the evening. It can also wait." }, absent: { label: "Is anyone absent? Tap their name." } },
    people,
    done,
  });

/** It outlasts the dialog, so that a slip onto Escape doesn't cost the GM a paragraph. @type {{summary?: string}} */
let draft = {};

/** The answer comes after the end, so it names no session. */
const latestSession = async () => (await read("sessions", { latest: 1 })).sessions.at(-1);

export function askToEnd() {
  /** @type {Api.SessionDocument | undefined} */
  let ending;
  const look = async () => {
    ending = await latestSession();
    redraw();
  };
  const mend = async () => {
    await look();
    const summary = draft.summary?.trim();
    return summary ? { summary } : {};
  };
  const summaryField = () => {
    const [declared] = given.forms["session end"].fields;
    const help = ending?.summary ? "Leave this empty to keep the summary that the session has." : `${declared.help} It can also wait.`;
    return field({ ...declared, help }, draft);
  };
  const done = (/** @type {Api.SessionAnswer} */ answer) => {
    draft = {};
    offerRecap(answer, ending?.session ?? 0);
  };
  ask("session end", { heading: "End the session", submit: "End session", lead: "You then get its recap for the players.", around: summaryField, mend, done });
  look().catch(() => {});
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
      <div class="row">${recap("Download the recap")}${recap("Download a brief recap", true)}<a class="button" href=${chapterPage(session)}>Read the session</a></div>
      <details>
        <summary>What is the fingerprint?</summary>
        <p class="soft">Post this line in your group's chat. With it, anyone can later show that the history up to here was not rewritten.</p>
        <textarea readonly rows="3" aria-label="Fingerprint" value=${post} />
      </details>`,
    buttons: () => copyButton("Copy the fingerprint", post),
  });
}
