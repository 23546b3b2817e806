// A table that referees itself: one question, and a large tile for each answer.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { clubLink } from "../between/finale.js";
import { betweenGames } from "../between/next-game.js";
import { isLate } from "../link/queue.js";
import { opensPanel } from "../table/dialogs.js";
import { undoTapButton, waitingTaps } from "../table/entries.js";
import { joining } from "../table/joining.js";
import { debt, unfinished } from "../table/stake.js";
import { dealInButtons, dealtIn, FEWEST_PLAYERS, startButtons } from "../table/starting.js";
import { tiles } from "./tiles.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../api.js").TallyView} TallyView
 */

/**
 * @param {Scene} scene
 * @returns {import("../table/filling.js").Parts}
 */
export function parts(scene) {
  const { view, game, running } = scene;
  const tally = /** @type {TallyView} */ (game.tally);
  const part = partAt(scene, tally, running ? losses(tally) : 0);
  // The game in sight is behind the taps that wait, so its question would mislead.
  const question = waitingTaps(scene.table).some(isLate) ? "waiting.who" : `${running ? "who" : "who-next"}.${part}`;
  return {
    seats: h(
      ".tally-head",
      { role: "status" },
      running ? h("p.tally-last", {}, lastEntry(scene, tally)) : ending(scene),
      h("h2", {}, say(view.tournament?.done ? "tournament.at-table.done" : `tally.${question}`)),
    ),
    diceTray: tiles(scene, tally, part),
    caption: running ? note(scene) : betweenGames(scene),
    thumbBar: thumbBar(scene),
  };
}

/** @param {TallyView} tally */
const losses = ({ entries }) => entries.filter(({ move }) => move === "lost").length;

/**
 * The part of this game that follows so many losses.
 * @param {Scene} scene
 * @param {TallyView} tally
 * @param {number} lost
 */
function partAt({ game }, { halves }, lost) {
  const hasHalves = halves.length > 0 || game.score.stage === "half.1";
  return hasHalves ? ["first", "second", "final"][lost] : "game";
}

/**
 * So that everyone sees what was entered, and what an undo takes back.
 * @param {Scene} scene
 * @param {TallyView} tally
 */
function lastEntry(scene, tally) {
  const last = tally.entries.at(-1);
  if (!last) return say("tally.how");
  const name = scene.game.players[last.player];
  if (last.move === "feat") return say("tally.threw", { name, feat: say(`club.feat.${tally.feat}`) });
  return say(`tally.lost.${partAt(scene, tally, losses(tally) - 1)}`, { name });
}

/** The bill, small enough to leave the tiles where they are. @param {Scene} scene */
function ending(scene) {
  const { game, view } = scene;
  const hasLateFeat = game.tally?.entries.at(-1)?.move === "feat";
  if (!view.loser) return h("p.tally-last", {}, unfinished(view));
  return h(
    "p.tally-bill.paper.display",
    { key: game.number },
    h("span", {}, h("bdi", {}, view.loser), " ", debt(scene)),
    game.tally && hasLateFeat && h("small", {}, lastEntry(scene, game.tally)),
    (game.struck || game.bought) && h("small", {}, say(game.struck ? "page.finale.struck" : "page.finale.bought")),
  );
}

/** @param {Scene} scene */
function note({ view, game }) {
  const late = view.seats.filter(({ seat, left, sitting_out }) => !left && !sitting_out && !game.seats.includes(seat));
  return late.length > 0 && h("p", {}, say("tally.next-game", { names: late.map(({ name }) => name) }));
}

/** @param {Scene} scene */
function thumbBar(scene) {
  const { table, running } = scene;
  const isStuck = !running && (table.asleep || dealtIn(table).length < FEWEST_PLAYERS);
  const wayIn = isStuck ? startButtons(scene, say("page.finale.next")) : dealInButtons(scene);
  return [
    h(
      ".thumb-bar-row",
      {},
      scene.keepsScore && undoTapButton(table),
      h("button.button", { onclick: opensPanel("tab", scene) }, icon("tab"), say("page.finale.tab")),
      clubLink(scene),
    ),
    table.belongs ? wayIn : joining(scene),
  ].flat();
}
