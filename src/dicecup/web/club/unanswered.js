// Bookings and results whose answer never came. The device remembers the id that each was sent under, so that
// entering it again counts once, even after a reload.

import { asked } from "../base/dialog.js";
import { randomText, recall, remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { Refusal } from "../link/link.js";

/** @typedef {{ id: string, what: string, at: number }} Try */

const KEPT_MS = 24 * 3_600_000;

const tries = () => recall("unanswered", /** @type {Try[]} */ ([])).filter(({ at }) => at > Date.now() - KEPT_MS);

/**
 * @param {string} id
 * @param {Try[]} instead
 */
function replace(id, ...instead) {
  const all = [...tries().filter((each) => each.id !== id), ...instead];
  remember("unanswered", all.length ? all : null);
}

/**
 * A new id, or that of an earlier try at the same. Only a person knows whether a try from before `since` is meant again.
 * @param {unknown[]} what
 * @param {number} since
 * @returns {Promise<string>} empty if they would not say
 */
export async function idFor(what, since) {
  const earlier = tries().find((each) => each.what === JSON.stringify(what));
  if (!earlier) return randomText(12);
  if (earlier.at >= since) return earlier.id;
  const isSame = await asked(say("club.again.title"), say("club.again.about"), [
    { label: say("club.again.another"), answer: false },
    { label: say("club.again.same"), answer: true, kind: "primary" },
  ]);
  if (isSame === undefined) return "";
  if (isSame) return earlier.id;
  replace(earlier.id);
  return randomText(12);
}

/**
 * Remembers a try until it is known what became of it.
 * @param {unknown[]} what
 * @param {string} id
 * @param {() => Promise<unknown>} send
 */
export async function sendUnder(what, id, send) {
  const isFirst = !tries().some((each) => each.id === id);
  replace(id, { id, what: JSON.stringify(what), at: Date.now() });
  try {
    await send();
    replace(id);
  } catch (error) {
    // A refusal of this try says nothing of an earlier one, unless it is because that one has arrived.
    const isRefused = error instanceof Refusal && (error.status ?? 0) < 500;
    if (isRefused && (isFirst || error.code.endsWith("-id-reused"))) replace(id);
    throw error;
  }
}
