// Uploading another tool's log, or a letitroll export.

import { onSubmit } from "./acting.js";
import { address, campaign, randomHex, request } from "./api.js";
import { $, counted, fill, h, sentence } from "./dom.js";

const form = $("#import");
const MOST_NAMES = 12;

function report(done) {
  if (done.imported === undefined) return h("strong", `${done.campaign} is restored.`);
  const verb = done.dry_run ? "Would import" : "Imported";
  const lines = [
    done.already_there && `${counted(done.already_there, "roll")} already there.`,
    done.secret && `${counted(done.secret, "secret roll")}, kept from the players.`,
    done.characters.slice(0, MOST_NAMES).map((each) => `${each.name} (${each.rolls})`).join(", "),
    ...done.skipped_because.map((each) => `Skipped ${each.count}: ${each.reason}`),
    ...done.notices.map((notice) => notice.replace(/: letitroll .*/, ", in Set-up.")),
  ];
  return [h("strong", `${verb} ${counted(done.imported, "roll")} into ${done.campaign}.`), lines.map((line) => line && h("span", sentence(line)))];
}

export function offerImport(path) {
  let key = randomHex();
  form.oninput = () => (key = randomHex());
  onSubmit(form, async (pressed) => {
    const shown = $("[data-report]", form);
    const { file, ...options } = Object.fromEntries(new FormData(form));
    const body = new FormData();
    body.append("file", file);
    fill(shown, "Reading the file…");
    const settings = { method: "POST", body, headers: { "Idempotency-Key": key } };
    const response = await request(address(path, { ...options, dry_run: pressed === "preview" }), settings).finally(() => fill(shown));
    const done = await response.json();
    fill(shown, report(done), !campaign && done.campaign_id && h("a.button.primary", { href: `/c/${done.campaign_id}` }, "Open the campaign"));
  });
}
