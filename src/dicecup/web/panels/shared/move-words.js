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
  const { verb, kept, cover } = partsOf(move, dice);
  return [h("span", {}, verb), kept.length > 0 && diceRow(kept), cover && [" ", h("em", {}, cover)]].flat();
}

/**
 * The same for the middle of a sentence.
 * @param {string} move
 * @param {number[]} dice those on the table before it
 */
export function moveInText(move, dice) {
  const { verb, kept, cover } = partsOf(move, dice);
  return [verb, kept.join("\u2011"), cover].filter(Boolean).join(" ");
}

/**
 * @param {string} move
 * @param {number[]} dice
 */
function partsOf(move, dice) {
  const kept = keptBy(move);
  const verb = say(`move.${turnsDice(move, dice) ? "turn" : move.split(" ")[0]}`);
  return { verb, kept, cover: isCovered(move) && say(kept.length ? "move.rest-covered" : "move.covered") };
}
