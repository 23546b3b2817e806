// Keeping score of real dice: a keypad on the felt, for a call or for a throw die by die.

import { choices } from "../base/controls.js";
import { diceRow, die } from "../base/die.js";
import { h } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { isolate, say } from "../base/words.js";
import { callPad } from "./call-pad.js";
import { callOf, finishedTurn, keptBy } from "./moves.js";
import { again, enter, FACES, key, pad } from "./pad.js";
import { moveButton } from "./thumb-bar.js";
import { undoButton } from "./undo.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/**
 * The keypad and its thumb bar; nothing while dice that were entered lie on the felt, to be kept or stood on.
 * @param {Scene} scene
 */
export function entryParts(scene) {
  const { game, view, entry } = scene;
  if (scene.overtaken) return overtaken(scene);
  if (game.phase === "roll-off")
    return { pad: dicePad(scene, "roll", [], 1), thumbBar: h(".thumb-bar-row", {}, undoButton(scene)) };
  if (entry.move) return { pad: dicePad(scene, entry.move, keptBy(entry.move)), thumbBar: cancelButton(scene) };
  if (!game.calls?.length) return undefined;
  const byDice = Boolean(recall("die-by-die", false));
  const open = ["roll", "lift"].find((move) => view.legal.includes(move));
  const mayCover = byDice && view.legal.includes("roll covered");
  const setByDice = (/** @type {boolean} */ chosen) => {
    remember("die-by-die", chosen);
    enter(scene, []);
  };
  /** @type {[boolean, string][]} */
  const ways = [
    [false, say("page.real.by-call")],
    [true, say("page.real.by-dice")],
  ];
  return {
    pad: byDice ? (open ? dicePad(scene, open, game.turn?.kept ?? []) : h(".cup")) : callPad(scene, game.calls),
    thumbBar: [
      mayCover ? h(".thumb-bar-row", {}, moveButton(scene, "roll covered", !open)) : undefined,
      h(".thumb-bar-row", {}, undoButton(scene), choices(say("page.real.way"), ways, byDice, setByDice)),
    ],
  };
}

/** With no keys under the thumb, the rest of a half-made entry cannot become the next player's. @param {Scene} scene */
function overtaken(scene) {
  const { game } = scene;
  const turn = game.undone ? undefined : finishedTurn(game);
  const onclick = () => {
    scene.overtaken = false;
    scene.draw();
  };
  return {
    pad: h(
      ".overtaken",
      { role: "alert" },
      h("p", {}, say("page.real.overtaken")),
      turn && h("b.display", {}, `${isolate(game.players[turn.player])}: ${callOf(turn, game)}`),
    ),
    thumbBar: h(
      ".thumb-bar-row",
      {},
      undoButton(scene),
      h("button.button.primary.big", { key: "main", onclick }, say("page.ok")),
    ),
  };
}

/**
 * @param {Scene} scene
 * @param {string} move
 * @param {number[]} kept
 */
function dicePad(scene, move, kept, count = scene.game.dice_count - kept.length) {
  const { taps } = scene.entry;
  /** @param {number} face */
  const add = (face) => {
    const faces = [...taps, String(face)];
    if (faces.length === count) scene.play(move, { dice: faces.map(Number) });
    enter(scene, faces);
  };
  const shown = [...kept, ...taps.map(Number), ...Array(count - taps.length).fill(0)];
  return pad(
    scene,
    diceRow(shown, { marked: [...kept.keys()] }),
    FACES.map((face) =>
      key(
        scene,
        `die ${face}`,
        [die(face), h("span.unseen", {}, say("page.play.die", { face }))],
        () => add(face),
        again(scene, face),
      ),
    ),
  );
}

/** @param {Scene} scene */
function cancelButton(scene) {
  const onclick = () => {
    scene.entry = { taps: [] };
    scene.draw();
  };
  return h(".thumb-bar-row", {}, h("button.button", { onclick }, say("page.cancel")));
}
