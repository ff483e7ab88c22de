// One pass over an export: its chain, its words and erasures, and then its witnessed dice. It stops at the first fault.

import { belongTogether, judgeErasure, REACH } from "./erasures.js";
import { isErased, isSecret, wholeEvent } from "./events.js";
import { ensure, Fault, faultIn, FromLaterRelease } from "./faults.js";
import { headerOf, linesOf, readLine } from "./file.js";
import { digest, fingerprintOf, firstLink, nextLink } from "./hashes.js";
import { judgeDice } from "./witnesses.js";

/** The milliseconds of work after which the page gets a turn. */
const SLICE = 12;
const BEGINNINGS = ["check.called", "roll.imported"];
const EDITED_WORDS = "its words don't match their hash: they were edited or damaged";

export class Log {
  /** @param {Format.Parsed} header */
  constructor(header) {
    this.hasSecrets = header.view === "gm";
    this.name = "";
    /** By position, like `events`, which has none where one is withheld. */
    this.links = [firstLink(header.campaign)];
    /** @type {(Format.Event | undefined)[]} */
    this.events = [undefined];
    /** The hash of each of the GM's events, which a reveal must match. */
    this.sealed = new Map();
    /** The positions that a reveal has opened. */
    this.opened = new Set();
    /** The positions whose words are gone, and whose erasure has not come yet. */
    this.missing = new Set();
    /** Each roll's events, by its id. @type {Map<number, Format.Event[]>} */
    this.checks = new Map();
    /** @type {Format.Event[]} */
    this.erasures = [];
    this.witnessed = 0;
    /** A later release's event has come. From one on, only the links can be checked. */
    this.isNewer = false;
    /** @type {Fault | null} */
    this.fault = null;
  }

  get length() {
    return this.links.length - 1;
  }

  /** @param {number} position */
  fingerprint(position) {
    return fingerprintOf(position, this.links[position]);
  }

  /** How many of the GM's events this log leaves out. The keys of a call that it shows hide nothing of the game, and don't count. */
  get secrets() {
    const keys = [...this.checks.values()].filter(([call]) => call.seals?.length).length;
    return this.hasSecrets ? 0 : Math.max(this.sealed.size - this.opened.size - keys, 0);
  }

  /** @param {string} text */
  follow(text) {
    const [line, position] = [readLine(text), this.length + 1];
    ensure(line, position, "its line is cut off or can't be read");
    ensure(line.position === position, position, `event ${line.position} stands in its place: one was dropped, inserted or moved`);
    const inner = line.withheld ?? digest(line.storedText);
    ensure(line.link === nextLink(this.links[position - 1], line.audience, inner), position, "it doesn't match its link: it was edited or damaged");
    this.links.push(line.link);
    this.events.push(undefined);
    if (line.audience) this.sealed.set(position, inner);
    if (line.withheld) {
      ensure(line.audience, position, "it is the table's, but is withheld");
      ensure(!this.hasSecrets, position, "it is withheld from what claims to be the GM's log");
    } else if (!this.isNewer) {
      try {
        this.take(line);
      } catch (error) {
        if (!(error instanceof FromLaterRelease)) throw faultIn(error, position);
        this.isNewer = true;
      }
    }
  }

  /** @param {NonNullable<ReturnType<typeof readLine>>} line */
  take({ position, audience, event: stored, words, wordsText }) {
    const event = wholeEvent(stored, words);
    const isInPlace = event.position === position && Number(isSecret(event)) === audience && event.salt !== "";
    ensure(isInPlace, position, "it names another position or audience than it has");
    ensure(belongTogether(stored, words, wordsText), position, EDITED_WORDS);
    if (isErased(event)) this.missing.add(position);
    if (event.type === "check.revealed") this.open(event);
    else if (event.type === "words.erased") this.erase(event);
    else if (event.type.startsWith("campaign.")) this.name = String(event.name);
    this.file(event);
  }

  /** @param {Format.Event} event */
  file(event) {
    this.events[event.position] = event;
    if (!event.check) return;
    const events = this.checks.get(event.check) ?? [];
    ensure(BEGINNINGS.includes(event.type) === !events.length, event.position, `roll #${event.check} has no call, or has two`);
    // What a reveal opens happened before events that are filed already.
    events.splice(events.findLastIndex((each) => each.position < event.position) + 1, 0, event);
    this.checks.set(event.check, events);
  }

  /** @param {Format.Parsed} reveal */
  open({ position: reveal, check, opened, copies = {}, erased = [] }) {
    const positions = new Set(opened.map((/** @type {[number, string]} */ [position]) => String(position)));
    ensure(Object.keys(copies).every((position) => positions.has(position)), reveal, EDITED_WORDS);
    for (const [position, text] of opened) {
      const [stored, copy] = [JSON.parse(text), copies[position]];
      const words = copy && JSON.parse(copy);
      const event = wholeEvent(stored, words);
      const isItsOwn = event.check === check && event.position === position && this.sealed.get(position) === digest(text);
      ensure(isItsOwn, reveal, `what it reveals is not event ${position}`);
      ensure(belongTogether(stored, words, copy), reveal, EDITED_WORDS);
      if (isErased(event) && !erased.includes(position)) this.missing.add(position);
      if (!this.events[position]) this.file(event);
      this.opened.add(position);
    }
  }

  /** @param {Format.Event} erasure */
  erase(erasure) {
    if (typeof erasure.what === "string" && !Object.hasOwn(REACH, erasure.what)) throw new FromLaterRelease();
    judgeErasure(this, erasure);
    for (const position of erasure.events) this.missing.delete(position);
    this.erasures.push(erasure);
  }

  /** @param {Format.Parsed} header */
  end({ events, fingerprint }) {
    ensure(this.length >= events, this.length + 1, `the file is cut off: it should go on to event ${events}`);
    const isAsHeaded = this.length === events && this.fingerprint(events) === fingerprint;
    ensure(isAsHeaded, Math.min(this.length, events + 1), "the file doesn't end in the fingerprint of its header");
    if (this.isNewer) return;
    ensure(this.events[1]?.type.startsWith("campaign.created"), 1, "it doesn't begin a campaign");
    const [first] = [...this.missing].sort((one, other) => one - other);
    ensure(!this.missing.size, first, "its words are missing, and no erasure is on the record");
  }
}

/** Unlike a timer, a message is not slowed down in a tab that nobody sees. */
const nextTurn = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/**
 * `progress` gets the share that is done, and may throw to stop the pass.
 * @param {Blob} file @param {(share: number) => unknown} progress
 */
export async function readLog(file, progress = () => {}) {
  const header = await headerOf(file);
  const log = new Log(header);
  let [isHeader, judged, due] = [true, 0, performance.now() + SLICE];
  async function rest() {
    progress((log.length + judged) / (2 * header.events));
    await nextTurn();
    due = performance.now() + SLICE;
  }
  try {
    for await (const lines of linesOf(file)) {
      for (const line of lines) {
        if (!isHeader) log.follow(line);
        isHeader = false;
        if (performance.now() > due) await rest();
      }
    }
    log.end(header);
    for (const events of log.isNewer ? [] : log.checks.values()) {
      judged += events.length;
      try {
        log.witnessed += judgeDice(log, events);
      } catch (error) {
        throw faultIn(error, events[0].position);
      }
      if (performance.now() > due) await rest();
    }
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    log.fault = error;
  }
  return log;
}
