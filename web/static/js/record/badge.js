// The badge in every page's header, which says how the record stands and opens the details.

import { Refusal, read } from "../core/api.js";
import { coalesced } from "../core/coalesced.js";
import { html, mount } from "../core/html.js";
import { loadStyles } from "../core/styles.js";
import { complain } from "../parts/actions.js";
import { broken, lastFingerprint, positionOf, watch } from "../seat/witness.js";
import { openFindings } from "./findings.js";
import { follow, isPlayers, latestResult, status } from "./status.js";

/** Its words, its tone, and whether the record holds, if that is known. @returns {[string, string, boolean?]} */
function standing() {
  const [state, verdicts] = [latestResult()?.state, openFindings().map((each) => each.verdict)];
  if (state === "broken" || (isPlayers && broken().length)) return ["Record fails", "bad", false];
  if (verdicts.some((each) => each !== "changed")) return ["Roll fails", "bad", false];
  if (status.progress !== null) return ["Checking…", "plain"];
  if (verdicts.length) return ["Roll changed", "warm", true];
  if (state === "holds") return ["Record holds", "good", true];
  return state === "whole" ? ["Log is whole", "plain", true] : ["Check the record", "plain"];
}

const openDetails = () => import("./details.js").then(({ showDetails }) => showDetails(), complain);

function badge() {
  const [words, tone, holds] = standing();
  // While the details are open, they give the verdict.
  const verdict = holds === undefined || status.isOpen ? undefined : String(holds);
  return html`<button type="button" id="badge" class="small badge ${tone}" aria-haspopup="dialog" title="Check the record" data-holds=${verdict} onClick=${openDetails}>${words}</button>`;
}

/** For a page that draws no glance of its own. */
async function readGlance() {
  const asked = isPlayers ? lastFingerprint() : null;
  const glance = await read("glance", { kept: positionOf(asked) || null });
  if (isPlayers) watch(glance, asked);
  return glance;
}

/** @type {{glance?: Api.ScreenModel, connections: number}} */
let latest;
const update = coalesced(async () => {
  try {
    await follow(latest.glance ?? (await readGlance()), latest.connections);
  } catch (error) {
    // The page says that it has lost the server, and brings another update when it is back.
    if (!(error instanceof Refusal)) throw error;
  }
});

/** @param {Api.ScreenModel | undefined} glance @param {number} connections How often the page has connected. */
export function updateBadge(glance, connections) {
  latest = { glance, connections };
  update();
}

loadStyles("record").then(() => mount("record", badge));
