// A page that the server refuses. A player's receipts are their own, so losing the seat must not put them out of reach.

import { $, download, h } from "../core/dom.js";
import { fingerprints, receipts } from "../seat/witness.js";

const lines = [...fingerprints(), ...receipts()];
const save = () => download("receipts.txt", new Blob([`${lines.join("\n")}\n`], { type: "text/plain" }));

if (lines.length) $(".card").append(h("button", { onclick: save }, "Download my receipts"));
