// A page that the server refuses. A player's receipts are their own, so losing the seat must not put them out of reach.

import { $, h } from "../core/dom.js";
import { saveEvidence, saveReceipts } from "../seat/saving.js";
import { allEvidence, setAsideAt } from "../seat/witness.js";

if (allEvidence().length) $(".card").append(h("button", { onclick: () => saveReceipts() }, "Download my receipts"));
if (setAsideAt()) $(".card").append(h("button", { onclick: () => saveEvidence() }, "Download my evidence"));
