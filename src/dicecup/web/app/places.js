// The tables, clubs and tournaments that live on this phone. They are noted, as that is asked before Python runs.

import { recall, remember } from "../base/storage.js";

/** @param {string[]} logs such as club/ID */
export function notePlaces(logs) {
  const known = recall("on-phone", /** @type {string[]} */ ([]));
  const fresh = logs.map((log) => `/api/${log.replace("/", "s/")}`).filter((place) => !known.includes(place));
  if (fresh.length || !known.length) remember("on-phone", [...new Set([...known, ...fresh])]);
}

/** Release 1.1.0 made no such note. */
export async function findPlaces() {
  if (!recall("on-phone", null)) notePlaces(await (await import("./workers/logs.js")).OPERATIONS.logs(""));
}
