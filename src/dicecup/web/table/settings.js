// A table's settings are those of its next game. The game on show keeps the ones that it was dealt with.

/** @typedef {import("../protocol.js").View} View */

/** For everything that speaks of the game on show, under way or ended. @param {View} view */
export const shownSettings = ({ game, settings }) => game?.settings ?? settings;
