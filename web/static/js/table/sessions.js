// Starting and ending a session.

import { $, copy } from "../core/dom.js";
import { ask } from "../core/forms.js";

function showFingerprint({ post }) {
  const dialog = $("#ended");
  $("textarea", dialog).value = post;
  $('[type="button"]', dialog).onclick = (event) => copy(post, event.currentTarget);
  dialog.showModal();
}

$("#start").onclick = () => ask("session start");
$("#end").onclick = () => ask("session end", { done: showFingerprint });
