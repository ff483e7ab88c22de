// A player's receipts and fingerprints as a file, which the checker and `verify --receipts` read.

import { download } from "../core/download.js";
import { allEvidence, evidenceInForce, setAsideAt, waivedReceipts } from "./witness.js";

/** @param {string[]} lines */
export const asText = (lines) => lines.map((line) => `${line}\n`).join("");

/** @param {string | undefined} campaign @param {string} name @param {string[]} lines */
function save(campaign, name, lines) {
  download([campaign?.slice(0, 60), name].filter(Boolean).join(" - "), new Blob([asText(lines)], { type: "text/plain" }));
}

/** @param {string} [campaign] */
export const saveReceipts = (campaign) => save(campaign, "receipts.txt", evidenceInForce());

/** This also has all that the player has gone on from. @param {string} [campaign] */
export const saveEvidence = (campaign) => save(campaign, "evidence.txt", [...new Set([...allEvidence(), ...waivedReceipts()])]);

/** Whether the evidence has more than the receipts. */
export const hasGoneOn = () => Boolean(setAsideAt()) || waivedReceipts().length > 0;
