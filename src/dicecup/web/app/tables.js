// The tables that this phone has seen. With no codes to type, this list is the way back to them.

import { recall, remember } from "../base/storage.js";

/**
 * @typedef {object} Seen
 * @property {string} game
 * @property {string[]} names
 * @property {number} at to the hour, in milliseconds
 * @property {number} playsUntil when a game that is under way counts as given up; 0 between games
 */

const HOUR_MS = 60 * 60 * 1000;

/** By code. @returns {Record<string, Seen>} */
export const seenTables = () => recall("tables", {});

export const isGameUnderWay = () => Object.values(seenTables()).some(({ playsUntil }) => playsUntil > Date.now());

/** @param {import("../api.js").View} view */
export function noteTable({ code, settings, seats, game, over, sleeps_at }) {
  const { [code]: before, ...others } = seenTables();
  /** @type {Seen} */
  const seen = {
    game: settings.game,
    names: seats.filter(({ left }) => !left).map(({ name }) => name),
    at: Math.floor(Date.now() / HOUR_MS) * HOUR_MS,
    playsUntil: game && !over ? Math.ceil((sleeps_at * 1000) / HOUR_MS) * HOUR_MS : 0,
  };
  if (JSON.stringify(seen) !== JSON.stringify(before)) remember("tables", { [code]: seen, ...others });
}

/** @param {string} code */
export function forgetTable(code) {
  const { [code]: _, ...others } = seenTables();
  remember("tables", others);
}
