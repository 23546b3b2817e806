// A player's costliest habit over the table's games. All of those must be reviewed for it, so it comes after the rest.

import { h } from "../../base/dom.js";
import { explain, language, say } from "../../base/words.js";
import { request } from "../../link/link.js";
import { SOLVER_PATIENCE_MS, section } from "../shared/panel.js";

/**
 * @param {import("../../table/table.js").Table} table
 * @param {typeof say} heading
 * @param {() => void} redraw
 * @returns {(player: string) => HTMLElement} the section for a player of the tab
 */
export function nightsHabits(table, heading, redraw) {
  /** @type {import("../../api.js").Habits | undefined} */
  let night;
  let instead = say("panel.loading");
  request(`${table.path}/habits`, { key: table.key, patience: SOLVER_PATIENCE_MS })
    .then(
      (answer) => {
        night = answer;
      },
      (error) => {
        instead = explain(error);
      },
    )
    .then(redraw);
  return (player) =>
    night
      ? section(heading("habit.title", { count: night.games }), card(player, night.habits))
      : section(heading("habit.heading"), h("p.muted", {}, instead));
}

/**
 * @param {string} player
 * @param {import("../../api.js").Habit[]} habits
 */
function card(player, habits) {
  const habit = habits.find((each) => each.player === player);
  const name = [h("bdi", {}, player), ": "];
  if (!habit) return h("p.review-habit", {}, name, say("habit.none"));
  const points = (100 * habit.cost).toLocaleString(language, { maximumFractionDigits: habit.cost < 0.001 ? 2 : 1 });
  const what = h("strong", {}, name, say(`habit.${habit.code}`), ". ");
  return h("p.review-habit", {}, what, say("habit.cost", { count: habit.count, points }));
}
