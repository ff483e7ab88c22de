// Uploading another tool's log, or a letitroll export.

import { onSubmit, reworded } from "../core/actions.js";
import { address, campaign, randomHex, request } from "../core/api.js";
import { $, counted, fill, h } from "../core/dom.js";
import { readTerms } from "../core/forms.js";

const form = $("#import");
const MOST_NAMES = 12;

function report(done) {
  const verb = done.dry_run ? "Would import" : "Imported";
  const lines = [
    done.already_there && `${counted(done.already_there, "roll")} already there.`,
    done.secret && `${counted(done.secret, "secret roll")}, kept from the players.`,
    done.characters.slice(0, MOST_NAMES).map((each) => `${each.name} (${each.rolls})`).join(", "),
    ...done.skipped_because.map((each) => `Skipped ${each.count}: ${each.reason}`),
    ...done.notices.map((notice) => notice.replace(/: letitroll character .*/, ": see Set-up, under Characters.").replace(/--column ("[^"]+")/, "Under Options, Columns, $1")),
  ];
  return [h("strong", `${verb} ${counted(done.imported, "roll")} into ${done.campaign}.`), lines.filter(Boolean).map((line) => h("span", reworded(line)))];
}

export function offerImport(path) {
  let key = randomHex();
  form.oninput = () => (key = randomHex());
  onSubmit(form, async (pressed) => {
    const shown = $("[data-report]", form);
    const body = new FormData();
    body.append("file", form.elements.file.files[0]);
    for (const [name, values] of Object.entries({ ...readTerms(form), dry_run: pressed === "preview" })) {
      for (const value of [values].flat()) body.append(name, value);
    }
    fill(shown, "Reading the file…");
    const settings = { method: "POST", body, headers: { "Idempotency-Key": key } };
    const response = await request(address(path), settings).finally(() => fill(shown));
    const done = await response.json();
    fill(shown, report(done), !campaign && !done.dry_run && h("a.button.primary", { href: `/c/${done.campaign_id}` }, "Open the campaign"));
  });
}
