// A die seen from above. Its size is the CSS property --die.

import { h } from "./dom.js";
import { say } from "./words.js";

/**
 * A row of dice, read out as one picture. A face of 0 is a die that nobody has seen.
 * @param {number[]} faces
 * @param {{ marked?: number[] }} [options] `marked`: the positions of the dice to pick out, such as the kept ones
 */
export function diceRow(faces, { marked = [] } = {}) {
  const label = faces.map((face) => face || say("page.covered")).join(" ");
  return h(
    "span.dice-row",
    { role: "img", "aria-label": say("page.dice", { faces: label }) },
    faces.map((face, at) => die(face, marked.includes(at))),
  );
}

/** One die, with no label of its own. @param {number} face */
export const die = (face, marked = false) => h("span.die", { class: marked && "marked", "data-face": face });
