// The campaign list, and making a campaign.

import { onSubmit } from "../core/actions.js";
import { send } from "../core/api.js";
import { $ } from "../core/dom.js";
import { readTerms } from "../core/forms.js";
import { offerImport } from "../setup/imports.js";

const enter = (answer) => location.assign(`/c/${answer.campaign_id}`);

onSubmit($("#new"), async () => enter(await send("/api/campaigns", readTerms($("#new")))));
offerImport("/api/import");
