// The tournaments that this device has opened.

import { recall, remember } from "../base/storage.js";

/** @typedef {{ id: string, key: string, name: string, role: "organiser" | "look" }} Kept */

/** The latest first. @returns {Kept[]} */
export const keptTournaments = () => recall("tournaments", []);

/** Opening the players' link must not lose the organiser's. @param {Kept} tournament */
export function keepTournament(tournament) {
  const old = keptTournaments().find(({ id }) => id === tournament.id);
  const best = old?.role === "organiser" ? { ...old, name: tournament.name } : tournament;
  remember("tournaments", [best, ...keptTournaments().filter(({ id }) => id !== tournament.id)]);
}

/** @param {{ id: string, key: string }} tournament */
export function forgetTournament({ id, key }) {
  remember(
    "tournaments",
    keptTournaments().filter((kept) => kept.id !== id || kept.key !== key),
  );
}
