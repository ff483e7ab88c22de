// Keeping a page in step with the campaign, and saying in its header whether it is, beside the record's badge.

import { Refusal, address, read } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { html, mount, redraw } from "../core/html.js";
import { settleWrites } from "../core/writes.js";
import { complain } from "./actions.js";
import { matchTabs } from "./views.js";

const RETRY = 3000;
const AFTER_THE_STREAM = 150;
/** How long a page's first reads wait for its stream to open. */
const FOR_THE_STREAM = 400;
/** How long the answer to a roll waits for the glance that shows it. */
const WITH_THE_STREAM = 40;
/** The server's heartbeat comes every 15 seconds. A connection can die with no error, as when a phone changes network. */
const SILENCE = 35_000;

/** @typedef {(query?: {kept?: number | null, view?: string}) => Promise<Api.ScreenModel>} NextGlance */

/** @param {"Live" | "Reconnecting" | "No access"} status */
const show = (status) => mount("live", () => html`<span class=${status === "Live" ? undefined : "lost"}>${status}</span>`);

/** The position that the page last drew. */
let drawnUpTo = 0;

/** Wait a moment for the stream to bring a position. Drawing a write's answer just before would hold up that glance. @param {number} position */
export const onceDrawn = (position) =>
  new Promise((resolve) => {
    if (drawnUpTo >= position) return resolve(null);
    document.addEventListener("drawn", () => setTimeout(resolve), { once: true });
    setTimeout(resolve, WITH_THE_STREAM);
  });

/**
 * Call `refresh` and redraw: now, and after everything that is recorded, here or anywhere else.
 * @param {(nextGlance: NextGlance) => Promise<unknown>} refresh @param {Api.Reads["glance"]["given"] & {glance?: true}} wanted The stream's query.
 */
export function follow(refresh, wanted = {}) {
  /** @type {EventSource | undefined} */
  let stream;
  /** @type {Api.ScreenModel | null} */
  let brought = null;
  /** The one that the page has just drawn, if it draws any. @type {Api.ScreenModel | undefined} */
  let drawn;
  let [timer, reached, shut, connections] = [0, 0, false, 0];

  /** The glance that the stream brought, if it carries on from the one kept, or else a fresh one. @type {NextGlance} */
  const nextGlance = async (query = {}) => {
    const ready = brought;
    brought = null;
    const fits = ready && ready.state.position >= reached && (!query.kept || query.kept === parseInt(ready.kept ?? "", 10));
    const glance = fits ? ready : await read("glance", query);
    [drawn, reached] = [glance, glance.state.position];
    return glance;
  };
  const retry = () => {
    stream?.close();
    clearTimeout(timer);
    if (shut) return;
    show("Reconnecting");
    timer = setTimeout(connect, RETRY);
  };
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE);
  };
  const update = coalesced(async () => {
    try {
      await settleWrites();
      await refresh(nextGlance);
      drawnUpTo = reached;
      document.dispatchEvent(new Event("drawn"));
      // The page doesn't wait for the badge, and works without it.
      import("../record/badge.js").then(({ updateBadge }) => updateBadge(drawn, connections), () => {});
    } catch (error) {
      shut = error instanceof Refusal && [401, 403, 404].includes(error.status ?? 0);
      if (shut) show("No access");
      if (shut || !(error instanceof Refusal)) complain(error);
      if (shut) document.dispatchEvent(new Event("shut"));
      retry();
    }
    redraw();
  });
  const readAfresh = () => {
    brought = null;
    update();
  };
  function connect() {
    stream?.close();
    clearTimeout(timer);
    if (document.hidden && !shut) show("Reconnecting");
    // A browser allows six connections to a host, so a tab that nobody sees gives its own back.
    if (document.hidden || shut) return;
    stream = new EventSource(address("events", wanted));
    heard();
    for (const type of ["open", "heartbeat", "message"]) stream.addEventListener(type, heard);
    stream.onopen = () => {
      connections++;
      show("Live");
      readAfresh();
    };
    stream.addEventListener("glance", ({ data }) => {
      /** @type {Api.ScreenModel} */
      const glance = JSON.parse(data);
      if (glance.state.position <= reached) return;
      brought = glance;
      update();
    });
    stream.addEventListener("watch", readAfresh);
    stream.addEventListener("replaced", () => location.reload());
    stream.onmessage = ({ lastEventId }) => Number(lastEventId) > (brought?.state.position ?? reached) && update();
    stream.onerror = () => {
      retry();
      update();
    };
  }
  document.addEventListener("visibilitychange", connect);
  // An open stream is about to bring the same glance, and asking for it too would hold up every screen at the table.
  document.addEventListener("recorded", () => (wanted.glance && stream?.readyState === EventSource.OPEN ? setTimeout(update, AFTER_THE_STREAM) : update()));
  matchTabs();
  // What is read before the stream opens must be read again. Only a live screen is in such a hurry, and a glance costs little.
  if (wanted.glance || document.hidden) update();
  else setTimeout(() => connections || update(), FOR_THE_STREAM);
  connect();
  return update;
}
