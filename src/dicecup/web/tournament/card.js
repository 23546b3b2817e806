// One table's score card. The organiser enters the next game on it, corrects any other, and shows its QR code.

import { go, onPhone, tableAddress } from "../base/addresses.js";
import { choices, menuRow } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { keepTableKey } from "../base/storage.js";
import { say } from "../base/words.js";
import { nameList } from "../club/widgets.js";
import { codeFor } from "./codes.js";
import { gameEntry } from "./game-entry.js";
import { openGameForm } from "./game-form.js";
import { gameDetails, scanning, tableName, tableState } from "./texts.js";

/** @import { CardGame, TournamentTable } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

/**
 * @param {Tournament} tournament
 * @param {number} number the table's, in the round that is looked at
 */
export function openCard(tournament, number) {
  const { round, tables } = tournament.shown;
  const dialog = openDialog(tableName(number));
  const entry = gameEntry(tournament, round, tables[number - 1].code, () => draw());
  /** The empty slot that the organiser has picked for the next game. */
  let picked = entry.begun();
  const draw = () => {
    const { view, shown, organises } = tournament;
    if (shown.round !== round) return dialog.close();
    const table = shown.tables[number - 1];
    const isOpen = organises && round === view.round && !view.ended;
    const slots = emptySlots(table);
    if (!slots.includes(picked)) picked = 0;
    const next_game = picked || table.next_game;
    const entering = organises && entry.draw({ ...table, next_game });
    const pick = (/** @type {number | null} */ slot) => {
      picked = slot ?? 0;
      draw();
    };
    dialog.body.classList.toggle("entering", Boolean(entering));
    dialog.show(
      entering || h("p", {}, h("b", {}, tableState(table), ": "), nameList(table.players)),
      entering &&
        slots.length > 1 &&
        choices(
          say("tournament.game.slot"),
          slots.map((game) => [game, say("tournament.game.name", { game })]),
          next_game,
          pick,
        ),
      table.games.length > 0 &&
        h(
          ".paper.card-games",
          {},
          table.games.map((game) => gameLine(tournament, table, game)),
        ),
      organises && !entering && h("button.button.primary", { onclick: dialog.close }, say("tournament.done")),
      isOpen && entering && waysIn(tournament, table),
    );
  };
  dialog.guard(() => entry.begun() > 0);
  dialog.closed.then(entry.discard);
  tournament.watch(draw, dialog.closed);
}

/** With lives the order of the games counts, so one can go into a gap or after the last. @param {TournamentTable} table */
function emptySlots({ games, to_play, next_game }) {
  if (to_play || next_game === null) return [];
  const filled = games.map(({ game }) => game);
  return Array.from({ length: Math.max(0, ...filled) + 1 }, (_, nth) => nth + 1).filter(
    (game) => !filled.includes(game),
  );
}

/**
 * @param {Tournament} tournament
 * @param {TournamentTable} table
 * @param {CardGame} game
 */
function gameLine(tournament, table, game) {
  const { view, organises, shown } = tournament;
  const notes = [...gameDetails(view, game), game.by === "organiser" && say("tournament.game.by-organiser")];
  return h(
    organises ? "button.row" : ".row",
    { key: game.game, onclick: organises && (() => openGameForm(tournament, shown.round, table, game)) },
    h("span.rank", {}, game.game),
    h(
      "span.grow",
      {},
      say("tournament.game.lost", { name: game.loser }),
      h("small", {}, notes.filter(Boolean).join(" · ")),
    ),
    organises && icon("edit"),
  );
}

/**
 * @param {Tournament} tournament
 * @param {TournamentTable} table
 */
function waysIn(tournament, { number, code = "", key = "" }) {
  const sitDown = () => {
    keepTableKey(code, key);
    go(tableAddress(code));
  };
  return h(
    ".ways-in",
    {},
    !onPhone() && menuRow("qr", say("tournament.table.show-code"), () => showCode(tournament, number, code)),
    menuRow("phone", say("tournament.table.open-here"), sitDown),
  );
}

/**
 * @param {Tournament} tournament
 * @param {number} number
 * @param {string} code
 */
function showCode({ view }, number, code) {
  const title = say("tournament.table.code-of", { number });
  const dialog = openDialog(title);
  const draw = () =>
    dialog.show(
      h(".table-qr", {}, codeFor(tableAddress(code), title, draw)),
      h("p.aside.display", {}, code),
      h("p.aside", {}, scanning(view)),
    );
  draw();
}
