// The types that all views share.

/** A node that Preact draws. */
interface VNode {
  type: unknown;
  props: unknown;
  key: unknown;
}

/** What a view returns. Strings only ever become text, so users' words can't become markup. */
type View = VNode | string | number | boolean | null | undefined | View[];

/** An event, as the element that listens for it gets it. */
type Heard = Event & { currentTarget: HTMLInputElement };

/** Attributes and listeners, for `...${attributes}`. An object from the API has none of these names, so it is never drawn by mistake. */
interface Attributes {
  value?: string;
  checked?: boolean;
  "aria-busy"?: true;
  onInput?: (event: Heard) => unknown;
  onSubmit?: (event: SubmitEvent) => unknown;
}

/** Work that the user started: whether it is under way, and how it failed. */
interface Task {
  busy: boolean;
  error: Error | null;
}

/** What a form's fields hold, by their names. */
type Values = Record<string, string | boolean | string[] | undefined>;

/** A command's body, before the server has judged it. */
type Terms = Record<string, unknown>;
