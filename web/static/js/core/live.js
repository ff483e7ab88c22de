// Keeping a page in step with the campaign.

import { address, read } from "./api.js";
import { $, h, toast } from "./dom.js";
import { complain } from "./actions.js";

const RETRY = 3000;
/** The server's heartbeat comes every 15 seconds. A connection can die with no error, as when a phone changes network. */
const SILENCE = 35_000;

/** Run one at a time. Calls that arrive meanwhile are answered by a single further run. */
export function coalesced(work) {
  let running = null;
  let again = false;
  const run = async () => {
    try {
      do {
        again = false;
        await work();
      } while (again);
    } finally {
      running = null;
    }
  };
  return () => {
    again = true;
    running ??= run();
    return running;
  };
}

function show(text, lost) {
  $("#live").textContent = text;
  $("#live").classList.toggle("lost", lost);
}

let brought = null;
let reached = 0;

/** The glance that the stream brought, if it carries on from the one kept, or else a fresh one. */
export async function nextGlance(query = {}) {
  const fits = brought?.state.position >= reached && (!query.kept || query.kept === parseInt(brought.kept, 10));
  const ready = fits && brought;
  brought = null;
  const glance = ready || (await read("glance", query));
  reached = glance.state.position;
  return glance;
}

/** Call `refresh` now, and after everything that is recorded, here or anywhere else. */
export function follow(refresh, wanted = {}) {
  let stream, timer;
  let shut = false;
  const retry = () => {
    stream?.close();
    clearTimeout(timer);
    if (shut) return;
    show("Reconnecting", true);
    timer = setTimeout(connect, RETRY);
  };
  const heard = () => {
    clearTimeout(timer);
    timer = setTimeout(retry, SILENCE);
  };
  const update = coalesced(() =>
    refresh().catch((error) => {
      shut = [401, 403, 404].includes(error.status);
      if (shut) show("No access", true);
      if (shut || !error.code) complain(error);
      if (shut) document.dispatchEvent(new Event("shut"));
      retry();
    }),
  );
  function connect() {
    stream?.close();
    clearTimeout(timer);
    if (document.hidden && !shut) show("Reconnecting", true);
    // A browser allows six connections to a host, so a tab that nobody sees gives its own back.
    if (document.hidden || shut) return;
    stream = new EventSource(address("events", wanted));
    heard();
    for (const type of ["open", "heartbeat", "message"]) stream.addEventListener(type, heard);
    stream.onopen = () => {
      show("Live", false);
      brought = null;
      update();
    };
    stream.addEventListener("glance", ({ data }) => {
      const glance = JSON.parse(data);
      if (glance.state.position <= reached) return;
      brought = glance;
      update();
    });
    stream.addEventListener("replaced", () => location.reload());
    stream.onmessage = ({ lastEventId }) => Number(lastEventId) > (brought?.state.position ?? reached) && update();
    stream.onerror = () => {
      retry();
      update();
    };
  }
  document.addEventListener("visibilitychange", connect);
  document.addEventListener("recorded", update);
  update();
  connect();
  return update;
}

const LOOK_AGAIN = 500;
let shapedBy;
let isOutdated = false;

/** For a page whose fields the server made to fit the rules: load it again once those have changed, and it `isBusy` no more. */
export function keepShape({ pairs, ...rules }, isBusy) {
  shapedBy ??= JSON.stringify(rules);
  if (isOutdated || shapedBy === JSON.stringify(rules)) return;
  isOutdated = true;
  const reload = () => location.reload();
  if (isBusy()) toast(["The rules have changed. This page follows once you have finished.", h("button.small", { onclick: reload }, "Reload now")], "warm");
  const reloadWhenFree = () => (isBusy() ? setTimeout(reloadWhenFree, LOOK_AGAIN) : reload());
  reloadWhenFree();
}
