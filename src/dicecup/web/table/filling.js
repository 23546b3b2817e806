// What fills a table's screen. A phone fetches only the kind that is on show, and the next kind before it is due.

import { listen, loadStyle } from "../base/dom.js";
import { loadWords } from "../base/words.js";
import { onDemand } from "./on-demand.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("../base/dom.js").Child} Child
 * @typedef {{ diceTray: Child, caption: Child, thumbBar: Child, seats?: HTMLElement | false, heading?: HTMLElement }} Parts
 *   `seats` stands where the beer mats would, and false leaves their place empty
 */

/** @param {string} path in web/ */
const style = (path) => loadStyle(new URL(`../${path}`, import.meta.url));

export const loadBetweenStyle = () => style("between/between.css");

export const between = onDemand(() => [import("../between/between.js"), loadBetweenStyle()]);
export const play = onDemand(() => [import("../play/play.js"), style("play/play.css")]);
export const claiming = onDemand(() => [
  import("../dialogs/claiming.js"),
  style("dialogs/dialogs.css"),
  loadWords("dialogs"),
]);
const tally = onDemand(() => [
  import("../tally/tally.js"),
  loadBetweenStyle(),
  style("tally/tally.css"),
  loadWords("tally"),
]);
const tournament = onDemand(() => [import("../tournament/table.js"), loadWords("tournament", "organiser")]);

/**
 * Nothing while they are on their way.
 * @param {Scene} scene
 * @returns {Parts | undefined}
 */
export function partsOf(scene) {
  const usual = kindOnShow(scene)(scene)?.parts(scene);
  if (!scene.view.tournament) return usual;
  const amended = tournament(scene);
  return usual && amended?.parts(scene, usual);
}

/** A tally stays on show after its game, as long as the next is to be the same. @param {Scene} scene */
function kindOnShow({ view: { game }, running, beat }) {
  if (game?.tally && (running || !game.settings)) return tally;
  return running || beat === "result" ? play : between;
}

/** Whoever touches the page has come to play, and the last throw should not wait for its bill. @param {Scene} scene */
export function fetchAhead(scene) {
  const { table } = scene;
  listen("pointerdown", () => {
    for (const kind of [between, play]) kind(scene);
    if (table.view?.settings.dice === "tally") tally(scene);
  });
  table.watch(() => table.view?.over && !table.view.game?.tally && between(scene));
}
