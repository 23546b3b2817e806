// Entering a table's next game as its own phone would: a tap for each half and one for a final, and no more.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/storage.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { waiting } from "../link/queue.js";
import { writeGame } from "./corrections.js";
import { lives } from "./lives.js";
import { featName, fitted, progress } from "./texts.js";

/** @import { TournamentTable } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */
/** @typedef {{ move: "half" | "feat", name: string }} Tap */

const QUESTIONS = ["first", "second", "final"];

/**
 * `draw` gives the entry for a table as it now is: nothing once its card is full. `begun` gives the slot of a game that
 * is not whole yet, and so not sent. Its taps outlast a reload, until they are sent or `discard`ed.
 * @param {Tournament} tournament
 * @param {number} round
 * @param {string | undefined} code the table's
 * @param {() => void} redraw
 */
export function gameEntry(tournament, round, code, redraw) {
  /** @type {{ slot: number | null, taps: Tap[] }} */
  let { slot, taps } = recall(`card.${code}`, { slot: null, taps: [] });
  const keep = (/** @type {Tap[]} */ all) => {
    taps = all;
    remember(`card.${code}`, taps.length ? { slot, taps } : null);
  };
  const named = (/** @type {Tap["move"]} */ wanted) =>
    taps.filter(({ move }) => move === wanted).map(({ name }) => name);
  const note = (/** @type {Tap[]} */ all) => {
    keep(all);
    redraw();
  };
  /** @type {(table: number, loser: string, halves: string[]) => void} */
  const send = (table, loser, halves) => {
    const thrown = named("feat");
    const feats = Object.fromEntries(thrown.map((name) => [name, thrown.filter((each) => each === name).length]));
    keep([]);
    if (slot) writeGame(tournament, { round, table, game: slot, was: null, loser, halves, feats });
  };

  const draw = (/** @type {TournamentTable} */ stored) => {
    const table = withWaitingGames(tournament, round, stored);
    if (table.next_game !== slot) {
      // The same game must not go into the next slot as well.
      if (taps.length) toast(say("tournament.game.meanwhile"));
      slot = table.next_game;
      keep([]);
    }
    if (slot === null) return null;
    const { has_halves, feat } = tournament.view;
    const halves = named("half");
    /** @type {(name: string) => void} */
    const loses = (name) => {
      if (!has_halves || halves.length === 2) return send(table.number, name, halves);
      if (halves[0] === name) return send(table.number, name, [name, name]);
      note([...taps, { move: "half", name }]);
    };
    const tile = (/** @type {string} */ name) => {
      const count = named("feat").filter((each) => each === name).length;
      const isSafe = halves.length === 2 && !halves.includes(name);
      return h(
        ".entry-tile",
        { key: name, class: table.dropped.includes(name) && "dropped" },
        h(
          "button.grow",
          { disabled: isSafe || table.dropped.includes(name), onclick: () => loses(name) },
          fitted(name),
          halves.includes(name) && h("b.half", {}, "½"),
          !table.to_play && lives(table.lives[name]),
        ),
        feat &&
          h(
            "button.entry-feat",
            {
              "aria-label": `${name}: ${featName(tournament.view)}${count ? ` ×${count}` : ""}`,
              class: count > 0 && "thrown",
              onclick: () => note([...taps, { move: "feat", name }]),
            },
            count ? `×${count}` : icon("star"),
          ),
      );
    };
    const undo = {
      "aria-label": say("page.real.undo"),
      disabled: !taps.length,
      onclick: () => note(taps.slice(0, -1)),
    };
    return h(
      "section.entry",
      {},
      h(
        ".entry-head",
        {},
        h(
          "p.grow",
          { role: "status" },
          h("small", {}, progress(table, slot - 1)),
          h("b", {}, say(`tournament.game.who.${has_halves ? QUESTIONS[halves.length] : "game"}`)),
        ),
        h("button.icon-button", undo, icon("undo")),
      ),
      h(".entry-tiles.felt", {}, table.players.filter((name) => table.lives[name] !== 0).map(tile)),
      feat && h("small", {}, say("tournament.game.star", { feat: featName(tournament.view) })),
    );
  };
  return { draw, begun: () => (taps.length && slot) || 0, discard: () => keep([]) };
}

/**
 * The card's next slot and lives once the games that wait in the queue are on it, so that entering can go on.
 * @param {Tournament} tournament
 * @param {number} round
 * @param {TournamentTable} table
 * @returns {TournamentTable}
 */
function withWaitingGames({ path }, round, table) {
  const filled = new Set(table.games.map(({ game }) => game));
  const lives = { ...table.lives };
  for (const { body } of waiting(path)) {
    if (body.round !== round || body.table !== table.number || !body.loser || filled.has(body.game)) continue;
    filled.add(body.game);
    if (!table.to_play) lives[body.loser] -= 1;
  }
  if (table.next_game === null || filled.size === table.games.length) return table;
  let slot = table.next_game;
  while (filled.has(slot)) slot += 1;
  const alive = Object.values(lives).filter((left) => left > 0).length;
  const isFull = table.to_play ? slot > table.to_play : alive <= (table.stay ?? 1);
  return { ...table, lives, next_game: isFull ? null : slot };
}
