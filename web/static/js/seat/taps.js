// A tap that takes two requests. The first fixes the terms: it makes a call, or adds to one. The second sends the player's word.
// The tap is stored until both are done, so that a dropped connection or a reload neither loses the roll nor makes it twice.

import { isAnswered, post, read } from "../core/api.js";
import { redraw } from "../core/html.js";
import { campaign } from "../core/page.js";
import { randomHex } from "../core/writes.js";
import { onceDrawn } from "../parts/live.js";
import { earlierTap, witness } from "./witness.js";

/** A request that the log still lacks after this long is not on its way. */
const IN_FLIGHT = 60_000;
const RETRY = 2000;

/**
 * @typedef {object} Tap
 * @property {string} key The id of the first request.
 * @property {number} time
 * @property {"call" | "adjust"} command
 * @property {any} body
 * @property {boolean} heroic
 * @property {string} [call] The call's own fingerprint, under which the word is kept.
 * @property {{id: number, position: number}} [fixed] From the first answer.
 */

/** The keys of the taps that this tab is at work on. @type {Set<string>} */
const underWay = new Set();

const storageKey = () => `letitroll:${campaign}:taps:${new URLSearchParams(location.search).get("seat") ?? ""}`;

/** @returns {Tap[]} */
const stored = () => JSON.parse(localStorage.getItem(storageKey()) ?? "[]");

/** @param {Tap} tap @param {Tap[]} inItsPlace */
function replace({ key }, ...inItsPlace) {
  const taps = [...stored().filter((each) => each.key !== key), ...inItsPlace];
  if (taps.length) localStorage.setItem(storageKey(), JSON.stringify(taps));
  else localStorage.removeItem(storageKey());
}

/** The unfinished tap on a call. @param {number} id */
export const tapOn = (id) => stored().find((tap) => (tap.fixed?.id ?? tap.body.id) === id);

/** Whether this tab is making a call of its own, which is about to be rolled. */
export const isCalling = () => stored().some((tap) => tap.command === "call" && underWay.has(tap.key));

/** @param {Tap} tap */
const hasArrived = async (tap) => (await read("recorded", { request_id: tap.key })).recorded;

/** The first request. Gives the fingerprint of the terms that it fixed. @param {Tap} tap */
async function fix(tap) {
  const ask = () => post(tap.command, tap.body, { key: tap.key });
  try {
    // If only the answer was lost, the server gives it again.
    const answer = await ask().catch(async (error) => (!isAnswered(error) && (await hasArrived(tap).catch(() => false)) ? ask() : Promise.reject(error)));
    Object.assign(tap, { fixed: { id: answer.id, position: answer.position }, call: tap.call ?? answer.fingerprint, body: {} });
    replace(tap, tap);
    return answer.fingerprint ?? undefined;
  } catch (error) {
    if (isAnswered(error)) replace(tap);
    throw error;
  }
}

/** The second request. `agreed` is the fingerprint for the receipt. @param {Tap} tap @param {string} [agreed] */
async function roll(tap, agreed) {
  const [id, call] = [tap.fixed?.id ?? 0, tap.call ?? ""];
  const earlier = earlierTap("roll", id, call);
  // A receipt for a point that can't be spent could never be confirmed.
  const heroic = earlier ? Boolean(earlier.heroic) : tap.heroic && (await read("offer/{id}", { id })).offer.moves.includes("heroic");
  const answer = await witness("roll", id, call, { heroic }, agreed);
  await onceDrawn(answer.position);
  replace(tap);
  return answer;
}

/** @template Answer @param {Tap} tap @param {() => Promise<Answer>} work */
async function working(tap, work) {
  underWay.add(tap.key);
  try {
    return await work();
  } catch (error) {
    // The stream may have outlasted the break, and then nothing else would start an update.
    if (!isAnswered(error)) setTimeout(() => document.dispatchEvent(new Event("recorded")), RETRY);
    throw error;
  } finally {
    underWay.delete(tap.key);
  }
}

/** Carry on from where the tap got to. @param {Tap} tap */
export const finish = (tap) => working(tap, async () => roll(tap, tap.fixed ? undefined : await fix(tap)));

/** The same tap again, while the first has had no answer, is a second try. @param {Omit<Tap, "key" | "time">} asked */
export function begin(asked) {
  const isSame = (/** @type {Tap} */ each) => each.command === asked.command && JSON.stringify(each.body) === JSON.stringify(asked.body);
  const tap = { ...asked, key: stored().find(isSame)?.key ?? randomHex(), time: Date.now() };
  replace(tap, tap);
  return finish(tap);
}

/** @param {Tap} tap @param {Api.ScreenModel} glance @returns {Promise<Api.RollAnswer | "done" | undefined>} */
async function recover(tap, glance) {
  if (!tap.fixed && (await hasArrived(tap))) await fix(tap);
  if (!tap.fixed && Date.now() - tap.time > IN_FLIGHT) replace(tap);
  if (!tap.fixed || glance.state.position < tap.fixed.position) return undefined;
  // The receipt then holds what the page shows now, since the GM may have amended the call meanwhile.
  if (glance.offers[tap.fixed.id]?.moves.includes("roll")) return roll(tap);
  replace(tap);
  return "done";
}

/**
 * Finish each roll that was cut off after its terms were fixed. One whose first request never arrived is left to the player.
 * @param {Api.ScreenModel} glance @param {(answer: Api.RollAnswer | null) => void} finished
 */
export async function recoverTaps(glance, finished) {
  for (const tap of stored().filter(({ key }) => !underWay.has(key))) {
    // A failure leaves the call on the page with its Roll button, and the next update tries again.
    const answer = await working(tap, () => recover(tap, glance)).catch(() => undefined);
    if (answer) finished(answer === "done" ? null : answer);
    redraw();
  }
}
