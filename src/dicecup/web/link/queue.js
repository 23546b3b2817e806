// The one way for an entry to reach the server: kept on the phone, and sent in the order tapped until it is answered.
// What is stored is described in docs/architecture-page.md.

import { hasApp, livesOnPhone, tableAddressed } from "../base/addresses.js";
import { PREFIX, randomText, recall, recallAll, remember } from "../base/storage.js";
import { Refusal, request } from "./link.js";
import { showQueue } from "./queue-notice.js";

/**
 * @typedef {object} Entry
 * @property {1} format
 * @property {number} at when it was tapped, in milliseconds; no two are alike
 * @property {string} place the path of its table, club or tournament
 * @property {string} route what follows that path
 * @property {string} [key]
 * @property {{ id: string } & Record<string, any>} body the server takes each `id` once
 * @property {string} label what it is, in words
 * @property {string} [replaces] a later entry with the same takes its place
 * @property {import("../api.js").Problem} [refused]
 * @property {boolean} [stays] it was refused with nobody looking, and may yet be taken
 *
 * @typedef {"stored" | "refused" | "waiting"} Outcome
 */

const RETRY_MS = 2000;
/** Most entries are stored sooner, and a notice of them would only flicker. */
const LATE_MS = 500;

/** @type {Map<string, (answer?: any) => unknown>} */
const followers = new Map();
/** By an entry's id. @type {Map<string, (outcome: Outcome) => void>} */
const askers = new Map();
/** The places that an entry is on its way to. */
const underWay = new Set();
/** @type {number | undefined} */
let retry;

/** @returns {Entry[]} */
const entries = () =>
  recallAll("queue.")
    .filter(({ format }) => format === 1)
    .sort((one, other) => one.at - other.at);
// Each has a name of its own, so that two tabs never write over each other's.
const keep = (/** @type {Entry} */ entry) => remember(`queue.${entry.body.id}`, entry);
const forget = (/** @type {Entry} */ entry) => remember(`queue.${entry.body.id}`, null);
const isForClub = (/** @type {Entry} */ { place }) => place.startsWith("/api/clubs/");

const unrefused = (/** @type {Entry} */ { refused, stays, ...entry }) => entry;

export const isLate = (/** @type {Entry} */ { at }) => Math.abs(Date.now() - at) >= LATE_MS;

/** Oldest first. @param {string} [place] */
export const waiting = (place) => entries().filter((entry) => !entry.refused && entry.place === (place ?? entry.place));

/**
 * A place's screen is given each answer while its entry still waits, and is called without one when the queue changes.
 * @param {string} place
 * @param {(answer?: any) => unknown} follower
 */
export const follow = (place, follower) => void followers.set(place, follower);

/**
 * A new link opens the way for what was entered with an old one.
 * @param {string} place
 * @param {string} key
 */
export function useKey(place, key) {
  const stale = entries().filter((entry) => entry.place === place && entry.key !== key);
  for (const entry of stale) keep({ ...(entry.stays ? unrefused(entry) : entry), key });
  if (stale.length) sendWaiting();
}

/**
 * Gives what became of the first try. A refusal or a wait is shown on every screen, so the caller need not say it.
 * @param {Pick<Entry, "place" | "route" | "key" | "label" | "replaces"> & { body: object }} entry
 * @returns {Promise<Outcome>}
 */
export function enqueue({ body, ...entry }) {
  const id = randomText(12);
  const at = Math.max(Date.now(), ...entries().map(({ at }) => at + 1));
  const replaced = entries().filter(({ replaces }) => replaces && replaces === entry.replaces);
  keep({ format: 1, at, ...entry, body: { id, ...body } });
  replaced.forEach(forget);
  setTimeout(tell, LATE_MS * 1.1);
  return new Promise((resolve) => {
    askers.set(id, resolve);
    sendWaiting();
  });
}

export function sendWaiting() {
  tell();
  for (const place of new Set(waiting().map(({ place }) => place)))
    if (!underWay.has(place) && (hasApp || !livesOnPhone(place))) sendInOrder(place);
}

/** @param {string} place */
async function sendInOrder(place) {
  underWay.add(place);
  for (let [next] = waiting(place); next; [next] = waiting(place)) {
    const outcome = await deliver(next);
    if (outcome === "waiting") break;
    settle(next, outcome);
    tell();
  }
  underWay.delete(place);
  for (const entry of waiting(place)) settle(entry, "waiting");
  tryAgainSoon();
}

/**
 * @param {Entry} entry
 * @returns {Promise<Outcome>}
 */
async function deliver(entry) {
  const { place, route, key, at } = entry;
  const body = "waited" in entry.body ? { ...entry.body, waited: Math.max(0, Date.now() - at) / 1000 } : entry.body;
  try {
    const answer = await request(place + route, { key, body });
    await Promise.allSettled([followers.get(place)?.(answer)]);
  } catch (error) {
    if (!(error instanceof Refusal) || [408, 429, 503].includes(error.status ?? 0)) return "waiting";
    // An entry never changes, so the server knows its id only if it has arrived before, and was corrected since.
    if (!error.code.endsWith("id-reused")) {
      const stays = isForClub(entry) && Boolean(entry.replaces || !askers.has(body.id));
      // It may have been replaced, or given a new key, on its way.
      if (recall(`queue.${body.id}`, { key: "" }).key !== key) return "waiting";
      keep({ ...entry, stays, refused: { code: error.code, message: error.message, facts: error.facts } });
      return "refused";
    }
  }
  forget(entry);
  return "stored";
}

/** @type {(entry: Entry, outcome: Outcome) => void} */
function settle({ body: { id } }, outcome) {
  askers.get(id)?.(outcome);
  askers.delete(id);
}

function tryAgainSoon() {
  clearTimeout(retry);
  if (waiting().length) retry = setTimeout(sendWaiting, RETRY_MS);
}

function tell() {
  const all = entries();
  // Another tab has dealt with these.
  for (const [id, resolve] of askers) if (!recall(`queue.${id}`, null) && askers.delete(id)) resolve("waiting");
  /** @type {(some: Entry[], act: (entry: Entry) => void) => () => void} */
  const each = (some, act) => () => {
    some.forEach(act);
    sendWaiting();
  };
  const [refused, staying] = [all.filter(({ refused, stays }) => refused && !stays), all.filter(({ stays }) => stays)];
  // What is for elsewhere can wait all night, and a table needs its top bar.
  const { code } = tableAddressed();
  const shown = code ? waiting(`/api/tables/${code}`) : waiting();
  showQueue({
    refused,
    staying,
    late: shown.some(isLate) ? shown : [],
    acknowledge: each(refused, forget),
    discard: each(staying, forget),
    tryAgain: each(staying, (entry) => keep(unrefused(entry))),
  });
  for (const follower of followers.values()) follower();
}

addEventListener("left", () => followers.clear());
addEventListener("online", sendWaiting);
addEventListener("storage", ({ key }) => {
  if (!key?.startsWith(`${PREFIX}queue.`)) return;
  tell();
  tryAgainSoon();
});
