// Opens a table on this phone for people who would have played on the server: a club's, or a table's whose signal has gone.

import { homeAddress, pageAddress, tableAddress } from "../base/addresses.js";
import { keepTableKey, randomText, recall, remember } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { asFed } from "../club/last-seen.js";
import { request } from "./service.js";

/** @typedef {Partial<import("../api.js").SeatView> & { name: string }} Seat */

/**
 * @param {object} settings
 * @param {Seat[]} seats
 * @param {import("./feeds.js").Feed["club"]} [club] which gets its games
 * @returns {Promise<string>} its code
 */
async function openTable(settings, seats, club) {
  const key = randomText();
  const { code } = await request("/api/tables", { body: settings, key });
  const players = seats.filter(({ bot }) => !bot).map(({ name }) => name);
  keepTableKey(code, key);
  if (club) {
    remember(`feed.${code}`, { code, club, at: Date.now() / 1000, players, queued: 0 });
    remember(`club-of.${code}`, pageAddress("club", `${club.id}.${club.key}`));
  }
  const send = (/** @type {string} */ route, /** @type {object} */ body) =>
    request(`/api/tables/${code}/${route}`, { body, key });
  for (const { name, bot, sitting_out, house } of seats) {
    const { seat } = await send("seats", { name, bot });
    if (sitting_out) await send("moves", { id: randomText(8), move: "sit-out", seat });
    if (house) await send("moves", { id: randomText(8), move: "for-the-house", seat });
  }
  return code;
}

/**
 * @param {import("../club/club.js").Club} club
 * @param {{ players: string[], dice: string }} table
 */
export function openForClub(club, { players, dice }) {
  const { game, rules, house, stake } = club.overview.settings;
  const seats = players.map((name) => ({ name }));
  return openTable({ game, rules, house, stake, dice, together: true }, seats, asFed(club));
}

/** The next game of the server's table that server-table.js has noted. Gives the address to show. @param {string} from */
export async function carryOn(from) {
  const noted = recall("carry-on", /** @type {any} */ ({}));
  if (noted.code !== from) return homeAddress;
  try {
    const code = await openTable({ ...noted.settings, locked: false, timer: 0 }, noted.seats, noted.club);
    remember("start-at", code);
    return tableAddress(code);
  } catch (error) {
    setTimeout(complain, 500, error);
    return homeAddress;
  }
}
