// Starring a note, mending it, and taking it back.

import { html } from "../core/html.js";
import { ask, opener } from "../parts/commands.js";
import { askToErase } from "../parts/erasures.js";
import { NOTE } from "../parts/moves.js";
import { starButton } from "../parts/stars.js";

/** @param {Api.ScreenLine} line */
export function noteButtons({ position, type, text, note = "", style, starred }) {
  const isSummary = type === "summary";
  const what = isSummary ? "a summary" : style ? "a line of chat" : "a note";
  const edit = () =>
    ask("note", {
      ...NOTE,
      ...(isSummary && { heading: "Edit the summary", submit: "Save", lead: "" }),
      given: { replace: position, secret: false },
      filled: { text: note },
      // A field of one line would drop the line breaks.
      wording: { text: isSummary ? { kind: "long", label: "Summary", help: "" } : note.includes("\n") ? { kind: "long" } : {} },
      about: `This takes the place of the ${isSummary ? "summary" : "note"} as it is.`,
    });
  return html`
    <span class="line-tools">
      ${!isSummary && starButton({ event: position }, starred, `this ${what.slice(2)}`)}
      ${!style && opener("small quiet", "Edit", edit)}
      ${opener("small quiet", "Erase", () => askToErase(what, position, text))}
    </span>`;
}
