// Reading the moves that the server lists, and putting them into words.

import { handName, say } from "../base/words.js";
import { infoOf } from "../table/games.js";

/** @typedef {number[]} Dice */

/** @param {string} move */
export const isThrow = (move) => /^(roll|keep)/.test(move);
/** @param {string} move */
export const isCovered = (move) => move.includes("covered");
/** @param {string} move */
export const keptBy = (move) => [...(move.match(/^keep (\d+)/)?.[1] ?? "")].map(Number);
/** @param {Dice} kept */
export const throwKeeping = (kept) => (kept.length ? `keep ${[...kept].sort().join("")}` : "roll");

/**
 * The dice that are left when some are taken away, one for one.
 * @param {Dice} dice
 * @param {Dice} taken
 */
export function without(dice, taken) {
  const left = [...dice];
  for (const face of taken) if (left.includes(face)) left.splice(left.indexOf(face), 1);
  return left;
}

/**
 * A turn as it is shouted: "43 all day".
 * @param {Omit<import("../api.js").TurnView, "player" | "dice">} turn
 * @param {{ game: string }} game
 */
export function callOf({ hand, throws, covered }, game) {
  if (covered) return say("page.covered");
  return hand && infoOf(game).calls_throws ? say(`call.${throws}`, { hand }) : handName(hand);
}

/** The turn that the last move ended, if it did. @param {import("../api.js").GameView} game */
export function finishedTurn({ last, last_round, turns }) {
  if (!last?.ends_turn || last.roll_off) return undefined;
  return (last.ends_round ? last_round?.turns : turns)?.find(({ player }) => player === last.player);
}

/** @param {import("../api.js").ReasonView} reason */
export const reasonText = ({ code, facts }) => say(`reason.${code}`, facts);
