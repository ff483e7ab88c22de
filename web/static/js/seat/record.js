// What a player can prove: the alarm, saving their receipts, and checking the log against them.

import { act } from "../core/actions.js";
import { address, request } from "../core/api.js";
import { $, counted, download, fill, h, when } from "../core/dom.js";
import { acknowledge, broken, fingerprints, isOfferDue, keptSince, receipts, settleOffer } from "./witness.js";

const openedAt = Date.now();
let state;

const asText = (lines) => lines.map((line) => `${line}\n`).join("");

function closeOffer() {
  if (state) settleOffer(state);
  $("#offer").hidden = true;
}

function saveReceipts() {
  const name = [state?.campaign.slice(0, 60), "receipts.txt"].filter(Boolean).join(" - ");
  download(name, new Blob([asText([...fingerprints(), ...receipts()])], { type: "text/plain" }));
  closeOffer();
}

function drawAlarm() {
  const lost = broken();
  const dismiss = () => {
    acknowledge();
    drawAlarm();
  };
  if (!lost.length) return fill($("#alarm"));
  fill(
    $("#alarm"),
    h("strong", "The history has changed since you last saw it."),
    h("span", "This browser kept ", h("code", lost[0]), ", and the log no longer holds it. It was rewritten, or put back from an older backup. Ask your GM."),
    h("div.row", h("button.small", { onclick: saveReceipts }, "Download my evidence"), h("button.small", { onclick: dismiss }, "Dismiss")),
  );
}

/** Fingerprints that the server gave during this visit say nothing of what it did before. */
const hasNothingToCompare = () => !receipts().length && keptSince() >= openedAt;

function whatIsKept() {
  if (hasNothingToCompare()) return "This browser has no receipts, and no fingerprint from before this visit. Any that you saved can go into the offline checker.";
  const { length } = receipts();
  const since = keptSince() ? ` since ${when(keptSince())}` : "";
  return `This browser has ${length ? counted(length, "receipt") : "no receipts"} to compare with, and has kept fingerprints of the history${since}.`;
}

async function checkRecord() {
  const [{ readEvidence }, { readLog }, { progressBar, refusalOf, verdictOn }] = await Promise.all([
    import("../checker/evidence.js"),
    import("../checker/log.js"),
    import("../checker/verdict.js"),
  ]);
  // Taken before the log is, since play goes on meanwhile and the log must reach all of it.
  const evidence = { ...readEvidence(asText([...fingerprints(), ...receipts()])), isTooRecent: hasNothingToCompare() };
  const bar = progressBar();
  fill($("#verdict"), bar);
  try {
    const response = await request(address("export", { format: "jsonl", view: "players" }));
    const log = response.blob().then((file) => readLog(file, (share) => (bar.value = share)));
    fill($("#verdict"), await log.then((read) => verdictOn(read, evidence)).catch(refusalOf));
    $("#verdict h3").scrollIntoView({ block: "center" });
  } finally {
    bar.remove();
  }
}

export function drawRecord(glance) {
  state = glance.state;
  drawAlarm();
  $("#offer").hidden = !isOfferDue(state);
  $("#evidence").textContent = whatIsKept();
  $("#fingerprint").textContent = glance.fingerprint;
}

$("#receipts").onclick = $("#take-offer").onclick = saveReceipts;
$("#skip-offer").onclick = closeOffer;
$("#check-record").onclick = ({ currentTarget }) => act(currentTarget, checkRecord);
