// Small pieces of wording.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string | number | null | undefined} time */
export const when = (time) => (time ? new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }) : "");

/** The parts that are there, in one line. @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
