// The tally's screen is fetched only by tables that keep one.

import { loadStyle } from "../base/dom.js";
import { whenLoaded } from "../base/panels.js";
import { loadWords } from "../base/words.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** @type {typeof import("../tally/tally.js") | undefined} */
let screen;
let isAskedFor = false;

/**
 * The parts of the screen, if it is the tally's: during such a game, and after it while the next is the same.
 * @param {Scene} scene
 * @returns {import("./screen.js").Parts | undefined}
 */
export function tallyParts(scene) {
  const { game, settings } = scene.view;
  if (!isAskedFor && (game?.tally || settings.dice === "tally")) load(scene.draw);
  if (!game?.tally || (!scene.running && game.settings)) return undefined;
  return screen?.parts(scene) ?? { seats: false, tray: [], caption: [], dock: [] };
}

/** @param {() => void} draw */
async function load(draw) {
  isAskedFor = true;
  const style = loadStyle(new URL("../tally/tally.css", import.meta.url));
  await whenLoaded(Promise.all([import("../tally/tally.js"), style, loadWords("tally", "club")]), ([loaded]) => {
    screen = loaded;
    draw();
  });
  isAskedFor = Boolean(screen);
}
