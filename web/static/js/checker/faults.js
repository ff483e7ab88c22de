// The three ways in which a check stops.

/** Something that was handed in can't be checked at all. The message says what to do. */
export class Unusable extends Error {}

/** The log was written by a later release, so it may be honest in ways that this code doesn't know. */
export class FromLaterRelease extends Error {}

/** The log doesn't hold, at the event with this position. */
export class Fault extends Error {
  /** @param {number} position @param {string} message */
  constructor(position, message) {
    super(message);
    this.position = position;
  }
}

/** @param {unknown} holds @param {number} position @param {string} message @returns {asserts holds} */
export function ensure(holds, position, message) {
  if (!holds) throw new Fault(position, message);
}

/** A forger can put anything in any field. Whatever that trips is a fault of the event. @param {unknown} error @param {number} position */
export function faultIn(error, position) {
  return error instanceof Fault ? error : new Fault(position, "it can't be read as an event");
}
