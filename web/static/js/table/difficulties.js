// The rulebook's DCs as buttons.

import { html } from "../core/html.js";
import { table } from "./state.js";

const MOST = 12;

/** Each number once, with its name if it has just one. A table of DCs by level is too long for buttons, so those are typed. */
function offered() {
  const named = Object.entries(table.glance.rules.dcs).filter(([name]) => !/\d$/.test(name));
  return [...new Set(named.map(([, dc]) => dc))].sort((low, high) => low - high).slice(0, MOST).map((dc) => {
    const names = named.filter(([, each]) => each === dc).map(([name]) => name);
    return { dc, name: names.length === 1 ? names[0] : "", title: names.join(", ").replaceAll("-", " ") };
  });
}

/** @param {(dc: string, name: string) => unknown} press @param {unknown} [chosen] */
export const dcButtons = (press, chosen) =>
  offered().map(({ dc, name, title }) => html`
    <button key=${dc} type="button" class="pick dc" aria-label="DC ${dc}" title=${title}
      aria-pressed=${chosen === undefined ? undefined : [name, String(dc)].includes(String(chosen).trim() || "none")} onClick=${() => press(String(dc), name)}>
      <b>${dc}</b>${name && html`<small>${title}</small>`}
    </button>`);

export const namedDcs = () => html`<datalist id="named-dcs">${Object.entries(table.glance.rules.dcs).map(([name, dc]) => html`<option value=${name}>${dc}</option>`)}</datalist>`;
