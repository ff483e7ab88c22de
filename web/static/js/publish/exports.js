// Downloading one file: a recap, a spreadsheet or the log.

import { html } from "../core/html.js";
import { newTask, submits } from "../core/tasks.js";
import { button, refusal } from "../parts/actions.js";
import { bound, ticks } from "../parts/fields.js";
import { save } from "./saving.js";

/** @param {string} session Empty for the whole campaign. */
export const newExport = (session) => ({ ...newTask(), format: "html", view: "players", session, brief: false });

/** @param {ReturnType<typeof newExport>} form */
export function exportForm(form) {
  const isRecap = ["html", "md"].includes(form.format);
  const saveChosen = () => save("export", { format: form.format, view: form.view, session: form.session, brief: (isRecap && form.brief) || null });
  return html`
    <form key="export" class="card" id="export" ...${submits(form, saveChosen)}>
      <h2>Export one file</h2>
      <div class="row ends">
        <label class="field grow">
          <span>Format</span>
          <select name="format" ...${bound(form, "format")}>
            <option value="html">Recap, as a web page</option>
            <option value="md">Recap, as Markdown</option>
            <option value="xlsx">Rolls, as a workbook</option>
            <option value="csv">Rolls, as CSV</option>
            <option value="jsonl">The log itself</option>
          </select>
        </label>
        <label class="field grow">
          <span>For</span>
          <select name="view" ...${bound(form, "view")}><option value="players">The players: no secrets</option><option value="gm">The GM: with secrets</option></select>
        </label>
        <label class="field grow"><span>Session</span><input name="session" type="number" min="1" placeholder="all" ...${bound(form, "session")} /></label>
      </div>
      <label class="flag">
        <input type="checkbox" name="brief" disabled=${!isRecap} ...${ticks(form, "brief")} />
        <span>Brief: no routine rolls. As Markdown it fits one chat message.</span>
      </label>
      <div class="row">
        <button>Download</button>
        ${button("", "Download a backup", () => save("export", { format: "jsonl", view: "gm" }), { id: "backup", title: "The whole log, with its secrets" })}
      </div>
      ${refusal(form)}
    </form>`;
}
