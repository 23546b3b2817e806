// After a game: how the chances moved, what the decisions cost, and how much of it was luck.

import { h } from "../base/dom.js";
import { loadWords, say } from "../base/words.js";
import { request } from "../link/link.js";
import { Chart } from "./review/chart.js";
import { decisions, worthMentioning } from "./review/decisions.js";
import { nightsHabits } from "./review/habits.js";
import { bill, splitTable } from "./review/split.js";
import { Fold, fetchTab, gameTitle, load, openPanel, ownNames, SOLVER_PATIENCE_MS, section } from "./shared/panel.js";

/**
 * @typedef {import("../api.js").Review} Review
 * @typedef {import("../api.js").TabGame} TabGame
 */

/** @param {{ table: import("../table/table.js").Table, number?: number }} context the latest game that has ended, by default */
export async function open({ table, number }) {
  await loadWords("coach");
  const dialog = await openPanel(() => say("review.title"), "review/chart.css", "review.css");
  const fill = async () => {
    const { games } = await fetchTab(table);
    const game = number
      ? games.find((each) => each.number === number)
      : games.filter(({ dice }) => dice !== "tally").at(-1);
    if (!game) return dialog.show(h("p", {}, say("review.none")));
    /** @type {Review} */
    const review = await request(`/api/tables/${table.code}/games/${game.number}/review`, {
      key: table.key,
      patience: SOLVER_PATIENCE_MS,
    });
    showReview(dialog, game, review, firstToShow(game, review, ownNames(table)), table);
  };
  await load(dialog, fill, say("review.loading"));
}

/**
 * The phone's own player; where it holds no seat or several, the loser. The tab has today's names, in the same order.
 * @param {TabGame} game
 * @param {Review} review
 * @param {string[]} own
 */
function firstToShow(game, { players, loser }, own) {
  const seats = own.map((name) => game.players.indexOf(name)).filter((seat) => seat >= 0);
  return seats.length === 1 ? seats[0] : Math.max(0, players.indexOf(loser ?? ""));
}

/**
 * @param {import("../base/dialog.js").Dialog} dialog
 * @param {TabGame} game
 * @param {Review} review
 * @param {number} seat whose game is shown
 * @param {import("../table/table.js").Table} table
 */
function showReview(dialog, game, review, seat, table) {
  let onlyTheirs = false;
  /** @type {typeof say} */
  const heading = (key, facts) =>
    review.method === "estimate" ? say("review.estimated", { heading: say(key, facts) }) : say(key, facts);

  /** @param {import("../api.js").Mistake} mistake */
  const showOnChart = ({ player, point }) => {
    chart.moveTo(point);
    choose(review.players.indexOf(player));
    chart.reveal();
  };
  /** @param {number} chosen */
  const choose = (chosen) => {
    seat = chosen;
    chart.highlight(seat);
    draw();
  };
  /** @param {boolean} only */
  const filter = (only) => {
    onlyTheirs = only;
    draw();
  };

  const draw = () =>
    dialog.show(
      verdict(game, review),
      chartSection,
      section(heading("review.split.title"), bill(review, seat)),
      habitOf(game.players[seat]),
      section(
        heading("review.mistakes.title"),
        decisions(review, { player: review.players[seat], onlyTheirs, filter, fold, showOnChart }),
      ),
      section(heading("review.split.everyone"), splitTable(review)),
      h("p.muted", {}, say(`review.method.${review.method}.about`)),
    );
  const habitOf = nightsHabits(table, heading, draw);
  const fold = new Fold(3, 10, draw);
  const chart = new Chart(game, review, review.mistakes.filter(worthMentioning), choose);
  // Made once: a section made anew would take the chart out of the dialog, and the focus with it.
  const chartSection = section(heading("review.chart.title"), chart.element);
  choose(seat);
}

/**
 * @param {TabGame} game
 * @param {Review} review
 */
function verdict(game, review) {
  const count = review.splits.reduce((sum, split) => sum + split.called_turns, 0);
  return h(
    ".review-verdict",
    {},
    h(
      "p.muted",
      {},
      gameTitle(game),
      h("span.review-method", { "data-method": review.method }, say(`review.method.${review.method}.name`)),
    ),
    h("p.review-cause", {}, cause(review)),
    count > 0 && h("p.muted", {}, say("review.called", { count })),
  );
}

/** @param {Review} review */
function cause({ splits, loser: name }) {
  const split = splits.find(({ player }) => player === name);
  if (!split) return say("review.unfinished");
  if (split.called_turns && !split.decisions) return say("review.verdict.called", { name });
  const parts = /** @type {const} */ (["luck", "own", "others"]);
  const largest = parts.reduce((one, other) => (split[other] > split[one] ? other : one));
  return say(`review.verdict.${largest}`, { name });
}
