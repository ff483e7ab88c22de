// Deleting a campaign. The server says what will go, and `run` asks before it does.

import { run } from "../core/actions.js";
import { $, $$, fill, h, toast } from "../core/dom.js";
import { open } from "../core/forms.js";

function askToDelete(row) {
  const dialog = $("#deletion");
  fill($("[data-about]", dialog), $("b", row).textContent);
  open(dialog, async (terms) => {
    const { campaign, backup, notices } = await run(`/api/campaigns/${row.dataset.id}/delete`, terms);
    row.remove();
    $("#campaigns").hidden = !$("#campaigns [data-id]");
    const kept = backup ? [`Its backup is ${backup}. Importing that file brings it back.`] : [];
    toast([`${campaign} is deleted.`, ...kept, ...notices].map((text) => h("span", text)), "warm", true);
  });
}

for (const row of $$("#campaigns [data-id]")) $("button", row).onclick = () => askToDelete(row);
