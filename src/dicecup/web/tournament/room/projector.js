// For the wall: the draw, the clock and the ranking in large type, a page at a time.

import { onPhone } from "../../base/addresses.js";
import { h, loadStyle, render } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { legalLink } from "../../base/legal.js";
import { language, say } from "../../base/words.js";
import { stage } from "../../club/widgets.js";
import { clock, isUnderWay, keepClockRunning } from "../clock.js";
import { codeFor } from "../codes.js";
import { absence } from "../fields.js";
import { lives } from "../lives.js";
import { honours, lastBeforeTheCut, tieAtTheCut } from "../ranking.js";
import { seatLine } from "../round.js";
import { fitted, roundName, stillPlaying, tableName } from "../texts.js";

/** @import { Ranked, TournamentTable, TournamentView } from "../../api.js" */
/** @import { Child } from "../../base/dom.js" */
/** @import { Tournament } from "../tournament.js" */
/** @typedef {{ title: string, draw: () => Child }} Page */

const PAGE_MS = 10_000;
/** After a draw the room wants nothing else, for so long. */
const SEATING_SECONDS = 180;
const ROWS = 12;
const LINES_A_PAGE = 3 * ROWS;
/** What fits a page as beer mats. Beyond two pages of them, a name is found sooner in a list by the alphabet. */
const MATS = { across: 4, down: 2, names: 6, pages: 2 };
/** A mat's heading and edges, in lines of names. */
const MAT_HEAD = 1.4;
/** In ems: a mat at its narrowest, a wide letter, and what a line needs beside its name. */
const [MAT_WIDTH, LETTER, MAT_EDGES] = [9.85, 0.62, 2.6];
const MOST_ZOOM = 1.9;
/** More tables than these are counted, not named. */
const TABLES_NAMED = 8;

/** @param {Tournament} tournament */
export async function showProjector(tournament) {
  await loadStyle(new URL("projector.css", import.meta.url));
  document.documentElement.classList.add("projected");
  let [turn, chapter] = [0, ""];
  /** @type {number | undefined} */
  let timer;
  const page = (/** @type {number} */ to) => {
    turn = to;
    clearTimeout(timer);
    timer = setTimeout(() => page(turn + 1), PAGE_MS);
    draw();
  };
  const draw = () => {
    if (!tournament.isLoaded || tournament.gone) return render(stage, absence(tournament));
    const { round, winner, name } = tournament.view;
    document.title = `${name} · dicecup`;
    if (chapter !== `${round} ${winner}`) {
      chapter = `${round} ${winner}`;
      return page(0);
    }
    const pages = pagesOf(tournament);
    turn = (turn + pages.length) % pages.length;
    render(stage, wall(tournament, pages, turn, draw));
  };
  addEventListener("keydown", ({ key }) => {
    if (key === "ArrowRight" || key === "PageDown") page(turn + 1);
    if (key === "ArrowLeft" || key === "PageUp") page(turn - 1);
  });
  addEventListener("click", () => document.documentElement.requestFullscreen?.().catch(() => {}));
  const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
  tournament.watch(draw);
  keepClockRunning(tournament);
  await tournament.follow({ eagerly: true });
}

/**
 * @param {Tournament} tournament
 * @param {Page[]} pages
 * @param {number} turn
 * @param {() => void} redraw
 */
function wall(tournament, pages, turn, redraw) {
  const { view, problem } = tournament;
  const { title, draw } = pages[turn];
  return h(
    "main.wall",
    {},
    h(
      "header",
      {},
      h(".grow", {}, h("p", { dir: "auto" }, view.name), h("h1", {}, title)),
      clock(tournament),
      !onPhone() && codeFor(tournament.link(view.look_key), say("tournament.links.look"), redraw),
    ),
    h(".wall-page", { key: turn }, draw()),
    h(
      "footer",
      {},
      h("p.grow", { role: "status", class: problem && "trouble" }, problem || news(view)),
      h("small", {}, say("tournament.seed.line", view)),
      legalLink(),
      pages.length > 1 && h("b.page-number", {}, `${turn + 1} / ${pages.length}`),
    ),
  );
}

/** @param {TournamentView} view */
function news(view) {
  if (view.winner) return say("tournament.wall.won", view);
  if (!view.round) return say("tournament.wall.scan");
  if (view.can_draw && view.next === "play-off") return say("tournament.wall.play-off");
  const tables = view.tables.filter(({ done }) => !done).map(({ number }) => number);
  const isFew = tables.length > 0 && tables.length <= TABLES_NAMED && tables.length < view.tables.length;
  return isFew ? say("tournament.wall.playing", { count: tables.length, tables }) : stillPlaying(view);
}

/**
 * @param {Tournament} tournament
 * @returns {Page[]}
 */
function pagesOf(tournament) {
  const { view, now } = tournament;
  if (view.winner) return [{ title: say("tournament.wall.over"), draw: () => honours(view) }, ...rankingPages(view)];
  if (!view.round) return listPages(roundName(view), byName(view.ranking), ({ name }) => [fitted(name)]);
  if (!isUnderWay(tournament)) return rankingPages(view);
  const hasResults = view.round > 1 || view.tables.some(({ games }) => games.length);
  const isSeating = now - (view.drawn_at ?? 0) < SEATING_SECONDS;
  if (isSeating || !hasResults) return drawPages(view);
  // After the cut only the top of the ranking moves.
  return [...rankingPages(view).slice(0, view.stage === "qualifying" ? undefined : 1), ...drawPages(view)];
}

/** @param {TournamentView} view */
function drawPages(view) {
  const { tables, ranking } = view;
  const largest = Math.max(...tables.map(({ players }) => players.length));
  const aPage = MATS.across * (largest > MATS.names ? 1 : MATS.down);
  if (largest > ROWS || tables.length > aPage * MATS.pages) {
    const seated = byName(ranking.filter(({ table }) => table));
    return listPages(roundName(view), seated, ({ name, table }) => [
      fitted(name),
      h("b.at", {}, h("small", {}, say("tournament.sheet.table")), " ", table),
    ]);
  }
  const pages = inPages(tables, aPage);
  const letters = Math.max(...tables.flatMap(({ players }) => players.map(({ length }) => length)));
  const style = matLayout(pages[0].length, largest, letters);
  return pages.map((some) => ({ title: roundName(view), draw: () => h(".wall-mats", { style }, some.map(mat)) }));
}

/**
 * In one row or two, whichever makes the longest name larger.
 * @param {number} count
 * @param {number} names on the fullest mat
 * @param {number} letters of the longest name
 */
function matLayout(count, names, letters) {
  const wanted = Math.max(MAT_WIDTH, letters * LETTER + MAT_EDGES);
  const lines = MATS.down * (MATS.names + MAT_HEAD);
  const [one, two] = [1, MATS.down].map((down) => {
    const across = Math.ceil(count / down);
    const room = (MATS.across * MAT_WIDTH) / across;
    // One long name is set smaller, sooner than all of them.
    const fitting = Math.max(room / wanted, Math.min(1, room / MAT_WIDTH));
    const zoom = Math.min(MOST_ZOOM, fitting, lines / (down * (names + MAT_HEAD)));
    return { "--across": across, "--zoom": zoom, "--width": Math.min(wanted, room / zoom) };
  });
  return one["--zoom"] * one["--width"] >= two["--zoom"] * two["--width"] ? one : two;
}

/** @param {TournamentTable} table */
const mat = (table) =>
  h(
    ".mat",
    { key: table.number, class: table.done ? "done" : "paper" },
    h(
      "b.display",
      {},
      tableName(table.number),
      table.done ? icon("check") : table.to_play && h("small", {}, `${table.games.length}/${table.to_play}`),
    ),
    table.players.map((name) => seatLine(table, name)),
  );

/** @param {TournamentView} view */
function rankingPages(view) {
  const isCutShown = Boolean(lastBeforeTheCut(view));
  const tie = tieAtTheCut(view);
  return listPages(say("tournament.view.ranking"), view.ranking, ({ name, place, points, status, lives: left }) => {
    const goesOn =
      status === "in" ? isCutShown && place <= view.schedule.cut : status !== "out" && status !== "dropped";
    return [
      h("span.rank", { class: goesOn && (place === tie?.place ? "tied" : "first") }, place),
      fitted(name),
      left ? lives(left) : view.schedule.rounds > 0 && h("b.whole", {}, status === "dropped" ? "–" : points),
    ];
  });
}

/**
 * @param {string} title
 * @param {Ranked[]} players
 * @param {(player: Ranked) => Child} cells
 * @returns {Page[]}
 */
function listPages(title, players, cells) {
  return inPages(players, LINES_A_PAGE).map((some) => {
    const line = (/** @type {Ranked} */ player) => h("li", { key: player.name }, cells(player));
    const columns = inPages(some, ROWS);
    const style = { "--columns": columns.length };
    return { title, draw: () => columns.map((column) => h("ol.paper.wall-column", { style }, column.map(line))) };
  });
}

const collator = new Intl.Collator(language, { numeric: true });
/** @param {Ranked[]} players */
const byName = (players) => [...players].sort((one, other) => collator.compare(one.name, other.name));

/**
 * As few pages as hold them, about equally full.
 * @template T
 * @param {T[]} all
 * @param {number} most
 */
function inPages(all, most) {
  const count = Math.ceil(all.length / most);
  const size = Math.ceil(all.length / count);
  return Array.from({ length: count }, (_, nth) => all.slice(nth * size, (nth + 1) * size));
}
