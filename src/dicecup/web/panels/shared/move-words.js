// A move as the coach and the review put it.

import { diceRow } from "../../base/die.js";
import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { isCovered, keptBy, without } from "../../play/moves.js";

/**
 * Whether a move keeps faces that are not on the table, so that dice must be turned for it.
 * @param {string} move
 * @param {number[]} dice those on the table before it
 */
export const turnsDice = (move, dice) => without(keptBy(move), dice).length > 0;

/**
 * A choice, with the dice that it keeps.
 * @param {string} move
 * @param {number[]} dice those on the table before it
 */
export function moveInWords(move, dice) {
  const [verb] = move.split(" ");
  const kept = keptBy(move);
  return [
    h("span", {}, say(`move.${turnsDice(move, dice) ? "turn" : verb}`)),
    kept.length > 0 && diceRow(kept),
    isCovered(move) && [" ", h("em", {}, say(kept.length ? "move.rest-covered" : "move.covered"))],
  ].flat();
}
