// The clubs that this device has opened.

import { recall, remember } from "../base/storage.js";
import { Refusal, request } from "../link/link.js";
import { forgetSeen } from "./last-seen.js";

/** @typedef {{ id: string, key: string, name: string, role: "keep" | "look" | "void" }} Kept */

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
  forgetSeen({ id, key });
  remember(
    "clubs",
    keptClubs().filter((kept) => kept.id !== id || kept.key !== key),
  );
}

/**
 * Asks whether a kept link still opens its club, and notes it if not. With no answer it stays as it was.
 * @param {Kept} club
 */
export async function checkLink({ id, key }) {
  const isRefused = (/** @type {string} */ key) =>
    request(`/api/clubs/${id}`, { key }).then(
      () => false,
      (error) => error instanceof Refusal && (error.status === 401 || error.status === 404),
    );
  const next = nextKey(id);
  if (!(await isRefused(key)) || (next && next !== key && !(await isRefused(next)))) return;
  remember(
    "clubs",
    keptClubs().map((kept) => (kept.id === id && kept.key === key ? { ...kept, role: "void" } : kept)),
  );
}

/** The key that this device chose when it last asked for new links, whether or not it heard the answer. @param {string} id */
export const nextKey = (id) => recall(`club-next-key.${id}`, "");
