// The tournaments that this device has opened.

import { recall, remember } from "../base/storage.js";

/**
 * `running` is when it was last seen with no winner, unless it has been seen with one since.
 * @typedef {{ id: string, key: string, name: string, role: "organiser" | "look", running?: number }} Kept
 */

/** The latest first. @returns {Kept[]} */
export const keptTournaments = () => recall("tournaments", []);

/** Opening the players' link must not lose the organiser's. @param {Kept} tournament */
export function keepTournament(tournament) {
  const old = keptTournaments().find(({ id }) => id === tournament.id);
  const best =
    old?.role === "organiser" && tournament.role === "look"
      ? { ...tournament, key: old.key, role: old.role }
      : tournament;
  remember("tournaments", [best, ...keptTournaments().filter(({ id }) => id !== tournament.id)]);
}

/** @param {{ id: string, key: string }} tournament */
export function forgetTournament({ id, key }) {
  remember(
    "tournaments",
    keptTournaments().filter((kept) => kept.id !== id || kept.key !== key),
  );
}

/**
 * The key that this device chose when it asked for links in place of these, whether or not it heard the answer.
 * @param {{ key: string }} tournament
 */
export const nextKey = ({ key }) => recall(`tournament-next-key.${key}`, "");
