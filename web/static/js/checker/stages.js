// One roll's terms and dice, as each of its events leaves them.

/** @param {Format.Call} call */
export const afterAReroll = (call) => (call.scheme?.counts_rerolls ? { ...call, rerolls: (call.rerolls ?? 0) + 1 } : call);

/** @param {Format.Stage} stage @param {Format.Event} event @returns {Partial<Format.Stage>} */
function moved(stage, event) {
  const { call, boosts, counts } = stage;
  switch (event.type) {
    case "check.called":
      return { call: event.call };
    case "check.amended":
      return { call: event.call, roll: event.roll };
    case "check.rolled":
      return { heroic: event.heroic };
    case "check.rerolled":
      return { call: event.lost ? call : afterAReroll(call), counts: [...counts, call.rerolls] };
    case "check.boosted":
      return { call: { ...call, mods: [...call.mods, ...event.mods] }, boosts: [...boosts, event] };
    case "check.restored":
      if (event.undone === "reroll") return { call: { ...call, rerolls: counts[counts.length - 1] }, counts: counts.slice(0, -1) };
      if (event.undone !== "boost") return {};
      return { call: { ...call, mods: call.mods.slice(0, -boosts[boosts.length - 1].mods.length) }, boosts: boosts.slice(0, -1) };
    case "check.dc_hidden":
      return { call: { ...call, dc: event.dc, dc_name: event.dc_name, hide_dc: true } };
    case "check.revealed":
      return { call: { ...call, hide_dc: undefined } };
    default:
      return {};
  }
}

/**
 * Each event, with the `call`, `heroic` and `roll` from before it and after it.
 * @param {Format.Event[]} events @returns {Generator<Format.Move>}
 */
export function* stagesOf(events) {
  let before = /** @type {Format.Stage} */ (/** @type {Partial<Format.Stage>} */ ({ heroic: false, boosts: [], counts: [] }));
  for (const event of events) {
    const after = { ...before, roll: event.roll ?? before.roll, ...moved(before, event) };
    yield { event, before, after };
    before = after;
  }
}

/** A hidden DC and a veiled sheet each follow in an event of the GM's. @param {Format.Event} event */
export const endOfTerms = ({ position, call }) => position + Number(Boolean(call.hide_dc)) + Number(Boolean(call.veiled));

/** The position that witnessed dice rest on. @param {Format.Event[]} events */
export function endOfCall(events) {
  const [called] = events;
  const visible = (events.findLast((event) => event.command === called.command) ?? called).position;
  return Math.max(visible, endOfTerms(called) + Number(Boolean(called.seals?.length)));
}

/** Where each face came from, main dice first. @param {Format.Parsed} roll @returns {string[]} */
export const originsOf = ({ dice = [], bonus = [], origin, origins }) => origins ?? [...dice, ...bonus].map(() => origin);
