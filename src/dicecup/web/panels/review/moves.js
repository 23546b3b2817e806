// The protocol's moves in the players' words.

import { diceRow } from "../../base/die.js";
import { h } from "../../base/dom.js";
import { handName, say } from "../../base/words.js";
import { facesOf } from "../parts/panel.js";

/** What someone did: "throws", "calls 43 in two". @param {string} move */
export function deed(move) {
  const [verb, hand, , throws] = move.split(" ");
  if (verb === "call" && hand === "covered") return say("review.did.call-covered");
  if (verb === "call")
    return say("review.did.call", { call: throws ? say(`call.${throws}`, { hand }) : handName(null) });
  if (verb === "lift") return hand ? say("review.did.lift-call", { hand }) : say("review.did.lift");
  if (verb === "stand") return say("review.did.stand");
  return say(move.endsWith("covered") ? "review.did.covered" : "review.did.throw");
}

/** @param {string} move */
const keptBy = (move) => facesOf(move.match(/^keep (\d+)/)?.[1] ?? "");

/** @type {(dice: number[], face: number) => number} */
const count = (dice, face) => dice.filter((each) => each === face).length;

/**
 * Where the dice lie that a move kept.
 * @param {string} move
 * @param {number[]} dice those on the table after it
 */
export const keptPlaces = (move, dice) =>
  [...dice.keys()].filter((at) => count(dice.slice(0, at), dice[at]) < count(keptBy(move), dice[at]));

/**
 * A choice, with the dice that it keeps.
 * @param {string} move
 * @param {number[]} dice what was on the table
 */
export function picturedMove(move, dice) {
  const [verb] = move.split(" ");
  const kept = keptBy(move);
  const isTurned = kept.some((face) => count(kept, face) > count(dice, face));
  return [
    h("span", {}, say(`review.move.${isTurned ? "turn" : verb}`)),
    kept.length > 0 && diceRow(kept),
    move.endsWith("covered") && h("em", {}, say(kept.length ? "review.move.rest-covered" : "review.move.covered")),
  ];
}
