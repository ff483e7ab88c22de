// Mending a note, and taking one back.

import { ask, opener } from "../parts/commands.js";
import { NOTE } from "../parts/moves.js";

/** @param {Api.ScreenLine} line */
export function noteButtons({ position, text, note }) {
  const edit = () => ask("note", { ...NOTE, given: { replace: position, secret: false }, filled: { text: note }, about: "This takes the place of the note as it is." });
  const erase = () =>
    ask("erase", {
      heading: "Erase a note",
      submit: "Erase",
      lead: "It leaves every screen and the log for good. You get its text back.",
      about: text,
      given: { event: position, yes: true },
      without: ["player", "character"],
      filled: { why: "a spoiler" },
    });
  return [opener("small quiet", "Edit", edit), opener("small quiet", "Erase", erase)];
}
