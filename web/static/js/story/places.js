// The addresses of the story's pages, in the view that is shown.

import { inView, pages } from "../core/page.js";

/** @param {number} chapter @param {string} [anchor] */
export const chapterPage = (chapter, anchor) => inView(`${pages}/sessions/${chapter}`) + (anchor ? `#${anchor}` : "");

/** @param {{roll?: number | null, position?: number}} told */
export const anchorOf = ({ roll, position }) => (roll ? `roll-${roll}` : `event-${position}`);

/** For a page that doesn't know the roll's chapter. The session's page finds it. @param {number} roll */
export const rollInStory = (roll) => `${inView(`${pages}/story`)}#${anchorOf({ roll })}`;

/** @param {Api.Member | Api.Card} member */
export const memberPage = ({ id }) => inView(`${pages}/characters/${id}`);

/** @param {number | "all"} session */
export const previouslyOn = (session) => inView(`${pages}/replay?previously=${session}`, "players");

/** A chapter's name without its number, if it has a title of its own. @param {Api.ChapterEntry | Api.ChapterStory} chapter */
export const ownTitle = ({ title, name }) => (title && name.endsWith(`: ${title}`) ? title : null);
