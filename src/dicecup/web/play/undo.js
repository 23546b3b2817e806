// Taking back the last entry of real dice.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";

/**
 * @param {import("../table/scene.js").Scene} scene
 * @param {boolean} [isSquare] only its icon, for a crowded row
 */
export function undoButton(scene, isSquare = false) {
  if (!scene.keepsScore) return undefined;
  const canUndo = Boolean(scene.game.can_undo);
  return h(
    isSquare ? "button.button.square" : "button.button.undo",
    { "aria-disabled": !canUndo || !scene.settled, onclick: () => canUndo && scene.play("undo") },
    icon("undo"),
    isSquare ? h("span.unseen", {}, say("page.real.undo")) : say("page.real.undo"),
  );
}
