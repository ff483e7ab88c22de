// Asking for a command's terms in a dialog. The fields come from the command's declaration.

import { html } from "../core/html.js";
import { given as page } from "../core/page.js";
import { termsOf } from "../core/terms.js";
import { runTerms } from "./actions.js";
import { openDialog } from "./dialogs.js";
import { field } from "./fields.js";

/**
 * @template {keyof Api.Writes} Name
 * @typedef {object} Question
 * @property {string} heading
 * @property {string} submit
 * @property {string} [lead] Unless given, the command's own description.
 * @property {View} [about] What it will act on.
 * @property {Partial<Api.Writes[Name]["given"]>} [given] Sent as it is, and not asked for.
 * @property {string[]} [without] Other terms that are not asked for.
 * @property {string[]} [only] The only terms that are asked for.
 * @property {Record<string, Partial<Api.Field>>} [wording] What a field is called here.
 * @property {Values} [filled] Shown in the form, where it can be edited.
 * @property {() => string[]} [people] Whom a field of names offers.
 * @property {(fields: View[]) => View} [around] Draws more than the declared fields.
 * @property {(terms: Terms) => Terms | Promise<Terms>} [mend] Changes the terms before they are sent.
 * @property {(answer: Api.Writes[Name]["answer"]) => unknown} [done]
 */

/** @template {keyof Api.Writes} Name @param {Name} command @param {Question<Name>} question */
export function ask(command, { given = {}, without = [], only, wording = {}, filled, people, around = (fields) => fields, mend = (terms) => terms, done, ...dialog }) {
  const { purpose, fields } = page.forms[command];
  const asked = fields.filter(({ name }) => !(name in given || without.includes(name)) && (only?.includes(name) ?? true)).map((each) => ({ ...each, ...wording[each.name] }));
  const values = { ...filled };
  openDialog({
    command,
    lead: purpose,
    ...dialog,
    body: () => around(asked.map((each) => field(each, values, people?.()))),
    work: async () => {
      const answer = await runTerms(command, await mend({ ...termsOf(asked, values), ...given }));
      done?.(answer);
    },
  });
}

/** A button that opens a dialog. @param {string} style @param {string} label @param {() => void} open @param {string} [id] */
export const opener = (style, label, open, id) => html`<button key=${label} type="button" class=${style} id=${id} onClick=${open}>${label}</button>`;
