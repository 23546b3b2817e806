// The table's dialogs, each fetched when it is first opened.

import { openPanel, whenLoaded } from "../base/panels.js";
import { shownSettings } from "./settings.js";

/** @typedef {import("./scene.js").Scene} Scene */

/**
 * @param {"menu" | "invite" | "people" | "seat" | "rules" | "rounds" | "opener" | "roll-call" | "own-seat" | "extra" | "advice" | "fines"} name
 * @param {Scene} scene
 * @param {number} [seat]
 */
export const opens = (name, scene, seat) => () =>
  whenLoaded(import(`../dialogs/${name}.js`), (dialog) => dialog.open(scene, seat));

/**
 * @param {Parameters<typeof openPanel>[0]} name
 * @param {Scene} scene
 * @param {{ upcoming?: boolean }} [options] `upcoming`: about the next game, and not the one on show
 */
export const opensPanel =
  (name, { table }, { upcoming = false } = {}) =>
  () => {
    const { game, rules, house, stake } = upcoming ? table.view.settings : shownSettings(table.view);
    return openPanel(name, { table, game, preset: rules, house, stake, upcoming });
  };
