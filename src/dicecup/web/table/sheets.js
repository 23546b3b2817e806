// The table's sheets, each fetched when it is first opened.

import { openPanel, whenLoaded } from "../base/panels.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * @param {"menu" | "invite" | "people" | "seat" | "rules" | "rounds" | "opener" | "advice"} name
 * @param {Scene} scene
 * @param {number} [seat]
 */
export const opens = (name, scene, seat) => () =>
  whenLoaded(import(`../sheets/${name}.js`), (sheet) => sheet.open(scene, seat));

/**
 * @param {Parameters<typeof openPanel>[0]} name
 * @param {Scene} scene
 */
export const opensPanel =
  (name, { table }) =>
  () => {
    const { game, rules, house, stake } = table.view.settings;
    return openPanel(name, { table, game, preset: rules, house, stake });
  };
