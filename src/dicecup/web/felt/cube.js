// A die in three dimensions, lying on the felt.

import { die } from "../base/die.js";
import { h } from "../base/dom.js";

/**
 * @typedef {object} Spot
 * @property {number} [x] percent of the felt's width; the middle if left out
 * @property {number} [slot] how many places to the right of that
 * @property {number} y percent of the felt's height
 * @property {number} turn degrees
 */

/** The six sides with this face on top. Opposite sides add up to seven. @param {number} face */
export function cube(face) {
  const [near, right] = [1, 2, 3].filter((side) => side !== face && side !== 7 - face);
  const sides = [face, 7 - face, near, 7 - near, right, 7 - right];
  const core = sides.map((_, nth) => h("i", { style: { "--slice": nth / sides.length - 0.5 } }));
  return [h("span.cube", {}, core), h("span.cube", {}, ...sides.map((side) => die(side)))];
}

/** For the end of a `.tumbling` die's animation. @param {{ currentTarget: Element }} event */
export const comeToRest = ({ currentTarget }) => currentTarget.classList.remove("tumbling");

/** The CSS properties that put a `.thrown` die on its spot. @param {Spot} spot */
export const lyingAt = ({ x = 50, slot = 0, y, turn }) => ({
  "--x": x,
  "--slot": slot,
  "--y": y,
  "--turn": `${turn}deg`,
});

/**
 * Where a thrown die comes to rest: staggered, touching no other, and for the same seed alike on every phone.
 * @param {number} nth
 * @param {number} count
 * @param {number} seed
 * @returns {Spot}
 */
export function scattered(nth, count, seed) {
  const wobble = (/** @type {number} */ salt) => Math.sin(seed * 12.9898 + (nth + salt) * 78.233);
  const stagger = count > 1 ? ((nth + seed) % 2) * 2 - 1 : 0;
  return {
    slot: nth - (count - 1) / 2 + wobble(0) * 0.04,
    y: 42 + stagger * 6 + wobble(7) * 1.2,
    turn: Math.round(wobble(13) * 20),
  };
}

/**
 * Where a kept die is set aside.
 * @param {number} nth
 * @param {number} count
 * @returns {Spot}
 */
export const setAside = (nth, count) => ({ slot: (nth - (count - 1) / 2) * 0.88, y: 87.5, turn: 0 });
