// A player's score on their mat, in whatever marks the game has.

import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { infoOf } from "./games.js";

const PILE_DRAWN = 13;

/** @type {(count: number, tag: string, sign?: string) => HTMLElement[]} */
const times = (count, tag, sign) => Array.from({ length: count }, () => h(tag, {}, sign));

/** In the order in which they lie. @type {Record<string, (count: number, sign?: string) => HTMLElement[]>} */
const LOOKS = {
  badge: (count, sign) => times(count, "i", sign),
  pile: (count) => [h("b", {}, count), ...times(Math.min(count, PILE_DRAWN), "i")],
  track: (count) => times(count, "i"),
};

/**
 * @param {import("../api.js").GameView} game
 * @param {import("../api.js").ScoreView} score
 * @param {number} player
 */
export function marksOf(game, score, player) {
  const { marks } = infoOf(game);
  const inOrder = Object.keys(LOOKS).flatMap((look) => marks.filter((mark) => mark.look === look));
  return inOrder.map(({ name, look, sign }) => {
    const count = score.marks?.[name]?.[player];
    if (!count) return undefined;
    return h(
      `span.${look}-mark`,
      { role: "img", "aria-label": say(`mark.${name}`, { count }) },
      LOOKS[look](count, sign),
    );
  });
}
