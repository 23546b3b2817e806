// A game under way: what lies in the tray, and the line beneath it.

import { h, loadStyle } from "../base/dom.js";
import { isolate, loadWords, say } from "../base/words.js";
import { onDemand } from "../table/on-demand.js";
import { whoseTurn } from "../table/seats.js";
import { diceOnFelt, turnButtons } from "./dice.js";
import { callOf, reasonText } from "./moves.js";
import { rollOffBoard, roundBoard } from "./result.js";
import { thumbBar } from "./thumb-bar.js";

export { payOut } from "./result.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/** Only for the phones that keep score of real dice. */
const realDice = onDemand(() => [import("./real-dice.js"), loadStyle(new URL("real-dice.css", import.meta.url))]);
const coach = onDemand(() => [
  import("./coach.js"),
  loadStyle(new URL("coach.css", import.meta.url)),
  loadWords("coach"),
]);

/**
 * @param {Scene} scene
 * @returns {import("../table/filling.js").Parts}
 */
export function parts(scene) {
  const entering = scene.keepsScore ? realDice(scene)?.entryParts(scene) : undefined;
  const board = entering ? undefined : boardOf(scene);
  return {
    diceTray: [
      scene.running && plate(scene),
      h(".corners", {}, board ? undefined : toBeat(scene), stack(scene)),
      ...(entering ? [entering.pad] : diceOnFelt(scene, Boolean(board))),
      board,
    ],
    caption: [
      (entering ? undefined : turnButtons(scene)) ?? h("p", {}, caption(scene, Boolean(entering))),
      entering || !scene.view.settings.coach ? undefined : coach(scene)?.coachLine(scene),
    ],
    thumbBar: entering?.thumbBar ?? thumbBar(scene),
  };
}

/** @param {Scene} scene */
function boardOf(scene) {
  const { game, result, beat } = scene;
  if (result) return roundBoard(game, result);
  return beat === "rest" && game.last?.roll_off ? rollOffBoard(scene) : undefined;
}

/** The brass plate on the rim. @param {Scene} scene */
function plate(scene) {
  const { deadline } = scene.game;
  const text = whoseTurn(scene);
  const seconds = deadline && Math.max(0, Math.ceil(deadline - scene.table.now));
  return h(
    ".plate",
    {},
    h("h2", { style: { "--letters": text.length } }, text),
    deadline &&
      h(
        "span.countdown",
        { role: "timer", class: Number(seconds) <= 5 && "short" },
        say("page.play.seconds", { seconds }),
      ),
  );
}

/** @param {Scene} scene */
function toBeat({ game }) {
  const turn = game.turns.find(({ player }) => player === game.to_beat);
  if (!turn) return undefined;
  return h(
    "p.to-beat",
    {},
    h("small", {}, say("page.play.to-beat"), " · ", h("bdi", {}, game.players[turn.player])),
    " ",
    h("b.display", {}, callOf(turn, game)),
  );
}

/** What nobody holds yet of the pile, and how much of it this round is about. @param {Scene} scene */
function stack(scene) {
  const count = scene.score.stack;
  const atStake = scene.game.at_stake;
  if (count === undefined || count === null) return undefined;
  return h(
    ".stack-corner",
    {},
    atStake
      ? h("p.at-stake", {}, h("b.display", {}, atStake), " ", h("small", {}, say("page.play.at-stake")))
      : undefined,
    h(
      ".pile",
      {
        class: !count && "empty",
        role: "img",
        "aria-label": say("page.play.stack", { count }),
        style: { "--count": count },
      },
      Array.from({ length: count }, (_, nth) => h("i", { style: { "--nth": nth, "--shift": ((nth * 7) % 5) - 2 } })),
      h("b.display", {}, count),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {boolean} entering whether a keypad has the felt, where the reasons would stand
 */
function caption(scene, entering) {
  const { game, result, view, running } = scene;
  const name = (/** @type {{ player: number }} */ { player }) => game.players[player];
  if (!running) return undefined;
  if (game.undone) return say("page.real.undone", { name: name(game.undone) });
  if (result)
    return entering ? result.reasons.map(reasonText).join(" ") : say("page.play.opens", { name: view.to_move });
  if (game.last?.by === "timer") return say("page.play.timed-out", { name: name(game.last) });
  if (game.phase === "roll-off") return say("page.play.roll-off");
  if (game.reason) return reasonText(game.reason);
  if (game.phase === "lift") return say("page.play.lifting");
  const turn = game.turns.at(-1);
  return turn ? `${isolate(name(turn))}: ${callOf(turn, game)}` : say("page.play.opens", { name: view.to_move });
}
