// A roll's faces in words, and looking a roll up by its number.

import { counted } from "../core/text.js";
import { bonusTerms, mainTerms, throwTerms } from "./dice.js";
import { fill, h } from "./elements.js";
import { FATE, FROM_ZERO, TENS } from "./notation.js";
import { originsOf, stagesOf } from "./stages.js";

/** @type {Record<string, string>} */
export const STEPS = {
  "check.rolled": "rolled",
  "check.rerolled": "rerolled",
  "check.boosted": "boosted",
  "check.dealt": "dealt",
  "check.collected": "collected",
  "check.restored": "restored",
  "check.amended": "amended",
  "check.dc_hidden": "amended",
  "check.voided": "voided",
};
/** @type {Record<string, string>} */
const ORIGINS = { witnessed: "witnessed", rolled: "rolled by letitroll", typed: "typed in from real dice" };

/** @param {{sides?: number, face: number}} die */
function dieName({ sides, face }) {
  if (sides === FATE) return `dF ${["−", "0", "+"][face + 1] ?? "?"}`;
  if (sides === TENS) return `d00 ${face || "00"}`;
  if (sides && sides < 0) return `z${FROM_ZERO - sides} ${face}`;
  return `d${sides ?? "?"} ${face ?? "?"}`;
}

/**
 * The log stores only the faces. Throwing the terms again with them gives each its size.
 * @param {Format.Term[]} terms @param {number[]} faces
 */
function sized(terms, faces = []) {
  let place = 0;
  const thrown = throwTerms(terms, () => faces[place++]);
  return faces.map((face, at) => ({ sides: thrown[at]?.sides, face }));
}

/** @param {Format.Stage} stage */
export function facesIn({ call, heroic, roll }) {
  const dice = [...sized(mainTerms(call, heroic), roll.dice), ...sized(bonusTerms(call), roll.bonus)];
  return dice.map(dieName).join(", ") || "no dice";
}

/** @param {Format.Parsed} roll */
export function resultOf({ total, result, outcome }) {
  if (total == null) return String(result ?? outcome ?? "no total");
  return outcome ? `${total} (${result ?? outcome})` : String(total);
}

/** @param {Format.Log} log @param {Format.Event[]} events */
function titleOf(log, [first]) {
  const about = first.call ?? first.found ?? {};
  const who = first.character ?? about.who;
  const naming = who && log.events.findLast((event) => event && event.character === who && /^character\.(added|renamed)$/.test(event.type));
  const name = naming && (naming.name ?? `Erased character ${who}`);
  return `#${first.check} ${[name, about.skill ?? about.ability ?? about.what, about.task].filter(Boolean).join(", ")}`;
}

/** @param {string} what @param {string} faces @param {string} [remark] */
const step = (what, faces, remark) => h("li", h("span.label", what), h("p.thrown", faces), remark && h("p.soft", remark));

/** @param {Format.Event[]} events */
function imported(events) {
  const found = events.findLast((event) => event.found)?.found;
  if (!found) return [step("Imported", "Erased")];
  const faces = (found.dice ?? []).map((/** @type {number[]} */ [sides, face]) => dieName({ sides, face })).join(", ");
  return [step("Imported", faces || "Its source gave no faces", `Recorded as ${resultOf(found)}`)];
}

/** @param {Format.Event[]} events */
function played(events) {
  const { members } = events[0].call;
  if (members) return [step("A group", `See ${members.map((/** @type {number} */ id) => `#${id}`).join(", ")}`)];
  const steps = [...stagesOf(events)].filter(({ event }) => event.roll).map(({ event, after }) => {
    const origins = [...new Set(originsOf(event.roll))].map((origin) => ORIGINS[origin]).join(" and ");
    return step(STEPS[event.type], facesIn(after), [`Recorded as ${resultOf(event.roll)}`, origins].filter(Boolean).join(" · "));
  });
  return steps.length ? steps : [step("Called", "Not rolled")];
}

/** @param {Format.Log} log @param {number} id */
function describe(log, id) {
  const events = log.checks.get(id);
  if (!events) return h("p.soft", `This log shows no roll #${id}. It is secret, or came later.`);
  const voided = events.find((event) => event.type === "check.voided");
  try {
    const steps = events[0].call ? played(events) : imported(events);
    return [h("h3", titleOf(log, events)), h("ul.rows", steps, voided && step("Voided", String(voided.why)))];
  } catch {
    return h("p.soft", `The dice of roll #${id} can't be read.`);
  }
}

/** @param {Format.Log} log */
export function lookUp(log) {
  const shown = h("div.stack.tight", { "aria-live": "polite" });
  /** @param {Heard} event */
  const show = ({ currentTarget }) => {
    const [id] = /[0-9]+/.exec(currentTarget.value) ?? [];
    fill(shown, id && describe(log, Number(id)));
  };
  const input = h("input", { inputmode: "numeric", autocomplete: "off", placeholder: `This log has ${counted(log.checks.size, "roll")}`, oninput: show });
  return h("div.stack.tight.look-up", h("label.field", h("span", "See a roll's faces by its number"), input), shown);
}
