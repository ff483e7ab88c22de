// The campaign list, and the three ways to a new one: the sample, a game and some names, or an import.

import { openingOf, startsLikeALog } from "../checker/file.js";
import { act, onSubmit } from "../core/actions.js";
import { send } from "../core/api.js";
import { $, fill, h } from "../core/dom.js";
import { readTerms } from "../core/forms.js";
import "../setup/deletion.js";
import { offerImport } from "../setup/imports.js";
import { chosenRules, importSheets } from "../setup/rulebooks.js";

const form = $("#new");
/** The campaign stays if its sheets are refused, so the next try only mends it. */
let made = null;

async function create() {
  const terms = { ...readTerms(form), rules: await chosenRules() };
  if (!made) made = { ...terms, id: (await send("/api/campaigns", terms)).campaign_id };
  const api = `/api/campaigns/${made.id}`;
  if (terms.rules !== made.rules) await send(`${api}/rules/load`, { rules: terms.rules });
  made.rules = terms.rules;
  for (const input of [form.elements.name, form.elements.characters]) input.readOnly = true;
}

onSubmit(form, async () => {
  await create();
  const [sheets] = form.elements.sheets.files;
  const { notices = [] } = sheets ? await importSheets(made.id, sheets) : {};
  const href = `/c/${made.id}`;
  if (!notices.length) return location.assign(href);
  fill($('[role="status"]', form), notices.map((notice) => h("span", notice)), h("a.button.primary", { href }, "Open the campaign"));
});

// A letitroll export has a rulebook of its own.
offerImport("/api/import", async (file) => (file && startsLikeALog(await openingOf(file)) ? {} : { rules: await chosenRules() }));

$("#sample")?.addEventListener("click", ({ currentTarget }) =>
  act(currentTarget, async () => location.assign(`/c/${(await send("/api/demo")).campaign_id}`)),
);
