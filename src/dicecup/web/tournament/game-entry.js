// Entering a table's next game as its own phone would: a tap for each half and one for a final, and no more.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { once } from "../club/widgets.js";
import { writeGame } from "./corrections.js";
import { featName, fitted, lives, progress } from "./texts.js";

/** @import { TournamentTable } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */
/** @typedef {{ move: "half" | "feat", name: string }} Tap */

const QUESTIONS = ["first", "second", "final"];

/**
 * `draw` gives the entry for a table as it now is: nothing once its card is full. `isBegun`: some taps are not sent yet.
 * @param {Tournament} tournament
 * @param {number} round
 * @param {() => void} redraw
 */
export function gameEntry(tournament, round, redraw) {
  /** Of a game that is not whole yet, and so not sent. @type {Tap[]} */
  let taps = [];
  /** @type {number | null} */
  let slot = null;
  let isSending = false;
  const named = (/** @type {Tap["move"]} */ wanted) =>
    taps.filter(({ move }) => move === wanted).map(({ name }) => name);
  const note = (/** @type {Tap[]} */ all) => {
    if (!isSending) taps = all;
    redraw();
  };
  /** @type {(table: number, loser: string, halves: string[]) => Promise<void>} */
  const send = once(async (table, loser, halves) => {
    const thrown = named("feat");
    const feats = Object.fromEntries(thrown.map((name) => [name, thrown.filter((each) => each === name).length]));
    isSending = true;
    redraw();
    await writeGame(tournament, { round, table, game: slot, loser, halves, feats }).finally(() => {
      isSending = false;
      redraw();
    });
  });

  const draw = (/** @type {TournamentTable} */ table) => {
    if (table.next_game !== slot) {
      // The same game must not go into the next slot as well.
      if (taps.length && !isSending) toast(say("tournament.game.meanwhile"));
      [taps, slot] = [[], table.next_game];
    }
    if (slot === null) return null;
    const { has_halves, feat } = tournament.view;
    const halves = named("half");
    /** @type {(name: string, event: MouseEvent) => unknown} */
    const loses = (name, { detail }) => {
      // The second tap of a double one is not the start of the next game.
      if (detail > 1 && !halves.length) return;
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
          { disabled: isSafe, onclick: (/** @type {MouseEvent} */ event) => loses(name, event) },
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
      h(
        ".entry-tiles.felt",
        { "aria-busy": isSending },
        table.players.filter((name) => table.lives[name] !== 0).map(tile),
      ),
      feat && h("small", {}, say("tournament.game.star", { feat: featName(tournament.view) })),
    );
  };
  return { draw, isBegun: () => taps.length > 0 && !isSending };
}
