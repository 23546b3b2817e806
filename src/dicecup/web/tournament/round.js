// A round's draw: a beer mat for each table, and which of them still play.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/toast.js";
import { say } from "../base/words.js";
import { tally } from "../club/widgets.js";
import { openCard } from "./card.js";
import { clock, isUnderWay, openClock } from "./clock.js";
import { lives } from "./lives.js";
import { openArrival } from "./person.js";
import { fitted, roundName, stillPlaying, tableName, tableState } from "./texts.js";

/** @import { TournamentTable } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

/** @param {Tournament} tournament */
export function roundView(tournament) {
  const { view, shown, earlier } = tournament;
  if (!view.round) return beforeTheDraw(tournament);
  // With many tables, the organiser looks for the ones that hold the room up.
  const tables = [...shown.tables].sort((one, other) => (tournament.organises ? +one.done - +other.done : 0));
  return [
    roundBar(tournament),
    !earlier && !view.winner && status(tournament),
    h(
      "ul.mats",
      {},
      tables.map((table) => h("li", { key: table.number }, mat(tournament, table))),
    ),
    h("p.muted.aside", {}, say("tournament.seed.line", view), " ", repeatsLine(shown)),
  ];
}

/** @param {Tournament["shown"]} round */
const repeatsLine = ({ round, stage, repeats: count }) =>
  round > 1 &&
  stage === "qualifying" &&
  say(count ? "tournament.seed.repeats" : "tournament.seed.no-repeats", { count });

/** @param {Tournament} tournament */
function beforeTheDraw(tournament) {
  const { view, organises } = tournament;
  const count = view.ranking.filter(({ status }) => status !== "dropped").length;
  return [
    h(
      "section.blank.paper",
      {},
      tally(5),
      h("h2", {}, say("tournament.round.players", { count })),
      h("p", {}, say(organises ? "tournament.round.before.organiser" : "tournament.round.before.look")),
      h("small", {}, say("tournament.seed.line", view)),
    ),
    organises &&
      h("button.button", { onclick: () => openArrival(tournament) }, icon("plus"), say("tournament.arrive.title")),
  ];
}

/** @param {Tournament} tournament */
function roundBar(tournament) {
  const { view, shown } = tournament;
  const step = (/** @type {"back" | "next"} */ way, /** @type {number} */ to) => {
    const isThere = to >= 1 && to <= view.round;
    const onclick = () => isThere && tournament.showRound(to).catch(complain);
    const label = say(`tournament.round.${way}`);
    return h("button.icon-button", { "aria-label": label, "aria-disabled": !isThere, onclick }, icon(way));
  };
  return h(
    ".period",
    {},
    step("back", shown.round - 1),
    h("h2", {}, roundName(view, shown.round)),
    step("next", shown.round + 1),
  );
}

/** @param {Tournament} tournament */
function status(tournament) {
  const face = clock(tournament);
  return h(
    ".round-status",
    {},
    h("p.grow", { role: "status" }, stillPlaying(tournament.view)),
    tournament.organises && isUnderWay(tournament)
      ? h(
          "button.button",
          { onclick: () => openClock(tournament) },
          h("span", { class: face && "unseen" }, say("tournament.clock.title")),
          face,
        )
      : face,
  );
}

/**
 * @param {Tournament} tournament
 * @param {TournamentTable} table
 */
const mat = (tournament, table) =>
  h(
    "button.mat",
    { class: table.done ? "done" : "paper", onclick: () => openCard(tournament, table.number) },
    h("b.display", {}, tableName(table.number), table.next_game === null && icon("check")),
    h("small", {}, tableState(table)),
    table.players.map((name) => seatLine(table, name)),
  );

/**
 * A name, with the lives that are left or the games that are lost.
 * @param {TournamentTable} table
 * @param {string} name
 */
export function seatLine(table, name) {
  const left = table.lives[name];
  const count = table.games.filter(({ loser }) => loser === name).length;
  const lost = count > 0 && h("span", { role: "img", "aria-label": say("tournament.lost", { count }) }, tally(count));
  return h(
    "span.seat-line",
    { key: name, class: (left === 0 || table.dropped.includes(name)) && "out" },
    fitted(name),
    table.to_play ? lost : lives(left),
  );
}
