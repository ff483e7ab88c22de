// The JSON API of the campaign that this page is about.

import { view } from "./view.js";

export const { campaign } = document.body.dataset;
export const pages = `/c/${campaign}`;
const PATIENCE = 20_000;

export class Refusal extends Error {
  constructor({ code, reason = code, message, steps = [], ...details }, status) {
    super(message);
    Object.assign(this, { code, reason, steps, details, status });
  }
}

const given = (query) => Object.entries(query).filter(([, value]) => value !== "" && value != null);
export const queryOf = (query) => new URLSearchParams(given(query)).toString();

/** A path is the campaign's own unless it starts with a slash. */
export function address(path, query = {}) {
  const whole = path.startsWith("/") ? path : `/api/campaigns/${campaign}/${path}`;
  return [whole, queryOf(query)].filter(Boolean).join("?");
}

export async function request(url, settings = {}) {
  const lost = { code: "unreachable", message: "the server can't be reached.", steps: [{ words: "check the connection, and try again" }] };
  const response = await fetch(url, { ...settings, headers: { "X-Letitroll": "1", ...settings.headers } }).catch(() => null);
  if (response?.ok) return response;
  const answer = await response?.json().catch(() => null);
  throw new Refusal(answer?.error ?? lost, response?.status);
}

async function json(url, settings) {
  // Safari 15 has no AbortSignal.timeout.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), PATIENCE);
  return (await request(url, { signal: patience.signal, ...settings })).json();
}

export const read = (path, query) => json(address(path, { view, ...query }));

export const post = (path, body, headers) =>
  json(address(path), { method: "POST", body: JSON.stringify(body), headers: { "Content-Type": "application/json", ...headers } });

export const randomHex = () =>
  [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

let unanswered = {};

/** Carry out a command. If its answer is lost, sending it again uses the same key, and records it once. */
export async function send(command, body, key) {
  const intent = JSON.stringify([command, body]);
  if (!key && unanswered.intent !== intent) unanswered = { intent, key: randomHex() };
  const answer = await post(command.replaceAll(" ", "/"), body, { "Idempotency-Key": key ?? unanswered.key });
  unanswered = {};
  document.dispatchEvent(new Event("recorded"));
  return answer;
}
