// A sheet to roll from: each line with its final bonus. css/bonuses.css lays it out.

import { read } from "../core/api.js";
import { classes, html, local, still } from "../core/html.js";
import { sentence } from "../core/text.js";

/**
 * @typedef {object} Uses
 * @property {(line: Api.SheetLine) => unknown} [press] Without it, the sheet is only to be read.
 * @property {(line: Api.SheetLine) => boolean} [isPicked]
 * @property {string | null} [armour] The rulebook's word for the number to hit someone.
 * @property {Record<string, View>} [above] What goes under a part's heading, by the part's name in the sheet.
 * @property {View} [afterAttacks] With it, the attacks come first, and this follows them.
 */

/** The sheets that a page shows. They are read again only when what they rest on has changed. */
export function keptSheets() {
  /** @type {Record<string, Api.SheetDocument>} */
  let sheets = {};
  let restsOn = "";
  /** @param {Api.ScreenModel} glance @param {string[]} names */
  const basisOf = ({ state, rules }, names) => JSON.stringify([rules, names.map((name) => ({ ...state.characters[name], points: 0, purse: "" }))]);
  return {
    /** @param {string} name @returns {Api.SheetDocument | undefined} */
    of: (name) => (Object.hasOwn(sheets, name) ? sheets[name] : undefined),
    /** @param {Api.ScreenModel} glance @param {string[]} names */
    areStale: (glance, names) => basisOf(glance, names) !== restsOn,
    /** `known` was read together with the glance. @param {Api.ScreenModel} glance @param {string[]} names @param {Api.Sheets} [known] */
    async refresh(glance, names, known) {
      const basis = basisOf(glance, names);
      if (basis === restsOn) return;
      // At the glance's own position, since a name may have changed since.
      sheets = names.length ? (known ?? (await read("sheets", { who: names.join(","), at: String(glance.state.position) }))).sheets : {};
      restsOn = basis;
    },
  };
}

/** @param {Api.SheetDocument} sheet */
export const linesOf = (sheet) => [...sheet.attacks, ...sheet.skills, ...sheet.abilities, ...sheet.saves, ...sheet.damage, ...(sheet.initiative ? [sheet.initiative] : [])];

/** Like "dexterity save". @param {{kind: string, label: string}} line */
export const nameOf = ({ kind, label }) => (kind === "check" || kind === "initiative" ? label : `${label} ${kind}`);

/** @param {string} text */
const withMinus = (text) => text.replace(/-(?=\d)/g, "−");

/** @param {Api.SheetLine} line */
const bonus = ({ shown, extra, edge, fault }) => html`
  <span class="bonus">
    ${Boolean(edge) && html`<i class=${edge && edge > 0 ? "up" : "down"}>${edge && edge > 0 ? "▲" : "▼"}</i>`}
    <b>${fault ? "?" : withMinus(shown ?? "")}</b>${extra && html`<i>${withMinus(extra)}</i>`}
  </span>`;

/** @param {Api.SheetLine} line @param {Uses} uses @param {View} content */
function pressable(line, { press, isPicked }, content) {
  const [style, key] = [classes("entry", line.trained && "trained", `is-${line.kind}`), `${line.kind} ${line.what}`];
  const about = line.fault ?? [line.formula, ...(line.effects ?? [])].join(", ");
  if (!press) return html`<div key=${key} class=${style} data-line=${key} title=${about}>${content}</div>`;
  const label = `${sentence(nameOf(line))} ${line.shown}`;
  return html`
    <button key=${key} type="button" class=${style} data-line=${key} title=${about} aria-label=${label} aria-pressed=${isPicked?.(line)} onClick=${() => press(line)}>${content}</button>`;
}

/** @param {Api.SheetLine} line @param {Uses} uses */
function tile(line, uses) {
  const score = line.kind === "check" && typeof line.rating === "number" && line.is_score && html`<small>${line.rating}</small>`;
  return pressable(line, uses, [html`<span class="what">${line.what}</span>`, bonus(line), score]);
}

/** @param {Api.SheetLine} line @param {Uses} uses */
const row = (line, uses) =>
  pressable(line, uses, [html`<span class="what">${sentence(line.label)}${line.kind === "damage" && line.words && html`<small>${line.words}</small>`}</span>`, bonus(line)]);

/** @param {Api.SheetLine} line @param {Uses} uses */
function attack(line, uses) {
  const dealt = line.deals;
  return html`<div key=${line.what} class="weapon">${row(line, uses)}${dealt && pressable(dealt, uses, [bonus(dealt), html`<small>${dealt.words ?? "damage"}</small>`])}</div>`;
}

/**
 * A part's lines are drawn again only when they change, since they are most of a page's buttons.
 * @param {Api.SheetLine[]} lines @param {Uses} uses @param {(line: Api.SheetLine, uses: Uses) => View} view
 */
const listed = (lines, uses, view) =>
  local("lines", { uses }, (latest) => {
    latest.uses = uses;
    const press = uses.press && ((/** @type {Api.SheetLine} */ line) => latest.uses.press?.(line));
    const picked = lines.map((line) => [uses.isPicked?.(line), line.deals && uses.isPicked?.(line.deals)]);
    return still([JSON.stringify([lines, picked]), !press], () => lines.map((line) => view(line, { ...uses, press })));
  });

/** @param {Api.SheetDocument} sheet @param {Uses} uses */
export function sheetView(sheet, uses = {}) {
  /** @param {string} name @param {string} heading @param {string} layout @param {Api.SheetLine[]} lines @param {typeof row} view */
  const part = (name, heading, layout, lines, view) =>
    lines.length > 0 && html`<section key=${name} data-part=${name}><h2>${heading}</h2>${uses.above?.[name]}<div class=${layout}>${listed(lines, uses, view)}</div></section>`;
  /** @param {string | null | undefined} label @param {number | null} value */
  const fact = (label, value) => label && value != null && html`<div class="entry"><span class="what">${sentence(label)}</span><span class="bonus"><b>${value}</b></span></div>`;
  const named = sheet.numbers.map(({ name, value }) => fact(name.replaceAll("_", " "), value));
  const facts = [sheet.initiative && row(sheet.initiative, uses), fact(uses.armour, sheet.ac), fact("level", sheet.level), ...named].filter(Boolean);
  /** @type {typeof row} */
  const weapon = (line, given) => (sheet.attacks.includes(line) ? attack : row)(line, given);
  const attacks = part("attacks", sheet.attacks.length ? "Attacks" : "Damage", "weapons", [...sheet.attacks, ...sheet.damage], weapon);
  return html`
    <div class="bonuses">
      ${uses.afterAttacks && [attacks, uses.afterAttacks]}
      ${facts.length > 0 && html`<div class="numbers">${facts}</div>`}
      ${part("abilities", "Abilities", "tiles", sheet.abilities, tile)}
      ${part("saves", "Saves", "tiles", sheet.saves, tile)}
      ${!uses.afterAttacks && attacks}
      ${part("skills", "Skills", "columns", sheet.skills, row)}
    </div>`;
}
