// The shapes that the checker works with. docs/reference/log-format.md describes what a log holds.

declare namespace Format {
  /** Parsed from a log. A forger can put anything in any field, and whatever that trips is caught as the event's fault. */
  // biome-ignore lint/suspicious/noExplicitAny: no type can be promised of it.
  type Parsed = Record<string, any>;

  type Event = Parsed & { type: string; position: number; command: number };
  type Log = import("./log.js").Log;

  interface Modifier {
    label: string;
    value: number;
    sides: number;
    formula: string;
  }

  type Call = Parsed & { sheet: Modifier[]; mods: Modifier[]; effects: (Parsed & { mods: Modifier[] })[] };

  /** A roll's terms and dice at one point. Before its call and its throw, it lacks them. */
  interface Stage {
    call: Call;
    roll: Parsed;
    heroic: boolean;
    boosts: Event[];
    /** For each reroll that stands, the call's `rerolls` before it. */
    counts: number[];
  }

  interface Move {
    event: Event;
    before: Stage;
    after: Stage;
  }

  /** An amendment, a void or the undo of a reroll, with the GM's reason unless that is secret. */
  type Change = Move & { why: string | null };

  /** Like the kh3 of 4d6kh3. */
  interface Operator {
    name: string;
    compare: string;
    number: number | null;
  }

  interface Term {
    count: number;
    sides: number;
    operators: Operator[];
    label?: string;
  }

  /** `run` names a first die and all that it adds, by its term, its size and its place in the term. */
  type Draw = (sides: number, run: string) => number;

  interface Pin {
    position: number;
    fingerprint: string;
  }

  interface Receipt extends Pin {
    check: number;
    mark: string;
    word: string;
  }

  interface Evidence {
    pins: Pin[];
    receipts: Receipt[];
    isTooRecent?: boolean;
    caveat?: string | false | null;
    /** Whether the player has agreed to all that the GM changed in a roll. */
    isAccepted?: (verdict: Verdict) => boolean;
  }

  interface Judgement {
    verdict: "failed" | "unchecked" | "unused" | "changed" | "confirmed";
    reason?: string;
    thrown?: Move;
    since?: Move[];
    changes?: Change[];
    hadAmendment?: boolean;
    /** It fails only because its call has not been rolled yet. */
    isWaiting?: boolean;
  }

  type Verdict = Judgement & { receipt: Receipt; isAccepted?: boolean };
  type Comparison = ReturnType<typeof import("./comparison.js").compare>;
}
