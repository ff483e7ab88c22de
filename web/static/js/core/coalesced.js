// Keeping up with calls that come faster than their work.

/** Run one at a time. Calls that arrive meanwhile are answered by a single further run. @param {() => unknown} work */
export function coalesced(work) {
  /** @type {Promise<void> | null} */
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
