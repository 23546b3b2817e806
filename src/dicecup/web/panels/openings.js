// The card of best openings, as the solver finds them under the table's rules.

import { h } from "../base/dom.js";
import { loadWords, say } from "../base/words.js";
import { request } from "../link/link.js";
import { moveInWords } from "./shared/move-words.js";
import { load, openPanel, SOLVER_PATIENCE_MS } from "./shared/panel.js";

/** @param {{ table: import("../table/table.js").Table }} context */
export async function open({ table }) {
  await loadWords("coach");
  const dialog = await openPanel(() => say("openings.title"), "openings.css");
  await load(dialog, async () => {
    /** @type {import("../api.js").Openings} */
    const { method, players, openings } = await request(`${table.path}/openings`, {
      key: table.key,
      patience: SOLVER_PATIENCE_MS,
    });
    if (!openings.length) return dialog.show(h("p", {}, say("openings.none")));
    const cards = openings.map((opening) => card(opening, players));
    dialog.show(
      h("p.muted", {}, say("openings.about"), " ", method === "estimate" && say("openings.estimate")),
      h("ul.openings", {}, cards),
    );
  });
}

/**
 * @param {import("../api.js").Opening} opening
 * @param {number[]} players
 */
function card({ throws, moves }, players) {
  const advice = [...new Set(moves)].map((move) => {
    const sizes = players.filter((_, at) => moves[at] === move);
    return h(
      "p",
      {},
      h("span.opening-move", {}, moveInWords(move, throws[0])),
      h("small", {}, say("openings.players", { sizes })),
    );
  });
  const spelt = throws.map((dice) => h("li", {}, dice.join("-")));
  return h("li.opening.felt.panel-felt", {}, h("ul.opening-throws", {}, spelt), advice);
}
