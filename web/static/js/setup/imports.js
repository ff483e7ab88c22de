// Uploading another tool's log, or a letitroll export, and then choosing the party among its speakers.

import { button, onSubmit } from "../core/actions.js";
import { Refusal, address, campaign, randomHex, request, send } from "../core/api.js";
import { $, fill, h, sentence } from "../core/dom.js";
import { chip, readTerms, ticked } from "../core/forms.js";
import { active } from "../parts/party.js";

const form = $("#import");
const { file, folder } = form.elements;
const MOST_TICKED = 8;
// A world also holds its maps and music, which needn't travel.
const OF_THE_CHAT = /^[^/]+\/(data\/)?((chat|messages|users)\.db|((messages|users)\/)?(CURRENT|MANIFEST-\d+|\d+\.(ldb|log|sst)))$/;

function picked() {
  const body = new FormData();
  const chat = [...folder.files].filter((each) => OF_THE_CHAT.test(each.webkitRelativePath));
  if (file.files.length) body.append("file", file.files[0]);
  else if (chat.length) for (const each of chat) body.append("folder", each, each.webkitRelativePath);
  else {
    const message = folder.files.length ? "that folder holds no Foundry chat log." : "nothing is picked yet.";
    const words = "pick a file, or one world's folder under Data/worlds in Foundry's user data";
    throw new Refusal({ code: "bad_input", message, steps: [{ words }] });
  }
  return body;
}

const report = ({ headline, facts, notices, steps }) => [
  h("strong", `${headline}.`),
  h("dl.facts", facts.map(({ label, text }) => [h("dt", label), h("dd", text)])),
  notices.map((notice) => h("span", notice)),
  // The party is chosen below, and a character is renamed on its sheet.
  steps.filter((step) => step.kind === "retry").map((step) => h("span", sentence(step.words))),
];

/** A log doesn't always say whose a speaker is, so the monsters may have come in as heroes. */
async function partyStep(id, speakers) {
  const api = `/api/campaigns/${id}`;
  const cast = active(await (await request(`${api}/characters`)).json());
  const rolls = new Map(speakers.map((each) => [each.name, each.rolls]));
  const newcomers = new Set(speakers.filter((each) => each.new).map((each) => each.name));
  const isACrowd = cast.filter((each) => !each.npc).length > MOST_TICKED;
  cast.sort((one, other) => (rolls.get(other.name) ?? 0) - (rolls.get(one.name) ?? 0));
  const chips = cast.map(({ name, npc }) => {
    const each = chip("checkbox", "party", name);
    $("input", each).checked = !npc && !(isACrowd && newcomers.has(name));
    return each;
  });
  const save = async () => {
    const names = ticked(step);
    await send(`${api}/character/party`, { names });
    fill(step, h("strong", `The party: ${names.join(", ")}.`));
  };
  const step = h(
    "fieldset.stack.tight",
    h("legend", "Who is in the party?"),
    h("small", "Pick the players' characters. The rest are yours."),
    h("div.chips", chips),
    h("div", button("", "Save the party", save)),
  );
  return step;
}

/** `more` gets the file, if one is picked, and gives the terms that are chosen outside the form. */
export function offerImport(path, more = async (_file) => ({})) {
  let key = randomHex();
  addEventListener("input", () => (key = randomHex()));
  file.onchange = () => (folder.value = "");
  folder.onchange = () => (file.value = "");
  onSubmit(form, async (pressed) => {
    const shown = $("[data-report]", form);
    const body = picked();
    for (const [name, values] of Object.entries({ ...readTerms(form), ...(await more(file.files[0])), dry_run: pressed === "preview" })) {
      for (const value of [values].flat()) body.append(name, value);
    }
    fill(shown, "Reading the log…");
    const settings = { method: "POST", body, headers: { "Idempotency-Key": key } };
    const response = await request(address(path), settings).finally(() => fill(shown));
    const done = await response.json();
    fill(shown, report(done));
    if (done.dry_run) return;
    const id = campaign || done.campaign_id;
    if (done.characters.some((each) => each.new)) shown.append(await partyStep(id, done.characters));
    if (!campaign) shown.append(h("a.button.primary", { href: `/c/${id}` }, "Open the campaign"));
  });
}
