// A tournament's page: its tables, its ranking, and for the organiser the one thing to do next.

import { homeAddress, onPhone } from "../base/addresses.js";
import { choices } from "../base/controls.js";
import { confirmed } from "../base/dialog.js";
import { h, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { stage } from "../club/widgets.js";
import { keepClockRunning } from "./clock.js";
import { correctionsView } from "./corrections.js";
import { absence, notice } from "./fields.js";
import { openLinks } from "./links.js";
import { openExport, openMenu } from "./menu.js";
import { ownPlace } from "./own-place.js";
import { honours, rankingView } from "./ranking.js";
import { roundView } from "./round.js";

/** @import { Tournament } from "./tournament.js" */
/** @typedef {keyof typeof VIEWS} ViewName */

const LONG_NAME = 16;
const VIEWS = { tables: roundView, ranking: rankingView, corrections: correctionsView };

/** Until one is chosen, it follows the tournament. @type {ViewName | undefined} */
let chosen;

/** @param {Tournament} tournament */
export async function showTournament(tournament) {
  chosen = undefined;
  tournament.watch(() => {
    if (tournament.gone) for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    render(stage, tournament.isLoaded && !tournament.gone ? page(tournament) : absence(tournament));
  });
  keepClockRunning(tournament);
  await tournament.follow();
  if (!onPhone() && tournament.organises && recall("tournament-is-new", "") === tournament.id) {
    remember("tournament-is-new", null);
    openLinks(tournament, "organiser");
  }
}

/** @param {Tournament} tournament */
function page(tournament) {
  const { name, corrections, winner } = tournament.view;
  const view = chosen ?? (winner ? "ranking" : "tables");
  const views = /** @type {ViewName[]} */ (["tables", "ranking", ...(corrections.length ? ["corrections"] : [])]);
  const show = (/** @type {ViewName} */ wanted) => {
    chosen = wanted;
    tournament.tell();
  };
  document.title = `${name} · dicecup`;
  return h(
    "main.club.tournament",
    { class: tournament.organises && "actions-aside" },
    h(
      "header.club-head",
      {},
      h("a.icon-button", { href: homeAddress, "aria-label": say("club.home") }, icon("home")),
      h("h1", { dir: "auto", class: name.length > LONG_NAME && "long" }, name),
      h(
        "button.icon-button",
        { "aria-label": say("tournament.menu.title"), onclick: () => openMenu(tournament) },
        icon("menu"),
      ),
    ),
    notice(tournament.problem),
    honours(tournament.view),
    !tournament.organises && ownPlace(tournament),
    choices(
      say("club.view.title"),
      views.map((each) => [each, say(`tournament.view.${each}`)]),
      view,
      show,
    ),
    h(".club-view", { key: view }, VIEWS[view](tournament)),
    tournament.organises && h(".club-actions", {}, nextStep(tournament)),
  );
}

/** @param {Tournament} tournament */
function nextStep(tournament) {
  const { round, next, can_draw, winner, ended, schedule } = tournament.view;
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, onclick) => h("button.button.primary.big", { onclick }, label);
  if (winner && ended) return button(say("tournament.export.title"), () => openExport(tournament));
  if (winner) return button(say("tournament.step.close"), () => close(tournament));
  const step = schedule.rounds && next !== "qualifying" ? next : "round";
  if (can_draw) return button(say(`tournament.step.${step}`, { round: round + 1 }), () => draw(tournament));
  return h("button.button.big", { onclick: () => end(tournament) }, say("tournament.step.end"));
}

const draw = async (/** @type {Tournament} */ tournament) => {
  await tournament.order("/draw", { round: tournament.view.round });
  chosen = undefined;
  await tournament.showRound(tournament.view.round);
  scrollTo(0, 0);
};

const close = (/** @type {Tournament} */ tournament) => tournament.order("/end", { round: tournament.view.round });

const end = async (/** @type {Tournament} */ tournament) => {
  const { round, tables } = tournament.view;
  const playing = tables.filter(({ done }) => !done).map(({ number }) => number);
  const means = say("tournament.step.end-means", { count: playing.length, tables: playing });
  if (await confirmed(say("tournament.step.end-sure"), say("tournament.step.end"), means))
    await tournament.order("/end", { round });
};
