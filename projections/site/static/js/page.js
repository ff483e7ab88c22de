// What a published page does better with a script. A browser loads no module from a disk, so this is a plain one.

(() => {
  const assets = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  /** Opens the folds around what the address points at. */
  function reveal() {
    const target = document.getElementById(location.hash.slice(1));
    if (!target) {
      // A call moves on to the session in which it is rolled. The search page knows where each roll is.
      if (/^#roll-\d+$/.test(location.hash)) location.replace(new URL(`../search.html${location.hash}`, assets));
      return;
    }
    for (let fold = target.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null) fold.open = true;
    target.scrollIntoView();
  }

  /** @type {HTMLDetailsElement[]} */
  let openedToPrint = [];

  addEventListener("beforeprint", () => {
    openedToPrint = [...document.querySelectorAll("details")].filter((fold) => !(fold.open || fold.matches(".audit")));
    for (const fold of openedToPrint) fold.open = true;
  });
  addEventListener("afterprint", () => {
    for (const fold of openedToPrint) fold.open = false;
  });
  addEventListener("hashchange", reveal);
  // A second click on the same link changes no address, and its fold may have been closed since.
  addEventListener("click", ({ target }) => target instanceof Element && target.closest("a")?.href === location.href && reveal());

  const local = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });
  for (const time of document.querySelectorAll("time")) if (time.dateTime) time.textContent = local.format(new Date(time.dateTime));
  reveal();
})();
