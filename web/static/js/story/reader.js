// As much of a chapter as the reader has asked for: its first pages of scenes, and the folds that are open.

import { read } from "../core/api.js";
import { html, redraw } from "../core/html.js";
import { complain } from "../parts/actions.js";
import { throws } from "./lines.js";

/** @typedef {{after: number, upto: number}} Opened */
/** @typedef {ReturnType<typeof newReader>} Reader */

/** @param {number} number The chapter's, or 0 until the address's anchor has been looked up. */
export const newReader = (number) => ({
  number,
  pages: 1,
  /** By their positions, since a fold grows during play, and splits where a roll is starred. @type {Opened[]} */
  opened: [],
  /** The anchor that is to come into view. */
  sought: "",
});

/** The folds whose lines have been asked for. @type {WeakSet<Api.Fold>} */
const asked = new WeakSet();

/** @param {Api.Fold} fold */
const overlapping = (fold) => (/** @type {Opened} */ each) => each.after < fold.upto && fold.after < each.upto;

/** @param {Api.ChapterStory} chapter */
const foldsOf = (chapter) => chapter.scenes.flatMap(({ items }) => items.flatMap((each) => (each.type === "fight" ? [each.blows] : each.type === "fold" ? [each] : [])));

/** Whether a roll or words with this anchor are among them. @param {(Api.Scene["items"][number])[]} items @param {string} anchor @returns {boolean} */
const holds = (items, anchor) =>
  items.some((each) => {
    if (each.type === "words") return anchor === `event-${each.position}`;
    if (each.type === "roll") return anchor === `roll-${each.id}` || holds([...each.notes, ...each.members], anchor);
    return holds((each.type === "fight" ? each.blows : each).lines ?? [], anchor);
  });

/** @param {Api.Fold} fold */
async function fill(fold) {
  const lines = [];
  /** @type {number | null | undefined} */
  let after = fold.after;
  while (after != null) {
    /** @type {Api.Fold} */
    const part = await read("fold", { after, upto: fold.upto });
    lines.push(...(part.lines ?? []));
    after = part.next;
  }
  fold.lines = lines;
}

/** The position at which what is sought is told, or 0. A link to what has since gone still opens its session. @param {Reader} reader */
async function locate(reader) {
  const [kind, number] = reader.sought.split("-");
  if (!kind) return 0;
  const found = await read("chapter-of", { [kind]: number }).catch((error) => (reader.number && error.status < 500 ? null : Promise.reject(error)));
  reader.number = found?.number ?? reader.number;
  return found?.position ?? 0;
}

/** @param {Reader} reader */
export async function readChapter(reader) {
  const reach = await locate(reader);
  const chapter = await read("chapters/{number}", { number: reader.number });
  for (let page = 2; chapter.next != null && (page <= reader.pages || chapter.next < reach); page++) {
    const { scenes, next } = await read("chapters/{number}", { number: reader.number, after: chapter.next });
    if (scenes[0]?.continued) chapter.scenes.at(-1)?.items.push(...(scenes.shift()?.items ?? []));
    chapter.scenes.push(...scenes);
    [chapter.next, reader.pages] = [next, Math.max(reader.pages, page)];
  }
  const isFolded = reach > 0 && !holds(chapter.scenes.flatMap(({ items }) => items), reader.sought);
  const filled = foldsOf(chapter).map((fold) => {
    const isSought = isFolded && fold.after < reach && reach <= fold.upto;
    if (isSought && !reader.opened.some(overlapping(fold))) reader.opened.push({ after: fold.after, upto: fold.upto });
    return reader.opened.some(overlapping(fold)) && fill(fold);
  });
  await Promise.all(filled);
  return chapter;
}

/** @param {Reader} reader @param {Api.Fold} fold @param {import("./lines.js").Extras} extras */
export function foldView(reader, fold, extras) {
  const opened = reader.opened.some(overlapping(fold));
  const close = () => (reader.opened = reader.opened.filter((each) => !overlapping(fold)(each)));
  const toggle = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (opened) close();
    else reader.opened.push({ after: fold.after, upto: fold.upto });
  };
  // Here and not at the tap, since an update that was on its way by then brings the fold without its lines.
  if (opened && !fold.lines && !asked.has(fold)) {
    asked.add(fold);
    const giveUp = (/** @type {unknown} */ error) => {
      asked.delete(fold);
      close();
      complain(error);
    };
    fill(fold).catch(giveUp).finally(redraw);
  }
  return html`
    <details key="fold ${fold.after}" class="fold" open=${opened}>
      <summary onClick=${toggle}>${fold.label}</summary>
      ${opened && (fold.lines ? throws(fold.lines, extras) : html`<p class="dateline" role="status">Loading…</p>`)}
    </details>`;
}
