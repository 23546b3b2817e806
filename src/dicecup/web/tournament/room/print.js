// Paper for the present round: a sign for each table, and score cards in case the phones fail.

import { onPhone, tableAddress } from "../../base/addresses.js";
import { h, loadStyle, render } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { say } from "../../base/words.js";
import { stage } from "../../club/widgets.js";
import { codeFor, linkFor } from "../codes.js";
import { absence, notice } from "../fields.js";
import { lives } from "../lives.js";
import { featName, roundName, scanning, tableName } from "../texts.js";

/** @import { TournamentTable, TournamentView } from "../../api.js" */
/** @import { Tournament } from "../tournament.js" */

/** More games than these go on in a second grid. */
const GAMES_ACROSS = 4;
const REDRAW_MS = 250;

/**
 * @param {Tournament} tournament
 * @param {"signs" | "cards"} kind
 */
export async function showSheets(tournament, kind) {
  // Browsers print the address at the foot of each page, and this one holds the organiser's key.
  history.replaceState(history.state, "", location.pathname);
  await loadStyle(new URL("print.css", import.meta.url));
  /** @type {number | undefined} */
  let timer;
  // There may be 256 codes to come.
  const drawSoon = () => {
    if (!timer) timer = setTimeout(draw, REDRAW_MS);
  };
  const draw = () => {
    timer = undefined;
    if (!tournament.isLoaded || tournament.gone) return render(stage, absence(tournament));
    const { view } = tournament;
    const title = say(`tournament.print.${kind}`);
    const sheets = view.tables.map((table) =>
      kind === "signs" ? sign(tournament, table, drawSoon) : card(view, table),
    );
    const isReady = !sheets.some((sheet) => sheet.querySelector(".awaited"));
    document.title = `${view.name} · ${title}`;
    render(
      stage,
      h(
        "main.printed",
        {},
        h(
          "header.club-head",
          {},
          h("a.icon-button", { href: tournament.link(tournament.key), "aria-label": view.name }, icon("back")),
          h("h1", {}, title),
          h("button.button.primary", { disabled: !isReady, onclick: () => print() }, say("tournament.print.go")),
        ),
        notice(tournament.problem),
        h("p.aside", {}, say(isReady ? "tournament.print.each-round" : "tournament.print.waiting")),
        sheets,
      ),
    );
  };
  tournament.watch(draw);
  await tournament.follow();
}

/**
 * @param {TournamentView} view
 * @param {TournamentTable} table
 */
const heading = (view, { number }) =>
  h(
    ".sheet-head",
    {},
    h("h2", {}, tableName(number)),
    h("p", {}, h("bdi", {}, view.name), h("b", {}, roundName(view))),
  );

/** @param {TournamentTable} table */
const goal = ({ to_play, stay }) =>
  to_play ? say("tournament.print.games", { count: to_play }) : say("tournament.table.until", { count: stay });

/**
 * @param {Tournament} tournament
 * @param {TournamentTable} table
 * @param {() => void} redraw
 */
function sign(tournament, table, redraw) {
  const { view } = tournament;
  const { number, code, players } = table;
  const path = !onPhone() && code && tableAddress(code);
  const look = say("tournament.print.look");
  return h(
    "section.sheet.sign",
    { key: number },
    heading(view, table),
    h(
      "ol.sign-names",
      { class: players.length > 8 && "many" },
      players.map((name) => h("li", {}, h("bdi", {}, name))),
    ),
    path &&
      h(
        ".sign-code",
        {},
        codeFor(path, say("tournament.table.code-of", { number }), redraw),
        h("b", {}, linkFor(path)?.replace(/^https?:\/\//, "")),
        h("p", {}, scanning(view)),
      ),
    h(
      ".sign-foot",
      {},
      !onPhone() && [codeFor(tournament.link(view.look_key), look, redraw), h("p", {}, look)],
      h("b", {}, goal(table)),
    ),
  );
}

/**
 * @param {TournamentView} view
 * @param {TournamentTable} table
 */
function card(view, table) {
  const { to_play, stay, games } = table;
  // The longest that it can take: all lives go, but one for each who stays.
  const count = to_play ?? games.length + Object.values(table.lives).reduce((sum, left) => sum + left) - (stay ?? 0);
  const marks = [...(view.has_halves ? ["first", "second"] : []), "lost", ...(view.feat ? ["feat"] : [])];
  const numbers = Array.from({ length: count }, (_, nth) => nth + 1);
  const grids = numbers
    .filter((game) => game % GAMES_ACROSS === 1)
    .map((first) => grid(table, numbers.slice(first - 1, first - 1 + GAMES_ACROSS), marks));
  const legend = marks.map((mark) => {
    const meaning = mark === "feat" ? featName(view) : say(`tournament.print.means.${mark}`);
    return `${say(`tournament.print.mark.${mark}`)} = ${meaning}`;
  });
  return h(
    "section.sheet.score-card",
    { key: table.number },
    heading(view, table),
    grids,
    h("p", {}, h("b", {}, goal(table), ". "), say("tournament.print.how"), " ", legend.join(" · ")),
    h("p.signature", {}, say("tournament.print.signed")),
  );
}

/**
 * @param {TournamentTable} table
 * @param {number[]} games
 * @param {string[]} marks
 */
function grid({ players, to_play, lives: left }, games, marks) {
  /** @type {(tag: string, text: (mark: string) => string) => HTMLElement[]} */
  const boxes = (tag, text) =>
    games.flatMap(() => marks.map((mark, nth) => h(tag, { class: nth === 0 && "opens" }, text(mark))));
  const row = (/** @type {string} */ name) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, name), " ", !to_play && lives(left[name])),
      boxes("td", () => ""),
    );
  return h(
    "table",
    { key: games[0] },
    h(
      "tr",
      {},
      h("th.names", { rowspan: 2 }, say("tournament.sheet.name")),
      games.map((game) => h("th.opens", { colspan: marks.length }, say("tournament.game.name", { game }))),
    ),
    h(
      "tr",
      {},
      boxes("th", (mark) => say(`tournament.print.mark.${mark}`)),
    ),
    players.map(row),
  );
}
