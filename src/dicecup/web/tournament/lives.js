// A knock-out's lives, as hearts. Every tally loads this.

import { h } from "../base/dom.js";
import { say } from "../base/words.js";

const HEARTS_DRAWN = 3;

/** @param {number} count */
export const lives = (count) =>
  h(
    "span.lives",
    { role: "img", "aria-label": say("tournament.lives", { count }) },
    count > HEARTS_DRAWN ? `♥\ufe0e${count}` : "♥\ufe0e".repeat(count),
  );
