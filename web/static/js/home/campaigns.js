// The list of campaigns, and deleting one.

import { html, icon } from "../core/html.js";
import { given } from "../core/page.js";
import { termsOf } from "../core/terms.js";
import { lines, sendOnceSure } from "../parts/actions.js";
import { openDialog } from "../parts/dialogs.js";
import { field } from "../parts/fields.js";
import { toast } from "../parts/toasts.js";

/** The server says what will go, and is asked again once the GM has agreed. @param {Api.CampaignLink} doomed */
function askToDelete({ id, name }) {
  const fields = given.forms.delete.fields.filter((each) => each.name === "no_backup");
  /** @type {Values} */
  const values = {};
  openDialog({
    id: "deletion",
    heading: "Delete a campaign",
    lead: "Its links stop working. A backup is first written on the computer that hosts it.",
    about: name,
    body: () => fields.map((each) => field(each, values)),
    submit: "Delete…",
    work: async () => {
      const { campaign, backup, notices } = await sendOnceSure("delete", termsOf(fields, values), { of: id });
      const kept = backup ? [`Its backup is ${backup}. Importing that file brings it back.`] : [];
      toast(() => lines([`${campaign} is deleted.`, ...kept, ...notices]), { tone: "warm", stays: true });
    },
  });
}

/** @param {Api.CampaignLink} each */
const row = (each) => html`
  <li key=${each.id} class="spread" data-id=${each.id}>
    <a class="campaign grow" href="/c/${each.id}"><b>${each.name}</b>${icon("on")}</a>
    ${given.may_create && html`<button class="small quiet" aria-label="Delete ${each.name}" onClick=${() => askToDelete(each)}>Delete</button>`}
  </li>`;

/** @param {Api.CampaignLink[]} campaigns */
export const campaignList = (campaigns) => html`
  <div class="spread"><h1>Campaigns</h1>${given.may_create && html`<a class="button primary" href="#start">Create or import</a>`}</div>
  <ul class="card rows" id="campaigns">${campaigns.map(row)}</ul>`;
