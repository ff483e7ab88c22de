// Mending a note, and taking one back.

import { h } from "../core/dom.js";
import { ask } from "../core/forms.js";

export function noteButtons({ position, text, note }) {
  const opener = (label, command, settings) => h("button.quiet.small", { onclick: () => ask(command, settings) }, label);
  return [
    opener("Edit", "note", { given: { replace: position, secret: false }, filled: { text: note }, about: "This takes the place of the note as it is." }),
    opener("Erase", "erase", { given: { event: position, yes: true }, filled: { why: "a spoiler" }, about: text }),
  ];
}
