// The keypad's frame and its keys.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../base/dom.js").Child} Child
 */

export const FACES = [1, 2, 3, 4, 5, 6];

/**
 * @param {Scene} scene
 * @param {Child} soFar
 * @param {HTMLElement[]} keys
 * @param {number} [rows] given for a pad with a column for each face, whose keys name their cells
 */
export function pad(scene, soFar, keys, rows) {
  const { entry, sending, table } = scene;
  const fitting = keys.length > 12 ? 5 : keys.length > 9 ? 4 : keys.length === 4 ? 2 : Math.min(keys.length, 3);
  const back = () => sending || enter(scene, entry.taps.slice(0, -1));
  return h(
    ".pad",
    { class: rows ? "by-face" : keys.length > 12 && "full" },
    h(
      ".pad-head",
      {},
      entry.taps.length > 0 &&
        h("button.icon-button", { "aria-label": say("page.real.back"), onclick: back }, icon("back")),
      h("p", { "aria-live": "polite" }, sending && !table.online ? say("page.play.will-be-sent") : soFar),
    ),
    h(".keys", { style: rows ? { "--columns": FACES.length, "--rows": rows } : { "--columns": fitting } }, keys),
  );
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Child} label
 * @param {(() => void) | undefined} press a key that leads nowhere just now keeps its place
 * @param {import("../base/dom.js").Props} [more]
 */
export function key(scene, name, label, press, more) {
  const onclick = () => void (scene.settled && press?.());
  return h(
    "button.key",
    { key: name, "data-answer": name, "aria-disabled": !scene.settled || !press, onclick, ...more },
    label,
  );
}

/**
 * For a die's key. A pair can be tapped as quickly as a double tap, so whoever meant one is told that it did not count.
 * @type {(scene: Scene, face: number) => import("../base/dom.js").Props}
 */
export const again = ({ entry, sending }, face) => ({
  "data-if-dropped": !sending && entry.taps.at(-1) === `${face}` ? say("page.real.again", { face }) : undefined,
});

/**
 * @param {Scene} scene
 * @param {string[]} taps
 */
export function enter(scene, taps) {
  scene.entry = { ...scene.entry, taps };
  scene.draw();
}
