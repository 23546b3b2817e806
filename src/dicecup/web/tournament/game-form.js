// Correcting or striking a game that stands.

import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { part } from "../club/widgets.js";
import { writeGame } from "./corrections.js";
import { counter } from "./fields.js";
import { featName } from "./texts.js";

/** @import { CardGame, TournamentTable } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

const HALVES = ["first", "second"];
const FEATS = { least: 0, most: 99 };

/**
 * @param {Tournament} tournament
 * @param {number} round
 * @param {TournamentTable} table
 * @param {CardGame} before
 */
export function openGameForm(tournament, round, { number: table, players, games, to_play }, before) {
  const { view } = tournament;
  const dialog = openDialog(say("tournament.game.correct", { game: before.game }));
  const game = { loser: before.loser, halves: HALVES.map((_, half) => before.halves[half] ?? ""), feats: before.feats };
  const unchanged = JSON.stringify(game);
  dialog.guard(() => JSON.stringify(game) !== unchanged);
  const write = async (/** @type {{ loser: string | null, halves?: string[] }} */ outcome) => {
    await writeGame(tournament, { round, table, game: before.game, was: before, ...outcome });
    dialog.close();
  };
  const save = () => write({ ...game, halves: game.halves.filter(Boolean) });
  const strike = async () => {
    const words = ["strike-sure", "strike", "strike-means"].map((key) => say(`tournament.game.${key}`));
    if (await confirmed(words[0], words[1], words[2])) await write({ loser: null });
  };
  /** @type {(question: string, chosen: string, choose: (name: string) => void) => HTMLElement} */
  const oneOf = (question, chosen, choose) => {
    const chip = (/** @type {string} */ name) =>
      h("button.chip", { key: name, "aria-pressed": name === chosen, onclick: () => choose(name) }, h("bdi", {}, name));
    return part(question, h(".chips", { role: "group", "aria-label": question }, players.map(chip)));
  };
  // The wrong name was most likely tapped all through the game, so its halves go with it.
  const setLoser = (/** @type {string} */ loser) =>
    set({
      loser,
      halves: game.halves.includes(loser)
        ? game.halves
        : game.halves.map((each) => (each === game.loser ? loser : each)),
    });
  const whoLostHalf = (/** @type {string} */ which, /** @type {number} */ half) =>
    oneOf(say(`tournament.game.who.${which}`), game.halves[half], (name) =>
      set({ halves: game.halves.map((each, nth) => (nth === half ? name : each)) }),
    );
  const swapWith = (/** @type {CardGame} */ { game, loser }) => {
    const onclick = () => tournament.order("/swaps", { round, table, games: [before.game, game] }).then(dialog.close);
    return h("button.chip", { key: game, onclick }, say("tournament.game.name", { game }), ": ", h("bdi", {}, loser));
  };
  // Only with lives does the order of the games count.
  const others = to_play ? [] : games.filter(({ game }) => game !== before.game);
  const featsOf = (/** @type {string} */ name) =>
    counter(name, new Map(Object.entries(game.feats)).get(name) ?? 0, FEATS, (count) =>
      set({ feats: { ...game.feats, [name]: count } }),
    );
  const set = (/** @type {Partial<typeof game>} */ change) => {
    const { loser, halves } = Object.assign(game, change);
    const isWrong = halves.some(Boolean) && !(halves.every(Boolean) && halves.includes(loser));
    dialog.show(
      round < view.round && h("p.muted", {}, say("tournament.game.drawn-stands")),
      oneOf(say("tournament.game.who.game"), loser, setLoser),
      view.has_halves && HALVES.map(whoLostHalf),
      others.length > 0 && part(say("tournament.game.swap"), h(".chips", {}, others.map(swapWith))),
      view.feat && part(featName(view), h(".counters", {}, players.map(featsOf))),
      h(
        ".dialog-foot",
        {},
        isWrong && h("p.muted", { role: "status" }, say("error.tournament-halves")),
        h(
          ".button-row",
          {},
          h("button.button", { onclick: strike }, say("tournament.game.strike")),
          h("button.button.primary", { disabled: isWrong, onclick: save }, say("club.save")),
        ),
      ),
    );
  };
  set({});
}
