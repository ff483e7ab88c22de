// Which of a roll's amendments change what a player agreed to.

/**
 * A field that is null is the same as one that is left out.
 * @param {Format.Parsed | undefined} one @param {Format.Parsed | undefined} other @returns {boolean}
 */
export function isSame(one, other) {
  if (!(one instanceof Object && other instanceof Object)) return (one ?? null) === (other ?? null);
  return Object.keys({ ...one, ...other }).every((field) => isSame(one[field], other[field]));
}

/** A call as an amendment that changed nothing would tell it. @param {Format.Call} call @returns {Format.Call} */
export const asTold = (call) => (call.hide_dc ? { ...call, dc: null, dc_name: null } : call);

/** Making a result personal changes neither terms nor dice. A new hidden DC looks like no change, but has no `why`. @param {Format.Move} move */
const onlyMakesItPersonal = ({ event, before: { call, roll } }) =>
  !call.each && event.why && isSame(event.call, { ...asTold(call), each: true }) && isSame(event.roll, roll);

/**
 * Whether it does no more than give a player's own roll, after its dice, the first DC or task that anybody set.
 * @param {Format.Move} move @param {Format.Event[]} events
 */
function onlyCompletes({ event, before: { call, roll } }, events) {
  if (!(event.purpose === "completion" && call.own && roll && event.roll)) return false;
  const earlier = events.filter((each) => each.call && each.position < event.position).map((each) => each.call);
  // One that was undone counts too, or the GM could try one DC after another. A default of the rulebook is nobody's.
  const hadDc = earlier.some((each) => each.hide_dc || !isSame(each.dc, earlier[0].dc) || (each.dc != null && (each.targets?.length || each.threat)));
  const { dc, dc_name, hide_dc, task, task_key, each } = event.call;
  const terms = {
    ...asTold(call),
    ...(!hadDc && (dc != null || hide_dc) && { dc, dc_name, hide_dc }),
    ...(!earlier.some((one) => one.task) && task && { task, task_key, each: call.each || each }),
  };
  const isJudgedAnew = !hadDc && !isSame([dc, hide_dc], [call.dc, call.hide_dc]);
  const { outcome, result } = isJudgedAnew ? event.roll : roll;
  return isSame(event.call, terms) && isSame(event.roll, { ...roll, outcome, result });
}

/**
 * The commands of the amendments since a position that were undone, and of those undos, if all is as it was.
 * @param {Format.Move[]} stages @param {number} position
 */
export function cameAndWent(stages, position) {
  const commands = new Set();
  for (const undo of stages.filter(({ event }) => event.type === "check.amended" && event.undoes > position)) {
    const amendment = stages.find(({ event }) => event.type === "check.amended" && event.position === undo.event.undoes);
    if (!amendment || !isSame(amendment.after.roll, undo.before.roll)) continue;
    // A reveal may have come between them.
    const terms = (/** @type {Format.Stage} */ { call, roll }) => ({ call: { ...call, hide_dc: null }, roll });
    const { after } = stages.findLast(({ event }) => event.command === undo.event.command) ?? undo;
    if (isSame(terms(amendment.before), terms(after))) commands.add(amendment.event.command).add(undo.event.command);
  }
  return commands;
}

/** The amendments that change a roll's terms or its dice. @param {Format.Move[]} moves @param {Format.Event[]} events */
export const amendmentsIn = (moves, events) =>
  moves.filter((move, place) => {
    const [{ event, before }, next] = [move, moves[place + 1]?.event];
    const hidesAnother = next?.type === "check.dc_hidden" && before.call?.hide_dc && next.dc !== before.call.dc;
    if (event.type === "check.amended") return hidesAnother || !(onlyMakesItPersonal(move) || onlyCompletes(move, events));
    // A hidden DC belongs behind a call or an amendment. Anywhere else it is one itself.
    return event.type === "check.dc_hidden" && !moves[place - 1]?.event.call?.hide_dc;
  });
