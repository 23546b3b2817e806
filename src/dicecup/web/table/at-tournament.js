// What a tournament changes about a table is fetched only by its own.

import { whenLoaded } from "../base/panels.js";
import { loadWords } from "../base/words.js";

/** @typedef {import("./screen.js").Parts} Parts */

/** @type {typeof import("../tournament/table.js") | undefined} */
let screen;
let isAskedFor = false;

/**
 * @param {import("./scene.js").Scene} scene
 * @param {() => Parts} usual
 * @returns {Parts}
 */
export function atTournament(scene, usual) {
  if (!scene.view.tournament) return usual();
  if (!isAskedFor) load(scene.draw);
  return screen?.parts(scene, usual()) ?? { seats: false, tray: [], caption: [], dock: [] };
}

/** @param {() => void} draw */
async function load(draw) {
  isAskedFor = true;
  await whenLoaded(
    Promise.all([import("../tournament/table.js"), loadWords("tournament", "organiser")]),
    ([loaded]) => {
      screen = loaded;
      draw();
    },
  );
  isAskedFor = Boolean(screen);
}
