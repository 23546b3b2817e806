// A server's club as this phone last saw it, for when there is no signal.

import { recall, recallAll, remember } from "../base/storage.js";
import { nightAt } from "./format.js";

/**
 * @typedef {import("./club.js").Club} Club
 * @typedef {Pick<Club, "id" | "key" | "overview" | "period" | "standings" | "kitty" | "results" | "hasMore">} Seen
 */

const RESULTS_KEPT = 50;

/** @param {Club} club */
export function noteSeen({ id, key, overview, period, standings, kitty, results, hasMore }) {
  const latest = { results: results.slice(0, RESULTS_KEPT), hasMore: hasMore || results.length > RESULTS_KEPT };
  remember(`seen.${id}.${overview.role}`, { id, key, overview, period, standings, kitty, ...latest });
}

/** That note is long, so the time of the latest look at an unchanged club stands apart. @param {Club} club */
export const noteLook = ({ id, overview }) => remember(`seen-at.${id}.${overview.role}`, Date.now());

/** @param {Club} club */
export const seenAt = ({ id, overview }) => recall(`seen-at.${id}.${overview.role}`, 0);

/** @returns {Seen[]} */
export const clubsSeen = () => recallAll("seen.");

/** @param {{ id: string, key: string }} link */
export const lastSeen = ({ id, key }) => clubsSeen().find((seen) => seen.id === id && seen.key === key);

/** @param {{ id: string, key: string }} link */
export function forgetSeen(link) {
  const role = lastSeen(link)?.overview.role;
  if (role) for (const note of ["seen", "seen-at"]) remember(`${note}.${link.id}.${role}`, null);
}

/** What a table on this phone needs of the club that it plays for. @param {Pick<Seen, "id" | "key" | "overview">} club */
export const asFed = ({ id, key, overview: { settings } }) => ({ id, key, name: settings.name, zone: settings.zone });

/** The club may have been seen on another night. @param {Club} club */
export function asOfTonight(club) {
  const { overview } = club;
  const [then, tonight] = [seenAt(club), Date.now()].map((at) => nightAt(at, overview.settings.zone));
  return then === tonight || tonight === overview.tonight ? overview : { ...overview, tonight, here: [], tables: [] };
}
