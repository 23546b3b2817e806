// The trace that corrections leave, for all to see.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { language, say } from "../base/words.js";
import { gameDetails, roundName, tableName } from "./texts.js";

/** @import { CardCorrection, CardGame, TournamentView } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

/** The latest first. @param {Tournament} tournament */
export const correctionsView = ({ view }) => view.corrections.map((correction) => slip(view, correction)).reverse();

/**
 * Writes a game. If that comes after the next draw, the organiser learns at once what it would have changed.
 * @param {Tournament} tournament
 * @param {{ table: number, game: number, loser: string | null, was: CardGame | null } & Record<string, unknown>} order
 */
export async function writeGame(tournament, order) {
  const known = tournament.view.corrections.length;
  const { table, game, loser } = order;
  const what = loser ? say("tournament.game.lost", { name: loser }) : say("tournament.correction.no-game");
  const label = `${tableName(table)}, ${say("tournament.game.name", { game })}: ${what}`;
  if ((await tournament.enter(order, label)) !== "stored") return;
  const { view } = tournament;
  const latest = view.corrections.slice(known).at(-1);
  if (!latest?.late && !latest?.changes_cut) return;
  const done = h("button.button.primary", { onclick: () => dialog.close() }, say("tournament.done"));
  const dialog = openDialog(say("tournament.correction.made"), slip(view, latest), done);
}

/**
 * @param {TournamentView} view
 * @param {CardCorrection} correction
 */
function slip(view, { at, round, table, game, before, after, settled, changes_cut, better, worse }) {
  const line = (/** @type {"before" | "after"} */ when, /** @type {CardGame | null} */ outcome) =>
    h(
      "p",
      {},
      h("b", {}, say(`tournament.correction.${when}`), " "),
      outcome
        ? [say("tournament.game.lost", { name: outcome.loser }), ...gameDetails(view, outcome)].join(" · ")
        : say("tournament.correction.no-game"),
    );
  const time = new Date(at * 1000).toLocaleString(language, { dateStyle: "short", timeStyle: "short" });
  const verdict = [
    say(`tournament.correction.${settled ? "would-change-cut" : "changes-cut"}`),
    better.length > 0 && say("tournament.correction.better", { names: better }),
    worse.length > 0 && say("tournament.correction.worse", { names: worse }),
  ];
  return h(
    "section.paper.slip",
    {},
    h("b.display", {}, tableName(table), " · ", say("tournament.game.name", { game })),
    h("small", {}, roundName(view, round), " · ", time),
    line("before", before),
    line("after", after),
    changes_cut
      ? h("p.cut-changed", {}, verdict.filter(Boolean).join(" "))
      : settled && h("small", {}, say("tournament.correction.same-cut")),
  );
}
