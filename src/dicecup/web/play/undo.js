// Taking back the last entry of real dice.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";

/** @param {import("../table/scene.js").Scene} scene */
export function undoButton(scene) {
  if (!scene.keepsScore) return undefined;
  const canUndo = Boolean(scene.game.can_undo);
  return h(
    "button.button.undo",
    { "aria-disabled": !canUndo || !scene.settled, onclick: () => canUndo && scene.play("undo") },
    icon("undo"),
    say("page.real.undo"),
  );
}
