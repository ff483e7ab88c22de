// The checker as a page of its own, which needs no server.

import { compare } from "../checker/comparison.js";
import { fill, h } from "../checker/elements.js";
import { readEvidence } from "../checker/evidence.js";
import { Unusable } from "../checker/faults.js";
import { openingOf, startsLikeALog, textOf } from "../checker/file.js";
import { readLog } from "../checker/log.js";
import { progressBar, refusalOf, verdictOn } from "../checker/verdict.js";

const LARGEST_EVIDENCE = 2 ** 24;
/** The page's own markup says what kind of element this is. @param {string} selector @returns {any} */
const $ = (selector) => document.querySelector(selector);
const [picker, kept, shown] = [$("#files"), $("#kept"), $("#verdict")];

/** The log that was chosen last: its pass, and that pass's progress. @type {{pass: Promise<Format.Log>, bar: HTMLElement} | null} */
let chosen = null;
let turn = 0;

/** @param {File} file */
function choose(file) {
  const bar = progressBar();
  const pass = readLog(file, (share) => {
    if (chosen?.bar !== bar) throw new Unusable("Another file was chosen.");
    bar.setAttribute("value", String(share));
  });
  // Whoever waits for the pass shows its error. Nobody waits for one that was replaced.
  pass.catch(() => {});
  chosen = { pass, bar };
  fill($("#chosen"), "Log: ", h("b", file.name));
}

/** @param {File} file */
async function addEvidence(file) {
  const wrong = `${file.name} is neither a letitroll log nor a file of receipts in UTF-8.`;
  const advice = "Ask your GM for the players' log, whose name ends in .jsonl.";
  const text = file.size > LARGEST_EVIDENCE ? "" : await textOf(file);
  if (!/[0-9]-[0-9a-f]{16}/i.test(text) || text.includes("\uFFFD")) throw new Unusable(`${wrong} ${advice}`);
  if (/^\s*[{<]/.test(text)) throw new Unusable(`${file.name} is not a whole log. It may be a recap, or may have lost its first line. ${advice}`);
  kept.value = [kept.value.trim(), text.trim()].filter(Boolean).join("\n");
}

async function verdict() {
  const evidence = readEvidence(kept.value);
  if (!chosen) return kept.value.trim() && h("p.notice", "Now choose the log.");
  fill(shown, chosen.bar);
  const caveat = !evidence.pins.length && "Add your receipts, or a fingerprint from your group's chat.";
  const log = await chosen.pass;
  return verdictOn(log, compare(log, evidence), { ...evidence, caveat });
}

/** An answer to what has changed since must never be on the page. @param {() => Promise<unknown>} work */
async function show(work) {
  const own = ++turn;
  fill(shown);
  const answer = await work().catch(refusalOf);
  if (own === turn) fill(shown, answer);
}

/** Each file goes by what it holds, so they can come in any order. @param {File[]} files */
async function take(files) {
  await show(async () => {
    const openings = await Promise.all(files.map(openingOf));
    const logs = files.filter((_, place) => startsLikeALog(openings[place]));
    if (logs.length > 1) throw new Unusable("Those are several logs. Choose one at a time.");
    if (logs.length) choose(logs[0]);
    for (const file of files) if (!logs.includes(file)) await addEvidence(file);
    return verdict();
  });
  shown.scrollIntoView({ block: "nearest" });
}

picker.onchange = () => {
  const files = [...picker.files];
  // Otherwise choosing the same file again would do nothing.
  picker.value = "";
  take(files);
};
kept.oninput = () => show(verdict);
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  take([...event.dataTransfer.files]);
});
