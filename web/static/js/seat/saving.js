// A player's receipts and fingerprints as a file, which the checker and `verify --receipts` read.

import { download } from "../core/dom.js";
import { allEvidence, evidenceInForce } from "./witness.js";

export const asText = (lines) => lines.map((line) => `${line}\n`).join("");

function save(campaign, name, lines) {
  download([campaign?.slice(0, 60), name].filter(Boolean).join(" - "), new Blob([asText(lines)], { type: "text/plain" }));
}

export const saveReceipts = (campaign) => save(campaign, "receipts.txt", evidenceInForce());

/** This also has what was set aside when the history changed. */
export const saveEvidence = (campaign) => save(campaign, "evidence.txt", allEvidence());
