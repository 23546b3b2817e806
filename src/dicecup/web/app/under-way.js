// The tables with a game under way, which hold an update back. They are noted, as that is decided before Python runs.

import { recall, remember } from "../base/storage.js";
import { request } from "../link/link.js";

/** @returns {string[]} */
const codes = () => recall("under-way", []);

export const isGameUnderWay = () => codes().length > 0;

/**
 * @param {string} code
 * @param {boolean} isUnderWay
 */
function note(code, isUnderWay) {
  if (isUnderWay === codes().includes(code)) return;
  remember("under-way", isUnderWay ? [...codes(), code] : codes().filter((other) => other !== code));
}

/** @param {import("../api.js").View} view */
export const noteTable = ({ code, game, over, tournament, sleeps_at }) =>
  note(code, Boolean(game) && !over && !tournament?.done && sleeps_at * 1000 > Date.now());

/** While nobody looks at it, a table can go to sleep, be deleted, or be closed by its tournament. */
export async function forgetEndedGames() {
  for (const code of codes()) await request(`/api/tables/${code}`).then(noteTable, () => note(code, false));
}
