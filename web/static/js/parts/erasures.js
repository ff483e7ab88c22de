// Taking back a note, a summary or a line of chat.

import { ask } from "./commands.js";

/** @param {string} what Such as "a note". @param {number} event @param {string} text @param {() => void} [done] */
export const askToErase = (what, event, text, done) =>
  ask("erase", {
    heading: `Erase ${what}`,
    submit: "Erase",
    lead: "It leaves every screen and the log for good, with any earlier versions. You get its text back.",
    about: text,
    given: { event, yes: true },
    only: ["why"],
    filled: { why: "a spoiler" },
    done,
  });
