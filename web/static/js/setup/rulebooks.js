// The choice of a game in templates/parts/rulebooks.html, and the upload of a party's sheets.

import { Refusal, randomHex, request } from "../core/api.js";
import { $ } from "../core/dom.js";

const choice = $("#rulebooks");
const file = $('[type="file"]', choice);
const chosen = () => $(":checked", choice);

export function offerFile() {
  file.hidden = chosen()?.value !== "";
}

/** A rulebook's name, or the text of the GM's own. */
export async function chosenRules() {
  const rules = chosen()?.value || (chosen() && (await file.files[0]?.text()));
  if (rules?.trim()) return rules;
  throw new Refusal({ code: "bad_input", message: "pick your game above, or a file that holds a rulebook." });
}

export async function importSheets(campaign, sheets) {
  const body = new FormData();
  body.append("file", sheets);
  const settings = { method: "POST", body, headers: { "Idempotency-Key": randomHex() } };
  return (await request(`/api/campaigns/${campaign}/party/import`, settings)).json();
}

choice.onchange = offerFile;
offerFile();
