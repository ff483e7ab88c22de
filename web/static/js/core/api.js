// The JSON API. A path is that of this page's campaign, unless it starts with a slash.

import { askedView, campaign } from "./page.js";

const PATIENCE = 20_000;

/** @typedef {Partial<Api.ServedStep> & {words: string}} Step */
/** @typedef {Record<string, Api.Parameter | undefined>} Query */

export class Refusal extends Error {
  /** Of a write that got no answer: settles if it turns out to be recorded after all. @type {Promise<void> | undefined} */
  recorded;

  /** @param {{code: string, reason?: string, message: string, steps?: Step[]} & Record<string, any>} problem @param {number} [status] */
  constructor({ code, reason = code, message, steps = [], ...details }, status) {
    super(message);
    this.code = code;
    this.reason = reason;
    this.steps = steps;
    this.details = details;
    this.status = status;
  }
}

/** The page's own refusal of what was typed or picked. @param {string} message @param {string[]} advice */
export const badInput = (message, ...advice) => new Refusal({ code: "bad_input", message, steps: advice.map((words) => ({ words })) }, 400);

/** Whether the server said no. Otherwise a write may have been recorded, or may yet be. @param {unknown} error */
export const isAnswered = (error) => error instanceof Refusal && error.status !== undefined && error.status < 500;

/** @param {Query} query */
export function queryOf(query) {
  const given = Object.entries(query).filter(([, value]) => value !== "" && value != null);
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** `query` also fills in the blanks of a path like "audit/{id}". @param {string} path @param {Query} query */
export function address(path, query = {}, of = campaign) {
  const rest = { ...query };
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => {
    rest[name] = undefined;
    return encodeURIComponent(String(query[name]));
  });
  return [path.startsWith("/") ? filled : `/api/campaigns/${of}/${filled}`, queryOf(rest)].filter(Boolean).join("?");
}

/** @param {string} url @param {RequestInit} settings */
export async function request(url, settings = {}) {
  const response = await fetch(url, { ...settings, headers: { "X-Letitroll": "1", ...settings.headers } }).catch(() => null);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  throw answer?.error ? new Refusal(answer.error, response?.status) : unreachable();
}

const unreachable = () => new Refusal({ code: "unreachable", message: "the server can't be reached.", steps: [{ words: "check the connection, and try again" }] });

/** With no limit on the wait, as a long log needs. @param {string} url @param {RequestInit} [settings] */
export async function slowJson(url, settings) {
  // A connection can also break in the middle of an answer.
  return (await request(url, settings)).json().catch(() => Promise.reject(unreachable()));
}

/** @param {string} url @param {RequestInit} [settings] */
function json(url, settings) {
  // Safari 15 has no AbortSignal.timeout.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE);
  return slowJson(url, { signal: patience.signal, ...settings });
}

/**
 * @template {keyof Api.Reads} Path
 * @param {Path} path @param {Api.Reads[Path]["given"]} [query] @param {string} [of] Another campaign's id.
 * @returns {Promise<Api.Reads[Path]["answer"]>}
 */
export const read = (path, query, of) => json(address(path, { view: askedView(), ...query }, of));

/**
 * A POST that may be repeated freely, unless it has a `key`.
 * @template {keyof Api.Writes} Name
 * @param {Name} name @param {Api.Writes[Name]["given"]} [body] @param {{key?: string, of?: string}} options
 * @returns {Promise<Api.Writes[Name]["answer"]>}
 */
export function post(name, body, { key, of } = {}) {
  const headers = { "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) };
  return json(address(name.replaceAll(" ", "/"), {}, of), { method: "POST", body: JSON.stringify(body), headers });
}
