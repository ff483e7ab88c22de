// Mending a note, and taking one back.

import { opener } from "../core/forms.js";

export function noteButtons({ position, text, note }) {
  return [
    opener("Edit", "note", { given: { replace: position, secret: false }, filled: { text: note }, about: "This takes the place of the note as it is." }, ".quiet"),
    opener("Erase", "erase", { given: { event: position, yes: true }, filled: { why: "a spoiler" }, about: text }, ".quiet"),
  ];
}
