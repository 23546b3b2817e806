// A table's settings are those of its next game. The game on show keeps the ones that it was dealt with.

import { request } from "../link/link.js";

/** @typedef {import("../api.js").View} View */

const RETRY_MS = 3000;
/** @type {import("../api.js").GameInfo[]} */
let books = [];
/** @type {Promise<void> | undefined} */
let fetching;

/** For everything that speaks of the game on show, under way or ended. @param {View} view */
export const shownSettings = ({ game, settings }) => game?.settings ?? settings;

/**
 * The house rules that are not as their preset has them: none until the presets have come, and then it calls back.
 * @param {import("../api.js").TableSettings} settings
 * @param {() => void} redraw
 */
export function changedRules({ game, rules, house }, redraw) {
  fetching ??= fetchBooks();
  if (!books.length) fetching.then(redraw);
  const preset = books.find((book) => book.game === game)?.presets[rules] ?? house;
  return Object.keys(house).filter((rule) => house[rule] !== preset[rule]);
}

async function fetchBooks() {
  while (!books.length) {
    try {
      books = (await request("/api/games")).games;
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
