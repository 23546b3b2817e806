// The costliest decisions, each with the better move.

import { choices } from "../../base/controls.js";
import { diceRow } from "../../base/die.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { say } from "../../base/words.js";
import { moveInWords } from "../shared/move-words.js";
import { signedPoints, tenths } from "./split.js";

/** @typedef {import("../../api.js").Mistake} Mistake */

/** @param {Mistake} mistake */
export const worthMentioning = ({ cost }) => tenths(cost) > 0;

/**
 * @param {import("../../api.js").Review} review
 * @param {object} state
 * @param {string} state.player the one whom the chart picks out
 * @param {boolean} state.onlyTheirs
 * @param {(onlyTheirs: boolean) => void} state.filter
 * @param {import("../shared/panel.js").Fold} state.fold
 * @param {(mistake: Mistake) => void} state.showOnChart
 */
export function decisions(review, { player, onlyTheirs, filter, fold, showOnChart }) {
  if (!review.splits.some((split) => split.decisions)) return h("p", {}, say("review.mistakes.no-decisions"));
  const all = review.mistakes.filter(worthMentioning);
  const listed = all.filter((mistake) => !onlyTheirs || mistake.player === player);
  const cards = fold.head(listed).map((mistake) => card(mistake, () => showOnChart(mistake)));
  /** @type {[boolean, import("../../base/dom.js").Child][]} */
  const whose = [
    [false, say("review.mistakes.everyone")],
    [true, h("bdi", {}, player)],
  ];
  return [
    all.length > 0 && choices(say("review.mistakes.whose"), whose, onlyTheirs, filter),
    cards.length ? h("ol.decisions", {}, cards) : h("p", {}, say("review.mistakes.none")),
    fold.button(listed),
  ];
}

/**
 * @param {Mistake} mistake
 * @param {() => void} onclick
 */
function card({ point, player, round, throws, dice, move, better, cost }, onclick) {
  const when = say(throws ? "review.mistakes.when" : "review.mistakes.when-first", { round, count: throws });
  /** @type {(name: string, shown: import("../../base/dom.js").Child) => HTMLElement[]} */
  const line = (name, shown) => [
    h("dt", { class: name }, say(`review.mistakes.${name}`)),
    h("dd", { class: name }, shown),
  ];
  return h(
    "li.decision.felt.panel-felt",
    { key: point },
    h(
      ".decision-head",
      {},
      h("p.grow", {}, h("strong", {}, h("bdi", {}, player)), h("small", {}, when)),
      h(
        "p.decision-cost",
        {},
        h("span.display", {}, signedPoints(tenths(cost))),
        h("small", {}, say("review.mistakes.cost")),
      ),
    ),
    h(
      "dl",
      {},
      dice.length > 0 && line("had", diceRow(dice)),
      line("played", moveInWords(move, dice)),
      line("better", moveInWords(better, dice)),
    ),
    h("button.button.quiet", { onclick }, icon("chart"), say("review.mistakes.show")),
  );
}
