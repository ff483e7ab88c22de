// The server makes the composer's fields to fit the rules, so the table is loaded again when those change.

import { html } from "../core/html.js";
import { toast } from "../parts/toasts.js";

const LOOK_AGAIN = 500;

/** Gives a function to call with the rules as they are now. The page waits for as long as it `isBusy`. @param {() => boolean} isBusy */
export function shapeKeeper(isBusy) {
  let [shapedBy, isOutdated] = ["", false];
  const reload = () => location.reload();
  const reloadWhenFree = () => void (isBusy() ? setTimeout(reloadWhenFree, LOOK_AGAIN) : reload());
  return (/** @type {Api.RulesDocument} */ { pairs, ...rules }) => {
    shapedBy ||= JSON.stringify(rules);
    if (isOutdated || shapedBy === JSON.stringify(rules)) return;
    isOutdated = true;
    const notice = () => html`The rules have changed. This page follows once you have finished.<button class="small" onClick=${reload}>Reload now</button>`;
    if (isBusy()) toast(notice, { tone: "warm" });
    reloadWhenFree();
  };
}
