// Everyone at the table, each on a beer mat: their hand this round, their coasters or horses, and whether they are safe.

import { diceRow } from "../base/die.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { handName, percent, say } from "../base/words.js";
import { callOf } from "../play/moves.js";
import { opens } from "./dialogs.js";
import { shownSettings } from "./settings.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("../api.js").SeatView} SeatView
 */

const COASTERS_DRAWN = 13;
const ONE_ROW = 4;
/** The most mats that a TV shows in one column, and in two. */
const ONE_COLUMN = 5;
const TWO_COLUMNS = 16;

/** @param {Scene} scene */
export function seatCards(scene) {
  const seats = inOrder(scene);
  const canAdd = !scene.view.game && scene.table.belongs && seats.length < ONE_ROW;
  const isIdle = !scene.running && scene.beat === "rest";
  const count = seats.length + Number(canAdd);
  return h(
    "ul.seats",
    {
      "aria-label": say("page.people.title"),
      class: [
        count > ONE_ROW && "several",
        count > 2 * ONE_ROW && "crowd",
        isIdle && "idle",
        count <= ONE_COLUMN && "few",
        count > TWO_COLUMNS && "throng",
      ],
      style: { "--columns": count > ONE_ROW ? Math.ceil(count / 2) : Math.max(count, 3) },
      tabindex: scene.large ? 0 : undefined,
    },
    seats.map((seat) => h("li", { key: seat.seat }, seatCard(scene, seat))),
    canAdd &&
      h("li", {}, h("button.seat.empty", { onclick: opens("people", scene) }, icon("plus"), say("page.seat.add"))),
  );
}

/** A game keeps the order that it was dealt in, and whoever watches comes after. @param {Scene} scene */
function inOrder({ view: { seats, game }, running }) {
  const dealt = running && game ? game.seats : [];
  const place = (/** @type {SeatView} */ { seat }) => (dealt.includes(seat) ? dealt.indexOf(seat) : dealt.length);
  return seats.filter(({ seat, left }) => !left || dealt.includes(seat)).sort((a, b) => place(a) - place(b));
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 */
function seatCard(scene, seat) {
  const { table, view, running, mover, large } = scene;
  const player = view.game?.seats.indexOf(seat.seat) ?? -1;
  const plays = player >= 0 && (running || scene.beat === "result");
  const isSafe = plays && running && !scene.game.order.includes(player);
  const isOut = running ? !plays : seat.sitting_out || (!plays && seat.stand_in);
  const isMover = mover?.seat === seat.seat;
  return h(
    large ? "div.seat" : "button.seat",
    {
      class: [isMover && "to-move", isSafe && "safe", isOut && "out"],
      "aria-current": isMover ? "true" : undefined,
      "data-seat": seat.seat,
      onclick: !large && opens("seat", scene, seat.seat),
    },
    h(
      "span.name",
      { style: { "--letters": seat.name.length + (seat.bot || seat.stand_in ? 2 : 0) } },
      (seat.bot || seat.stand_in) && mark("bot", say("page.seat.bot")),
      h("bdi", {}, seat.name),
    ),
    plays ? standing(scene, player, isSafe) : h("span.note", {}, note(scene, seat)),
    h(
      "span.tags",
      {},
      table.you.seats.length === 1 && table.you.seats[0] === seat.seat && h("span.tag", {}, say("page.seat.you")),
      isAway(scene, seat) && h("span.tag.away", {}, say(seat.left ? "page.seat.left" : "page.seat.away")),
      plays && chance(scene, seat.name),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 */
export function isAway({ table: { present, online }, view, running }, { seat, bot, left }) {
  // Round real dice, most phones stay in their pockets.
  const isKnown = online && present?.complete && (running ? shownSettings(view) : view.settings).dice === "virtual";
  return Boolean(left || (isKnown && !bot && !present.seats.includes(seat)));
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 */
function note({ running, view }, { seat, sitting_out, stand_in, bot }) {
  if (sitting_out) return say("page.seat.sitting-out");
  if (running) return say("page.seat.next-game");
  if (view.game?.phase === "over" && view.game.seats[view.game.player ?? 0] === seat) return say("page.seat.lost");
  if (stand_in) return say("page.seat.sitting-out");
  return bot ? say(`page.bot.${bot}`) : hostSeat(view)?.seat === seat && say("page.seat.host");
}

/**
 * The role is a phone's, and goes by the name of whoever sat down there first.
 * @param {import("../api.js").View} view
 * @returns {SeatView | undefined}
 */
export const hostSeat = ({ seats }) =>
  seats.filter(({ host, left, unclaimed }) => host && !left && !unclaimed).sort((a, b) => a.seat - b.seat)[0];

/**
 * @param {Scene} scene
 * @param {number} player
 * @param {boolean} isSafe
 */
function standing(scene, player, isSafe) {
  const { game, result } = scene;
  const turn = (result ?? game).turns.find((each) => each.player === player);
  const [best, worst] = result ? [result.winner, result.loser] : [game.best, game.to_beat];
  const { tokens, horses } = boardInSight(scene);
  const halves = game.board.halves_lost?.filter((/** @type {number} */ loser) => loser === player) ?? [];
  return [
    h("span.hand", {}, isSafe ? [icon("check"), say("page.seat.safe")] : turn && handOf(turn)),
    h(
      "span.score",
      {},
      halves.map(() => h("span.half", { role: "img", "aria-label": say("page.seat.half") }, "½")),
      coasters(tokens?.[player] ?? 0),
      Array.from({ length: horses?.[player] ?? 0 }, () =>
        h("span.horse", { role: "img", "aria-label": say("page.seat.horse") }),
      ),
    ),
    player === best
      ? mark("star", say("page.seat.best"), "best")
      : player === worst && mark("down", say("page.seat.lowest"), "worst"),
  ];
}

/** While a round's result is shown, so are the coasters that it left, even if a new half has taken them back. @param {Scene} scene */
export const boardInSight = ({ game, result, keepsScore }) => (result && !keepsScore ? result : game).board;

/** @param {import("../api.js").TurnView} turn */
function handOf(turn) {
  const { hand, throws, covered, dice } = turn;
  return [
    h("span.unseen", {}, callOf(turn)),
    h(
      "span.shown",
      { "aria-hidden": true, class: !hand && !covered && "nothing" },
      covered ? [h("span.small-cup"), diceRow(dice)] : h("b", {}, handName(hand)),
      (hand || covered) && h("span.throws", {}, say("page.seat.throws", { count: throws })),
    ),
  ];
}

/** @param {number} count */
function coasters(count) {
  if (!count) return undefined;
  return h(
    "span.coasters",
    { role: "img", "aria-label": say("page.seat.coasters", { count }) },
    h("b", {}, count),
    Array.from({ length: Math.min(count, COASTERS_DRAWN) }, () => h("i")),
  );
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
function chance({ odds }, name) {
  if (!odds || !Object.hasOwn(odds.lose, name)) return undefined;
  const figure = (odds.method === "estimate" ? "≈" : "") + percent(odds.lose[name]);
  return h("span.tag.chance", {}, figure, h("span.unseen", {}, say("page.coach.to-lose")));
}

/**
 * @param {import("../base/icons.js").IconName} picture
 * @param {string} label
 * @param {string} [kind]
 */
const mark = (picture, label, kind) => h("span.mark", { class: kind, role: "img", "aria-label": label }, icon(picture));
