// Keeping a page in step with the campaign.

import { address } from "./api.js";
import { $ } from "./dom.js";
import { complain } from "./acting.js";

const RETRY = 3000;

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
    return (running ??= run());
  };
}

function show(text, lost) {
  $("#live").textContent = text;
  $("#live").classList.toggle("lost", lost);
}

/** Call `refresh` now, and after everything that is recorded, here or anywhere else. */
export function follow(refresh) {
  let stream, timer;
  let shut = false;
  const retry = () => {
    stream?.close();
    clearTimeout(timer);
    if (shut) return;
    show("Reconnecting", true);
    timer = setTimeout(connect, RETRY);
  };
  const update = coalesced(() =>
    refresh().catch((error) => {
      shut = [401, 403, 404].includes(error.status);
      if (shut) show("No access", true);
      if (shut || !error.code) complain(error);
      retry();
    }),
  );
  function connect() {
    stream?.close();
    // A browser allows six connections to a host, so a tab that nobody sees gives its own back.
    if (document.hidden || shut) return;
    stream = new EventSource(address("events"));
    stream.onopen = () => {
      show("Live", false);
      update();
    };
    stream.onmessage = update;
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
