// Publishing: the players' view to look over, the story as a zip, and the exports.

import { read } from "../core/api.js";
import { html, mount } from "../core/html.js";
import { newTask, submits } from "../core/tasks.js";
import { complain, goesToSection, refusal } from "../parts/actions.js";
import { bound } from "../parts/fields.js";
import { follow } from "../parts/live.js";
import { exportForm, newExport } from "../publish/exports.js";
import { newPreview, preview } from "../publish/preview.js";
import { save } from "../publish/saving.js";
import { earlierVersions } from "../publish/versions.js";

/** @type {Record<string, string>} */
const ABOUT = {
  html: "Unzip it and open index.html, or upload the folder to any static host. It has search, and every roll's audit.",
  md: "Unzip it into a vault, or into Quartz's content folder. It has a note for each session and character.",
};

/** @param {Task & {format: string, view: string}} form */
const zipForm = (form) => html`
  <form key="zip" class="card" id="zip" ...${submits(form, () => save("publish", { format: form.format, view: form.view }))}>
    <h2>Publish the whole story</h2>
    <label class="field">
      <span>As</span>
      <select name="format" ...${bound(form, "format")}><option value="html">A website</option><option value="md">Notes for Obsidian or Quartz</option></select>
      <small>${ABOUT[form.format]}</small>
    </label>
    <label class="field">
      <span>For</span>
      <select name="view" ...${bound(form, "view")}><option value="players">The players: no secrets</option><option value="gm">The GM: with secrets</option></select>
    </label>
    ${form.view === "gm" && html`<p class="notice warm">This zip holds every secret, unlike the preview. Keep it to yourself.</p>`}
    <button class="primary">Download the zip</button>
    <p class="soft">Delete any earlier copy before you unzip this one, so that nothing erased stays behind.</p>
    ${refusal(form)}
  </form>`;

function start() {
  const state = {
    preview: newPreview(),
    edited: /** @type {Api.Edited[]} */ ([]),
    zip: { ...newTask(), format: "html", view: "players" },
    export: newExport(new URLSearchParams(location.search).get("session") ?? ""),
  };
  const view = () => html`
    <h1 class="unseen">Publish</h1>
    <div class="publishing" ...${goesToSection}>
      ${preview(state.preview)}
      <div class="stack">${earlierVersions(state.edited)}${zipForm(state.zip)}${exportForm(state.export)}</div>
    </div>`;
  follow(async () => {
    const { fingerprint, earlier_versions } = await read("publication");
    [state.preview.wanted, state.edited] = [fingerprint, earlier_versions];
    mount("page", view);
    state.preview.catchUp().catch(complain);
  });
}

start();
