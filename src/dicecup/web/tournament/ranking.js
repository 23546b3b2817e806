// The ranking, with the line of the cut; and the winner and the prize.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { nameList } from "../club/widgets.js";
import { matches, searchField } from "./fields.js";
import { lives } from "./lives.js";
import { openArrival, openPerson } from "./person.js";
import { featName, tableName } from "./texts.js";

/** @import { Ranked, TournamentView } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

/** More than these are hard to find by eye. */
const FEW = 12;

let sought = "";
addEventListener("left", () => {
  sought = "";
});

/** @param {Tournament} tournament */
export function rankingView(tournament) {
  const { view, organises } = tournament;
  const last = lastBeforeTheCut(view);
  const search = (/** @type {string} */ text) => {
    sought = text;
    tournament.tell();
  };
  const lines = view.ranking
    .filter(({ name }) => matches(name, sought))
    .map((each) =>
      h(
        "li",
        { key: each.name },
        line(tournament, each),
        each === last && !sought && h("p.cut-line", {}, cutInWords(view)),
      ),
    );
  return [
    // Someone who drops out before the draw makes the list shorter, and the field must stay to be emptied.
    (view.ranking.length > FEW || sought) && searchField(say("tournament.ranking.search"), sought, search),
    h(
      "section.paper.leaf",
      {},
      h(
        ".board-head",
        {},
        h("b.display", {}, say("tournament.view.ranking")),
        h("span", {}, say(view.schedule.rounds ? "tournament.ranking.points" : "tournament.sheet.lives")),
      ),
      h("ol.ranks", {}, lines),
      !lines.length && h("p.board-line", {}, say("tournament.ranking.nobody")),
    ),
    !view.winner && prize(view),
    organises &&
      view.can_arrive &&
      h("button.button", { onclick: () => openArrival(tournament) }, icon("plus"), say("tournament.arrive.title")),
  ];
}

/** Whom the cut's line follows, while the points decide it. @param {TournamentView} view */
export function lastBeforeTheCut({ ranking, schedule, stages }) {
  const isOpen = !stages.includes("knock-out") && ranking.some(({ games }) => games);
  const inside = ranking.filter(({ place, status }) => place <= schedule.cut && status !== "dropped");
  return isOpen && inside.length < ranking.length ? inside.at(-1) : undefined;
}

/** How many are `level` at which `place`, if only `count` of them can go on. @param {TournamentView} view */
export function tieAtTheCut(view) {
  const place = lastBeforeTheCut(view)?.place ?? 0;
  const level = view.ranking.filter((each) => each.place === place).length;
  const count = view.schedule.cut - place + 1;
  return level > count ? { place, level, count } : undefined;
}

/** @param {TournamentView} view */
function cutInWords(view) {
  const tie = tieAtTheCut(view);
  return tie ? say("tournament.ranking.cut-tied", tie) : say("tournament.ranking.cut", view.schedule);
}

/**
 * @param {Tournament} tournament
 * @param {Ranked} player
 */
function line(tournament, player) {
  const { view } = tournament;
  const { name, place, points, losses, all_feats, table, status, missed, last_round } = player;
  const hasPoints = view.schedule.rounds > 0;
  const facts = [
    !hasPoints && status === "out"
      ? say("tournament.ranking.out-in", { round: last_round })
      : table && !view.winner && status !== "dropped" && tableName(table),
    missed > 0 && say("tournament.ranking.missed", { count: missed }),
    losses > 0 && say("tournament.lost", { count: losses }),
    all_feats > 0 && `${featName(view)} ×${all_feats}`,
  ];
  const isTagged = status !== "in" && status !== "out" && !(status === "through" && player.lives);
  return h(
    "button.board-line",
    { onclick: () => openPerson(tournament, name) },
    h("span.rank", { class: status === "winner" && "first" }, place),
    h(
      "span.grow",
      {},
      h("span.who", {}, h("bdi", {}, name), isTagged && h("span.tag", {}, say(`tournament.sheet.statuses.${status}`))),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    player.lives ? lives(player.lives) : null,
    hasPoints && h("span.whole", {}, points),
  );
}

/** @param {TournamentView} view */
export const honours = (view) =>
  view.winner &&
  h(
    ".honours",
    { role: "status" },
    h(".honour.winner", {}, h("small", {}, say("tournament.winner")), h("bdi.display", {}, view.winner)),
    prize(view),
  );

/** @param {TournamentView} view */
const prize = (view) =>
  view.feat_prize &&
  h(
    ".honour.prize",
    {},
    h("small", {}, say("tournament.prize", { feat: featName(view), count: view.feat_prize.count })),
    h(
      "b",
      {},
      view.feat_prize.names.length > FEW
        ? say("tournament.round.players", { count: view.feat_prize.names.length })
        : nameList(view.feat_prize.names),
    ),
  );
