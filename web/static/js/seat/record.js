// What a player can prove: the alarm, saving their receipts, and checking the log against them.

import { address, request } from "../core/api.js";
import { $, fill, h } from "../core/dom.js";
import { mount } from "../core/html.js";
import { counted, when } from "../core/text.js";
import { button, complain } from "../parts/actions.js";
import { asText, saveEvidence, saveReceipts } from "./saving.js";
import { acknowledge, broken, evidenceInForce, fingerprintsSeen, isOfferDue, keptSince, positionOf, receipts, setAside, setAsideAt, settleOffer } from "./witness.js";

const openedAt = Date.now();
/** @type {Api.BriefState | undefined} */
let state;

function closeOffer() {
  if (state) settleOffer(state);
  $("#offer").hidden = true;
}

function takeReceipts() {
  saveReceipts(state?.campaign);
  closeOffer();
}

const takeEvidence = () => saveEvidence(state?.campaign);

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
    h("span", "This browser kept ", h("code", lost[0]), ", and the log no longer holds it. It was rewritten, or put back from an older backup. Ask your GM, and then press Check the record."),
    h("div.row", h("button.small", { onclick: takeEvidence }, "Download my evidence"), h("button.small", { onclick: dismiss }, "Dismiss")),
  );
}

/** Fingerprints that the server gave during this visit say nothing of what it did before. */
const hasNothingToCompare = () => !receipts().length && (keptSince() ?? 0) >= openedAt;

function whatIsKept() {
  if (hasNothingToCompare()) return "This browser has no receipts, and no fingerprint from before this visit. Any that you saved can go into the offline checker.";
  const { length } = receipts();
  const since = keptSince() ? ` since ${when(keptSince())}` : "";
  return `This browser has ${length ? counted(length, "receipt") : "no receipts"} to compare with, and has kept fingerprints of the history${since}.`;
}

function whatIsAside() {
  return setAsideAt() ? `On ${when(setAsideAt())} you went on from a changed history. What it lost is in your evidence, and is no longer checked.` : "";
}

/** An honest restore looks just like a rewrite, so it is the player's to say that the log may go on from here. @param {string[]} lost */
function wayOn(lost) {
  const goOn = () => {
    takeEvidence();
    setAside(lost);
    drawKept();
    checkRecord().catch(complain);
  };
  return h(
    "div.notice",
    h("strong", "Did your GM put back a backup?"),
    h("span", "If you accept that, later checks leave out what this log has lost, and hold it to all the rest. Your evidence of the change is saved as a file."),
    h("span", "If a call of yours is waiting again, tap Roll: you get the same dice, which confirms its receipt."),
    h("div", h("button", { onclick: goOn }, "Save my evidence, and go on from here")),
  );
}

async function checkRecord() {
  const [{ readEvidence }, { readLog }, { progressBar, refusalOf, verdictOn }] = await Promise.all([
    import("../checker/evidence.js"),
    import("../checker/log.js"),
    import("../checker/verdict.js"),
  ]);
  // Taken before the log is, since play goes on meanwhile and the log must reach all of it.
  const evidence = { ...readEvidence(asText(evidenceInForce())), isTooRecent: hasNothingToCompare(), caveat: whatIsAside() };
  const seen = fingerprintsSeen();
  /** @param {Format.Log} log */
  const answerOn = (log) => {
    /** @param {string} fingerprint */
    const isLost = (fingerprint) => positionOf(fingerprint) > log.length || log.fingerprint(positionOf(fingerprint)) !== fingerprint;
    const hasChanged = !log.fault && evidence.pins.some(({ fingerprint }) => isLost(fingerprint));
    const [verdict, rolls] = [verdictOn(log, evidence)].flat();
    return [verdict, hasChanged && wayOn(seen.filter(isLost)), rolls];
  };
  const bar = progressBar();
  fill($("#verdict"), bar);
  try {
    const response = await request(address("export", { format: "jsonl", view: "players" }));
    const log = response.blob().then((file) => readLog(file, (share) => bar.setAttribute("value", String(share))));
    fill($("#verdict"), await log.then(answerOn).catch(refusalOf));
    $("#verdict h3").scrollIntoView({ block: "center" });
  } finally {
    bar.remove();
  }
}

function drawKept() {
  drawAlarm();
  $("#evidence").textContent = whatIsKept();
  $("#all-evidence").hidden = !setAsideAt();
}

/** @param {Api.Glance} glance */
export function drawRecord(glance) {
  state = glance.state;
  drawKept();
  $("#offer").hidden = !isOfferDue(state);
  $("#fingerprint").textContent = glance.fingerprint;
}

$("#receipts").onclick = $("#take-offer").onclick = takeReceipts;
$("#all-evidence").onclick = takeEvidence;
$("#skip-offer").onclick = closeOffer;
mount("checking", () => button("primary", "Check the record", checkRecord, { id: "check-record" }));
