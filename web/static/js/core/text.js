// Small pieces of wording.

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Making one takes far longer than using it. @type {Intl.DateTimeFormat | undefined} */
let calendar;

/** @param {string | number | null | undefined} time */
export function when(time) {
  if (!time) return "";
  calendar ??= new Intl.DateTimeFormat([], { dateStyle: "medium", timeStyle: "short" });
  return calendar.format(new Date(time));
}

/** The parts that are there, in one line. @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");
