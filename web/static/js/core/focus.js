// Keeping the keyboard's place when the element that had it is drawn away.

/** @param {Element | null | undefined} element @returns {element is HTMLElement} */
const isShown = (element) => element instanceof HTMLElement && element.getClientRects().length > 0;

/**
 * Note where the focus is. Gives a function that puts it back if it is lost: on the same element, on what now has the same
 * `data-place`, or on whatever held it. Never on another button, where a second Enter could spend a point.
 */
export function markFocus() {
  const focused = document.activeElement;
  const place = focused?.closest("[data-place]")?.getAttribute("data-place");
  /** @type {Element[]} */
  const holders = [];
  for (let node = focused?.parentElement; node && node !== document.body && !node.matches("main"); node = node.parentElement) holders.push(node);
  const putBack = () => {
    if (focused === document.body || (document.activeElement !== document.body && isShown(document.activeElement))) return;
    const heir = [focused, ...(place ? document.querySelectorAll(`[data-place="${place}"]`) : []), ...holders].find(isShown);
    if (heir && heir !== focused) heir.tabIndex = -1;
    heir?.focus({ preventScroll: true });
  };
  // Whether an element is hidden is known only once the page is laid out, which need not be done for each draw of a frame.
  return () => (document.activeElement === document.body ? putBack() : requestAnimationFrame(putBack));
}
