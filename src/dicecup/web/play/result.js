// What the felt shows between turns: how the roll-off stands, and how a round came out.

import { diceRow, die } from "../base/die.js";
import { h, prefersStillness } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { pileOf } from "../table/games.js";
import { pace } from "../table/playback.js";
import { nameToCut } from "../table/seats.js";
import { slap } from "../table/sound.js";
import { callOf, reasonText } from "./moves.js";

/**
 * @typedef {import("../api.js").GameView} GameView
 * @typedef {import("../api.js").RoundView} RoundView
 */

/** With more turns than this, the felt shows only those that decided, and the last. The seats have the rest. */
const TURNS_SHOWN = 4;
const DICE_SHOWN = 12;
const COASTER_GAP_MS = 110;

/**
 * @param {GameView} game
 * @param {RoundView} round
 */
export function roundBoard(game, round) {
  const runnerUp = game.players.indexOf(String(round.reasons[0]?.facts.other));
  const ofNote = [round.winner, round.loser, runnerUp, game.last?.player];
  const decided = round.turns.filter(({ player }) => ofNote.includes(player));
  const [why, ...sequel] = round.reasons.map(reasonText);
  const title = say("page.stage.round", { number: round.number });
  return h(
    "section.board",
    { key: round.number, tabindex: 0, "aria-label": title },
    turnList(game, round, round.turns.length > TURNS_SHOWN ? decided : round.turns),
    h("p.reason", {}, h("b", {}, why), " ", sequel.join(" ")),
  );
}

/**
 * @param {GameView} game
 * @param {RoundView} round
 */
export function turnList(game, { winner, loser, turns: all }, turns = all) {
  const verdict = (/** @type {"star" | "down"} */ picture, /** @type {string} */ key) =>
    h("span", { role: "img", "aria-label": say(key) }, icon(picture));
  return h(
    "ol.turns",
    {},
    turns.map((turn) =>
      h(
        "li",
        { class: [turn.player === winner && "won", turn.player === loser && "lost"] },
        turn.player === winner
          ? verdict("star", "page.seat.best")
          : turn.player === loser
            ? verdict("down", "page.seat.lowest")
            : h("span"),
        h("span.who", {}, h("bdi", {}, game.players[turn.player]), " ", h("b", {}, callOf(turn, game))),
        turn.dice.length > 0 && diceRow(turn.dice),
      ),
    ),
  );
}

/** @param {import("../table/scene.js").Scene} scene */
export function rollOffBoard(scene) {
  const { roll_off, players, phase } = scene.game;
  if (!roll_off) return undefined;
  const { throws, contenders } = roll_off;
  const facesOf = (/** @type {number} */ player) => throws.filter(([who]) => who === player).map(([, face]) => face);
  const isDecided = phase !== "roll-off";
  const highestFirst = () => [...players.keys()].sort((a, b) => facesOf(b).join("").localeCompare(facesOf(a).join("")));
  const shown = players.length > DICE_SHOWN ? highestFirst().slice(0, DICE_SHOWN) : [...players.keys()];
  return h(
    "section.board",
    { tabindex: 0, "aria-label": say("page.stage.roll-off") },
    h(
      "ol.roll-off",
      { class: players.length > 8 && "crowd" },
      shown.map((player) =>
        h(
          "li",
          { class: contenders.includes(player) ? isDecided && "won" : "beaten" },
          facesOf(player).length ? diceRow(facesOf(player).slice(-3)) : die(0),
          nameToCut(scene, players[player]),
        ),
      ),
    ),
    isDecided && h("p.reason", {}, h("b", {}, say("page.play.highest", { name: players[contenders[0]] }))),
  );
}

/**
 * Slides what a round cost across the table, from wherever it was to the loser.
 * @param {GameView} game
 * @param {RoundView} round
 * @param {import("../api.js").ScoreView} before
 */
export function payOut(game, { score: after, loser }, before) {
  const [{ seats }, pile] = [game, pileOf(game)];
  if (loser === null || !pile || prefersStillness() || !pace()) return;
  const seatOf = (/** @type {number} */ player) => `.seat[data-seat="${seats[player]}"]`;
  const from = (/** @type {string} */ place, had = 0, has = 0) => Array(Math.max(0, had - has)).fill(place);
  const sources = [
    ...from(".pile", before.stack ?? 0, after.stack ?? 0),
    ...(before.marks?.[pile.name] ?? []).flatMap((had, player) =>
      from(seatOf(player), had, after.marks?.[pile.name]?.[player]),
    ),
  ];
  for (const [nth, source] of sources.entries()) {
    const timing = { delay: nth * COASTER_GAP_MS * pace(), duration: 600 * pace(), easing: "ease-in-out" };
    const coaster = document.body.appendChild(h("i.flying-coaster"));
    const path = [
      { ...middleOf(source), opacity: 1 },
      { scale: 1.5 },
      { ...middleOf(seatOf(loser)), opacity: 1, scale: 0.6, rotate: "300deg" },
    ];
    coaster.animate(path, timing).onfinish = () => coaster.remove();
    slap((timing.delay + timing.duration) / 1000);
  }
}

/** @param {string} selector */
function middleOf(selector) {
  const { x, y, width, height } = document.querySelector(selector)?.getBoundingClientRect() ?? new DOMRect();
  return { translate: `${x + width / 2}px ${y + height / 2}px` };
}
