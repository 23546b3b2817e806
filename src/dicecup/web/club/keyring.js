// The clubs that this device has opened.

import { recall, remember } from "../base/storage.js";

/** @typedef {{ id: string, key: string, name: string, role: "keep" | "look" }} Kept */

/** The latest first. @returns {Kept[]} */
export const keptClubs = () => recall("clubs", []);

/** Trying out the link for looking must not lose the one that keeps score. @param {Kept} club */
export function keepClub(club) {
  const old = keptClubs().find(({ id }) => id === club.id);
  const best = old?.role === "keep" && club.role === "look" ? { ...old, name: club.name } : club;
  remember("clubs", [best, ...keptClubs().filter(({ id }) => id !== club.id)]);
}

/** @param {{ id: string, key: string }} club */
export function forgetClub({ id, key }) {
  remember(
    "clubs",
    keptClubs().filter((kept) => kept.id !== id || kept.key !== key),
  );
}
