// The coach's figure for every move. Tapping one sets its dice aside; the throw is still the player's to make.

import { h } from "../base/dom.js";
import { percent, say } from "../base/words.js";
import { moveInWords } from "../panels/shared/move-words.js";
import { reasonInWords } from "../play/coach.js";
import { isThrow, keptBy } from "../play/moves.js";
import { positionOf } from "../table/playback.js";
import { openLiveDialog } from "./live.js";

/** @param {import("../table/scene.js").Scene} scene */
export function open(scene) {
  const { advice, odds, view, keeping, mayMove } = scene;
  return openLiveDialog(scene, say("page.coach.name"), ({ close }) => {
    if (positionOf(scene.table.view) !== positionOf(view)) close();
    const pick = (/** @type {string} */ move) => () => {
      if (mayMove && isThrow(move)) keeping?.choose(keptBy(move));
      scene.draw();
      close();
    };
    return [
      odds?.why && h("p", {}, reasonInWords(odds.why, view.game?.turn?.dice ?? [])),
      h(
        "p.muted",
        {},
        say("page.coach.each-move", { name: view.to_move }),
        " ",
        say(`page.coach.method.${odds?.method}`),
      ),
      h(
        "div",
        {},
        advice.map(({ move, lose }) =>
          h(
            "button.row",
            { onclick: pick(move) },
            h("span.advice", {}, moveInWords(move, view.game?.turn?.dice ?? [])),
            h("b", {}, percent(lose, 1)),
          ),
        ),
      ),
    ];
  });
}
