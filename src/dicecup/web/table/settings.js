// A table's settings are those of its next game. The game on show keeps the ones that it was dealt with.

import { infoOf } from "./games.js";

/** @typedef {import("../api.js").View} View */

/** For everything that speaks of the game on show, under way or ended. @param {View} view */
export const shownSettings = ({ game, settings }) => game?.settings ?? settings;

/**
 * The house rules that are not as their preset has them.
 * @param {import("../api.js").TableSettings} settings
 */
export function changedRules({ game, rules, house }) {
  const preset = infoOf({ game }).presets[rules] ?? house;
  return Object.keys(house).filter((rule) => house[rule] !== preset[rule]);
}
