// The GM's star, on a roll or on words.

import { html, icon, local } from "../core/html.js";
import { attempt, newTask } from "../core/tasks.js";
import { complain, run } from "./actions.js";

/** @param {{id: number} | {event: number}} target @param {boolean} isStarred @param {string} name What a screen reader calls the target. @param {string} [label] */
export const starButton = (target, isStarred, name, label) =>
  local(JSON.stringify(target), newTask(), (task) => {
    const press = () => attempt(task, () => run("star", { ...target, off: isStarred }).catch(complain));
    return html`
      <button type="button" class=${label ? "star" : "star small quiet"} aria-label="Star ${name}" title=${isStarred ? "Take the star off" : "Star this as a moment of the story"}
        aria-pressed=${isStarred} aria-busy=${task.busy || undefined} onClick=${press}>${icon("star")}${label}</button>`;
  });
