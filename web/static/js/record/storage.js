// Whether this browser will keep a player's receipts from one week to the next.

import { redraw } from "../core/html.js";

let isPersisted = false;

/** @param {Promise<boolean> | undefined} answer A page on plain HTTP has no `navigator.storage`. */
const note = (answer) =>
  answer?.then((isGranted) => {
    isPersisted = isGranted;
    redraw();
  }, () => {});

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches || Reflect.get(navigator, "standalone") === true;

/** Storage belongs to an address, and a server on a LAN may get another. So on plain HTTP no app is safe. */
export const isLasting = () => isPersisted || (isInstalled() && isSecureContext);

note(navigator.storage?.persisted?.());
// Firefox asks the player, so this waits until they have a receipt to keep.
document.addEventListener("witnessed", () => isPersisted || note(navigator.storage?.persist?.()), { once: true });
