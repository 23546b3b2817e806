// What the server says of its games, so that the table can draw any of them and knows none.

import { insist } from "../link/insist.js";

/** @typedef {import("../api.js").GameInfo} GameInfo */

/** @type {GameInfo[]} */
let games = [];

export async function loadGames() {
  games = (await insist("/api/games")).games;
}

/** Once `loadGames` is through. @param {{ game: string }} named a game's view, or settings */
export const infoOf = ({ game }) => /** @type {GameInfo} */ (games.find((info) => info.game === game));

/** The mark that moves between the stack and the seats, in a game that has one. @param {{ game: string }} named */
export const pileOf = (named) => infoOf(named).marks.find(({ look }) => look === "pile");
