// Recording each thing once. A request id belongs to one intent, and is dropped as soon as its outcome is known.

import { Refusal, address, isAnswered, post, read, slowJson } from "./api.js";
import { campaign } from "./page.js";

/** A write that the log still lacks after this long is not on its way. */
const IN_FLIGHT = 60_000;

/** The writes that got no answer, by what they asked. @type {Map<string, {key: string, of: string, since: number, found: () => void}>} */
const unanswered = new Map();

export const randomHex = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** Null if that can't be found out. @param {string} key @param {string} of */
const isRecorded = async (key, of) => (of ? read("recorded", { request_id: key }, of).then(({ recorded }) => recorded, () => null) : null);

/** Find out what became of the writes that got no answer. Once one shows on the page, the same tap asks for another. */
export async function settleWrites() {
  for (const [intent, lost] of [...unanswered]) {
    const recorded = await isRecorded(lost.key, lost.of);
    if (unanswered.get(intent) !== lost) continue;
    if (recorded) lost.found();
    if (recorded || (recorded === false && Date.now() - lost.since > IN_FLIGHT)) unanswered.delete(intent);
  }
}

/**
 * Until a write's outcome is known, asking for the same again is a second try, under the same key.
 * @template Answer
 * @param {unknown} asked @param {string} of @param {(key: string) => Promise<Answer>} write
 */
async function once(asked, of, write) {
  const intent = JSON.stringify([of, asked]);
  const key = unanswered.get(intent)?.key ?? randomHex();
  unanswered.delete(intent);
  try {
    return await write(key).catch(async (error) => {
      // If only the answer was lost, the server gives it again.
      if (!isAnswered(error) && (await isRecorded(key, of))) return write(key);
      throw error;
    });
  } catch (error) {
    if (error instanceof Refusal && !isAnswered(error)) {
      error.recorded = new Promise((found) => unanswered.set(intent, { key, of, since: Date.now(), found }));
    }
    throw error;
  }
}

/** @template Answer @param {Answer} answer */
function announced(answer) {
  document.dispatchEvent(new Event("recorded"));
  return answer;
}

/**
 * Carry out a command. Whoever gives a `key` sees to lost answers themselves. `of` is another campaign's id.
 * @template {keyof Api.Writes} Name
 * @param {Name} name @param {Api.Writes[Name]["given"]} [body] @param {{key?: string, of?: string}} options
 */
export async function send(name, body, { key, of = campaign } = {}) {
  const write = (/** @type {string} */ id) => post(name, body, { key: id, of });
  return announced(await (key ? write(key) : once([name, body], of, write)));
}

/**
 * Send a file or the files of a folder, with a form's terms.
 * @template {"import" | "party import" | "/api/import"} Name
 * @param {Name} name @param {File[]} files @param {Terms} terms
 * @returns {Promise<Api.Writes[Name]["answer"]>}
 */
export async function upload(name, files, terms = {}, of = campaign) {
  const body = new FormData();
  for (const [term, values] of Object.entries(terms)) for (const value of [values].flat()) body.append(term, String(value));
  for (const file of files) body.append(file.webkitRelativePath ? "folder" : "file", file, file.webkitRelativePath || file.name);
  const write = (/** @type {string} */ key) => slowJson(address(name.replace(" ", "/"), {}, of), { method: "POST", body, headers: { "Idempotency-Key": key } });
  return announced(await once([name, files.map((file) => [file.name, file.size, file.lastModified]), terms], of, write));
}
