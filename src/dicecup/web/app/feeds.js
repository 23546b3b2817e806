// A table on this phone can play for a club on the server. Whenever one of its games ends or is changed, all of them go
// into the queue, in place of what waited there. The club takes each game once.

import { recall, recallAll, remember, tableKey } from "../base/storage.js";
import { say } from "../base/words.js";
import { keptClubs } from "../club/keyring.js";
import { Refusal, request } from "../link/link.js";
import { enqueue } from "../link/queue.js";
import { OPERATIONS } from "./workers/logs.js";

/**
 * @typedef {object} Feed
 * @property {string} code the table's
 * @property {{ id: string, key: string, name: string, zone: string }} club
 * @property {number} at when the table was opened, in seconds
 * @property {string[]} players
 * @property {number} queued up to which version of the table
 */

/** As in table/events.py. */
const CHANGES_A_RESULT = ["ending", "correction"];

/** One at a time, so that an older set of games never takes the place of a newer one. */
let turns = Promise.resolve();

/** @param {string} code */
export function sendGames(code) {
  // Whatever fails is found again with the next move, or the next visit.
  turns = turns.then(() => queueGames(code)).catch(console.warn);
}

/** The page may have been closed just after a game. */
export function sendAllGames() {
  for (const { code } of recallAll("feed.")) sendGames(code);
}

/** @param {string} code */
async function queueGames(code) {
  const isDeleted = !(await OPERATIONS.read(`table/${code}`, 0, 1, null)).length;
  if (isDeleted) return remember(`feed.${code}`, null);
  /** @type {Feed} */
  const feed = recall(`feed.${code}`, /** @type {any} */ (null));
  const [latest] = (await OPERATIONS.read(`table/${code}`, feed.queued, null, CHANGES_A_RESULT)).slice(-1);
  if (!latest) return;
  const { id, zone, name } = feed.club;
  const route = `/api/tables/${code}/night.json?${new URLSearchParams({ zone })}`;
  const night = await request(route, { key: tableKey(code) }).catch((error) => {
    if (!(error instanceof Refusal && error.code === "no-games-to-send")) throw error;
  });
  if (night) {
    const { key } = keptClubs().find((kept) => kept.id === id && kept.role === "keep") ?? feed.club;
    const label = say("app.feed.label", { count: night.results.length || night.undone.length, club: name });
    enqueue({ place: `/api/clubs/${id}`, route: "/games", key, label, replaces: code, body: night });
  }
  const players = night?.results.at(-1)?.players ?? feed.players;
  remember(`feed.${code}`, { ...feed, players, queued: latest.version });
}
