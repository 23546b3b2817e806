// JSON in and out.

import { language } from "../base/words.js";

const PATIENCE_MS = 15_000;

/** The server said no. `explain` of words.js makes a sentence of it. */
export class Refusal extends Error {
  /**
   * @param {{ code: string, message?: string, facts?: Record<string, any> }} error
   * @param {number} [status]
   */
  constructor({ code, message, facts = {} }, status) {
    super(message);
    this.code = code;
    this.facts = facts;
    this.status = status;
  }
}

/**
 * GETs a route, or POSTs if there is a body. A Blob is sent as it is, any other body as JSON.
 * @param {string} path
 * @param {{ method?: string, body?: unknown, key?: string, etag?: string, patience?: number, signal?: AbortSignal }} [options]
 * @returns {Promise<any>} the answer's JSON, or a Blob if it is something else; only the server's time as
 *   `now` if it is still as its `etag` says
 */
export async function request(path, { body, key, method, etag, patience = PATIENCE_MS, signal } = {}) {
  const asJson = body !== undefined && !(body instanceof Blob);
  const giveUp = new AbortController();
  const abort = () => giveUp.abort();
  const timer = setTimeout(abort, patience);
  if (signal?.aborted) abort();
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(path, {
      method: method ?? (body === undefined ? "GET" : "POST"),
      headers: {
        "Accept-Language": language,
        ...(key && { Authorization: `Bearer ${key}` }),
        ...(etag && { "If-None-Match": etag }),
        ...(asJson && { "Content-Type": "application/json" }),
      },
      body: asJson ? JSON.stringify(body) : /** @type {Blob | undefined} */ (body),
      signal: giveUp.signal,
    });
    if (response.status === 304) return { now: Date.parse(response.headers.get("Date") ?? "") / 1000 };
    const isJson = response.headers.get("Content-Type")?.includes("json");
    const answer = await (isJson ? response.json() : response.blob());
    if (response.ok) return answer;
    throw answer.error ? new Refusal(answer.error, response.status) : new TypeError(`status ${response.status}`);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/** Whether the server itself answers, if only to say that its store is down. @param {number} patience */
export const isReachable = (patience) =>
  request("/healthz", { patience }).then(
    () => true,
    (error) => error instanceof Refusal,
  );
