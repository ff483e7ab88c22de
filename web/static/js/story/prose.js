// A summary. The server has read its Markdown into a tree, so no text of the GM's is ever taken as markup.

import { html } from "../core/html.js";

/** @param {Api.Prose} piece @returns {View} */
function drawn({ kind, text, children = [], href, start }) {
  if (kind === "text") return text;
  if (kind === "break") return html`<br />`;
  if (kind === "code") return html`<code>${text}</code>`;
  if (kind === "link") return html`<a href=${href} rel="noopener noreferrer" target="_blank">${children.map(drawn)}</a>`;
  return html`<${kind} start=${start}>${children.map(drawn)}<//>`;
}

/** @param {Api.Summary} summary */
export const prose = (summary) => html`<div class="prose">${summary.prose.map(drawn)}</div>`;
