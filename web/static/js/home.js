// The campaign list, and making a campaign.

import { onSubmit } from "./acting.js";
import { send } from "./api.js";
import { $ } from "./dom.js";
import { readTerms } from "./forms.js";
import { offerImport } from "./importing.js";

const enter = (answer) => location.assign(`/c/${answer.campaign_id}`);

onSubmit($("#new"), async () => enter(await send("/api/campaigns", readTerms($("#new")))));
offerImport("/api/import");
