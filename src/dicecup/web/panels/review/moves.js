// The protocol's moves in the players' words.

import { say } from "../../base/words.js";
import { callOf, keptBy } from "../../play/moves.js";
import { turnsDice } from "../shared/move-words.js";

/**
 * What someone did: "throws", "calls 43 in two".
 * @param {string} move
 * @param {number[]} dice those on the table before it
 * @param {{ game: string }} game
 */
export function whatWasDone(move, dice, game) {
  const [verb, hand, , throws] = move.split(" ");
  if (verb === "call" && hand === "covered") return say("review.did.call-covered");
  if (verb === "call") {
    const call = callOf({ hand: hand === "nothing" ? null : hand, throws: Number(throws) }, game);
    return say("review.did.call", { call });
  }
  if (verb === "lift") return hand ? say("review.did.lift-call", { hand }) : say("review.did.lift");
  if (verb === "stand") return say("review.did.stand");
  const isCovered = move.endsWith("covered");
  if (turnsDice(move, dice)) return say(isCovered ? "review.did.turn-covered" : "review.did.turn");
  return say(isCovered ? "review.did.covered" : "review.did.throw");
}

/** @type {(dice: number[], face: number) => number} */
const count = (dice, face) => dice.filter((each) => each === face).length;

/**
 * Where the dice lie that a move kept.
 * @param {string} move
 * @param {number[]} dice those on the table after it
 */
export const keptPlaces = (move, dice) =>
  [...dice.keys()].filter((at) => count(dice.slice(0, at), dice[at]) < count(keptBy(move), dice[at]));
