// What the latest check of the record found, and when another is due. Every page of a campaign shares it.

import { Refusal, read } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { redraw } from "../core/html.js";
import { campaign } from "../core/page.js";
import { failure } from "../core/tasks.js";
import { positionOf, sessionsEnded, tappedRolls, tapsAnswered, timesBroken } from "../seat/witness.js";

/** @typedef {{verdict: "changed" | "failed" | "waiting", check: number, key: string, lines: string[]}} Finding One roll that needs the player. */
/** @typedef {{state: "holds" | "whole" | "broken" | "unchecked", fingerprint: string | null, findings: Finding[]}} Result It holds no words that can be erased. */
/** @typedef {{ended: number, breaks: number, position: number}} Point How many sessions had ended, how often the history had broken, and its last event. */
/** @typedef {{result: Result, details: () => View}} Checked */

const { view, page } = document.body.dataset;
/** A player's browser checks the log itself, against what it kept. A GM's asks their own server, which also judges the rules. */
export const isPlayers = view !== "gm" || page === "seat";
const KEY = `letitroll:${campaign}:${isPlayers ? "checked" : "verified"}`;
const CORRECTIONS = ["check.amended", "check.voided", "check.restored"];

/** @returns {{result?: Result, point?: Point}} */
const stored = () => JSON.parse(localStorage.getItem(KEY) ?? "{}");
/** @param {ReturnType<typeof stored>} news */
const store = (news) => localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...news }));

export const status = {
  /** @type {Api.ScreenModel | undefined} */
  glance: undefined,
  /** The share that is done of a check that is running. @type {number | null} */
  progress: null,
  /** @type {Error | null} */
  error: null,
  /** Whether the details are on the screen. */
  isOpen: false,
  /** Of a check that this tab made. @type {Checked["details"] | undefined} */
  details: undefined,
};

/** None until the server has said that it still has the history that was checked. @type {Result | undefined} */
let vouched;
let connection = -1;
export const latestResult = () => vouched;

/** @param {Result | undefined} result */
function setResult(result) {
  vouched = result;
  store({ result });
  redraw();
}

/** @param {Api.ScreenModel} glance @returns {Point} */
const pointOf = ({ state }) => ({ ended: sessionsEnded(state), breaks: isPlayers ? timesBroken() : 0, position: state.position });

/** Check the record now, or once more after the check that is running. */
export const check = coalesced(async () => {
  const point = status.glance && pointOf(status.glance);
  Object.assign(status, { progress: 0, error: null, details: undefined });
  redraw();
  /** @param {number} progress */
  const advance = (progress) => {
    status.progress = progress;
    redraw();
  };
  try {
    const { inspect } = await (isPlayers ? import("./inspection.js") : import("./verification.js")).catch(() => Promise.reject(unloaded()));
    const { result, details } = await inspect(advance);
    status.details = details;
    store({ point });
    setResult(result);
  } catch (error) {
    status.error = failure(error);
    // What was wrong stays wrong, but nothing is vouched for.
    if (vouched && vouched.state !== "broken") setResult({ ...vouched, state: "unchecked" });
  }
  status.progress = null;
  redraw();
});

const unloaded = () => new Refusal({ code: "unreachable", message: "the check can't be loaded.", steps: [{ words: "check the connection, and reload the page" }] });

/** Whether the lines since a position could change the verdict on a receipt. @param {Api.ScreenModel} glance @param {number} position */
function touchesAReceipt({ entries }, position) {
  const tapped = new Set(isPlayers ? tappedRolls() : []);
  if (!tapped.size) return false;
  const news = entries.filter((entry) => entry.position > position);
  const inDoubt = [...tappedRolls(true), ...(vouched?.findings.map((each) => each.check) ?? [])];
  /** @param {Api.ScreenLine} entry */
  const touches = ({ type, check }) => {
    const ids = [check, ...(check?.members ?? [])].flatMap((each) => each?.id ?? []);
    // An own roll's first DC or task is no correction, and marks nothing.
    const corrects = CORRECTIONS.includes(type) && (type !== "check.amended" || check?.marks.includes("amended"));
    return ids.some((id) => inDoubt.includes(id) || (corrects && tapped.has(id)));
  };
  const mayHaveMissedSome = news.length === entries.length;
  return mayHaveMissedSome || news.some(touches);
}

/** A server that was out of reach may have been given another history meanwhile. */
async function vouch() {
  const { result } = stored();
  const kept = result?.fingerprint && (await read("glance", { kept: positionOf(result.fingerprint) })).kept;
  if (result?.fingerprint !== stored().result?.fingerprint) return false;
  const isLost = Boolean(result?.fingerprint && kept !== result.fingerprint);
  if (isLost) status.details = undefined;
  setResult(isLost ? undefined : result);
  return isLost;
}

/**
 * Run the check by itself when a session has ended, the history has changed, or a receipt's roll has.
 * @param {Api.ScreenModel} glance @param {number} connections How often the page has connected.
 */
export async function follow(glance, connections) {
  status.glance = glance;
  const isLost = connection !== connections && (await vouch());
  connection = connections;
  // A roll's line often comes before its tap's answer, and is then no reason to fetch the whole log.
  await tapsAnswered();
  // Another tab may have checked, or accepted a change.
  const before = JSON.stringify(vouched);
  vouched = stored().result;
  const [now, { point = now }] = [pointOf(glance), stored()];
  if (isLost || now.ended > point.ended || now.breaks > point.breaks || touchesAReceipt(glance, point.position)) await check();
  else store({ point: now });
  if (status.isOpen || before !== JSON.stringify(vouched)) redraw();
}
