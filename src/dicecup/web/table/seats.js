// Everyone at the table, each on a beer mat: their hand this round, their score, and whether they are safe.

import { diceRow } from "../base/die.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { handName, percent, say } from "../base/words.js";
import { callOf } from "../play/moves.js";
import { opens } from "./dialogs.js";
import { infoOf } from "./games.js";
import { marksOf } from "./marks.js";
import { shownSettings } from "./settings.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("../api.js").SeatView} SeatView
 */

const ONE_ROW = 4;
/** The letters of a name that the narrowest mat has room for. */
const ALWAYS_SHOWN = 6;
/** The most mats that a TV shows in one column, and in two. */
const ONE_COLUMN = 5;
const TWO_COLUMNS = 16;

/** @param {Scene} scene */
export function seatCards(scene) {
  const seats = inOrder(scene);
  const canAdd = !scene.view.game && !scene.view.tournament && scene.table.belongs && seats.length < ONE_ROW;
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

/**
 * Where room is short, a name that starts like another's keeps its end in sight. A TV cuts none.
 * @param {Scene} scene
 * @param {string} name
 */
export function nameToCut({ view, large }, name) {
  const alike = view.seats.filter((seat) => seat.name.slice(0, ALWAYS_SHOWN) === name.slice(0, ALWAYS_SHOWN));
  return alike.length > 1 && !large ? h("span.cut-at-start", {}, h("bdi", {}, name)) : h("bdi", {}, name);
}

/** @param {Scene} scene */
export function whoseTurn({ mover, isMyTurn, table, view }) {
  if (mover?.left && view.game?.real_dice) return say("page.play.throw-for", mover);
  const isOnlyMine = isMyTurn && table.you.seats.length === 1;
  return isOnlyMine ? say("page.play.your-turn") : say("page.play.turn-of", { name: mover?.name });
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
  const lives = view.tournament?.lives[seat.seat];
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
      nameToCut(scene, seat.name),
    ),
    plays ? standing(scene, player, isSafe) : h("span.note", {}, note(scene, seat)),
    h(
      "span.tags",
      {},
      table.you.seats.length === 1 && table.you.seats[0] === seat.seat && h("span.tag", {}, say("page.seat.you")),
      isAway(scene, seat) && h("span.tag.away", {}, say(seat.left ? "page.seat.left" : "page.seat.away")),
      plays && chance(scene, seat.name),
      lives
        ? h("span.tag", { role: "img", "aria-label": say("tournament.lives", { count: lives }) }, `♥\ufe0e${lives}`)
        : null,
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 */
export function isAway({ table: { present, online, you }, view, running }, { seat, bot, left }) {
  // Round real dice, most phones stay in their pockets.
  const isKnown = online && present?.complete && (running ? shownSettings(view) : view.settings).dice === "virtual";
  // This phone hears of a seat of its own before it hears who is present.
  return Boolean(left || (isKnown && !bot && ![...you.seats, ...present.seats].includes(seat)));
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 */
function note({ running, view }, { seat, sitting_out, stand_in, bot, house }) {
  if (sitting_out) return say("page.seat.sitting-out");
  if (running) return say("page.seat.next-game");
  if (view.game?.phase === "over" && view.game.seats[view.game.player ?? 0] === seat) return say("page.seat.lost");
  if (stand_in) return say("page.seat.sitting-out");
  if (house) return say("bar.for-the-house");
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
  const hand = isSafe ? [icon("check"), say("page.seat.safe")] : turn ? handOf(turn, game) : cupDown(scene, player);
  return [
    h("span.hand", {}, hand),
    h("span.score", {}, marksOf(game, scene.score, player)),
    player === best
      ? mark("star", say("page.seat.best"), "best")
      : player === worst && mark("down", say("page.seat.lowest"), "worst"),
  ];
}

/**
 * @param {Scene} scene
 * @param {number} player
 */
function cupDown({ moment, game, beat }, player) {
  if (!(moment.next?.game ?? game).cups_down?.includes(player)) return undefined;
  const shakes = beat === "shake" && !game.cups_down?.length;
  return h("span.small-cup.cup-down", {
    class: shakes && "shaking",
    role: "img",
    "aria-label": say("page.seat.cup-down"),
  });
}

/**
 * @param {import("../api.js").TurnView} turn
 * @param {import("../api.js").GameView} game
 */
function handOf(turn, game) {
  const { hand, throws, covered, dice } = turn;
  return [
    h("span.unseen", {}, callOf(turn, game)),
    h(
      "span.shown",
      { "aria-hidden": true, class: !hand && !covered && "nothing" },
      covered ? [h("span.small-cup"), diceRow(dice)] : h("b", {}, handName(hand)),
      (hand || covered) &&
        infoOf(game).calls_throws &&
        h("span.throws", {}, say("page.seat.throws", { count: throws })),
    ),
  ];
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
