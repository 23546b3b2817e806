// Views arrive at the network's pace. The playback plays them out at the table's: shake, throw, a moment to look.

import { prefersStillness } from "../base/dom.js";
import { recall } from "../base/storage.js";
import { finishedTurn, isCovered, isThrow } from "../play/moves.js";

/**
 * @typedef {import("../api.js").View} View
 * @typedef {"keep" | "shake" | "peek" | "land" | "linger" | "result" | "rest"} Beat
 * @typedef {object} Moment
 * @property {Beat} beat
 * @property {View} view the seats and the score; until a throw has been seen, those from before it
 * @property {View} [next] the view whose last move is being played out
 * @property {boolean} [moved] whether a move has just brought this view about
 * @property {number} [tempo] how long this beat lasts, as a share of its full length
 */

/** Milliseconds. */
const LASTS = { keep: 380, shake: 480, peek: 700, land: 780, linger: 950, result: 3000 };
/** Thrown together, a round is brisk until the move that decides it. */
const BRISK = { ...LASTS, keep: 250, shake: 280, peek: 140, land: 430, linger: 400 };
/** Dice under a raised cup lie still already. */
const RAISED = { ...BRISK, land: 300 };
/** Standing, or leaving the cup down, shows nothing new. */
const NO_NEWS = { ...BRISK, linger: 260 };
/** The last cup is the one that everyone waits for. */
const LAST_CUP = { ...LASTS, peek: 900 };
/** The table's own roll-off: between two dice, and in all. */
const ROLL_OFF = { gap: 350, most: 2000 };
const ROUND_STAYS = 2400;
const MOST_BEHIND = 4;

/** Scales every wait and every animation on this device. */
export const pace = () => recall("pace", 1);

export class Playback {
  /** @type {View[]} */
  #waiting = [];
  /** @type {View | undefined} */
  #shown;
  #holdUntil = 0;
  #ownMoveAt = 0;

  /** @param {(moment: Moment) => void} show */
  constructor(show) {
    this.show = show;
  }

  get behind() {
    return this.#waiting.length > 0;
  }

  /** The table's own moves come all at once, and are no reason to hurry. */
  get #movesBehind() {
    return Math.max(1, this.#waiting.filter(({ game }) => game?.last?.by !== "table").length);
  }

  /** @param {View} view */
  follow(view) {
    if (view === (this.#waiting.at(-1) ?? this.#shown)) return;
    if (this.#waiting.push(view) === 1) this.#catchUp();
  }

  /** This phone has moved: it has seen enough of the last round, and its cup is already shaking. */
  noteOwnMove() {
    this.#holdUntil = 0;
    this.#ownMoveAt = performance.now();
  }

  async #catchUp() {
    while (this.behind) {
      const [view] = this.#waiting;
      const before = this.#shown;
      const moved = before !== undefined && positionOf(view) !== positionOf(before);
      if (moved && this.#isWorthWaitingFor(before, view)) await this.#playOut(before, view);
      this.#shown = this.#waiting.shift();
      this.show({ beat: "rest", view, moved });
    }
  }

  /**
   * @param {View} before
   * @param {View} view
   */
  #isWorthWaitingFor(before, { game, version }) {
    const follows = version === before.version + 1 && !game?.real_dice && game?.phase !== "abandoned";
    return follows && pace() > 0 && !document.hidden && this.#movesBehind <= MOST_BEHIND;
  }

  /**
   * @param {View} before
   * @param {View} next
   */
  async #playOut(before, next) {
    const { game } = next;
    const step = game?.last;
    const shaken = this.#ownMoveAt && performance.now() - this.#ownMoveAt;
    this.#ownMoveAt = 0;
    await this.#wait(this.#holdUntil - performance.now());
    if (!game || !step) return;
    const lasts = lengthsOf(step, game);
    if (step.roll_off && step.by === "table")
      await this.#wait(Math.min(ROLL_OFF.gap, ROLL_OFF.most / game.players.length));
    else
      for (const beat of beatsOf(step, next, shaken > 0)) {
        const tempo = lasts[beat] / LASTS[beat];
        this.show(beat === "result" ? { beat, view: next, moved: true } : { beat, view: before, next, tempo });
        await this.#wait(lasts[beat] - (beat === "shake" ? shaken : 0));
      }
    const stays = step.ends_round || (step.roll_off && game.phase !== "roll-off");
    this.#holdUntil = stays ? performance.now() + ROUND_STAYS : 0;
  }

  /** Hurries when more is waiting. @param {number} milliseconds */
  #wait(milliseconds) {
    const scaled = (milliseconds * pace()) / this.#movesBehind;
    return scaled > 0 ? new Promise((resolve) => setTimeout(resolve, scaled)) : undefined;
  }
}

/**
 * @param {import("../api.js").StepView} step
 * @param {import("../api.js").GameView} game
 */
function lengthsOf({ move, by, ends_round }, game) {
  if (!game.together && by !== "table") return LASTS;
  if (ends_round && move === "lift") return LAST_CUP;
  const lasts = isCovered(move) || move === "stand" ? NO_NEWS : move === "lift" || by === "table" ? RAISED : BRISK;
  return ends_round || finishedTurn(game)?.feat ? { ...lasts, land: LASTS.land, linger: LASTS.linger } : lasts;
}

/**
 * @param {import("../api.js").StepView} step
 * @param {View} next
 * @param {boolean} isOwn
 * @returns {(keyof typeof LASTS)[]}
 */
function beatsOf({ move, by, ends_turn, roll_off }, next, isOwn) {
  const moving = !prefersStillness();
  const beats = /** @type {const} */ ([
    move.startsWith("keep") && !isOwn && "keep",
    moving && isThrow(move) && by !== "table" && "shake",
    moving && (move === "lift" || (by === "table" && !isCovered(move))) && "peek",
    move !== "stand" && !isCovered(move) && "land",
    ends_turn && !roll_off && "linger",
    next.over && "result",
  ]);
  return beats.flatMap((beat) => beat || []);
}

/** What changes with a move of the game, and with nothing else. @param {View} view */
export function positionOf({ game }) {
  const { number, phase, round, player, moved_at, turns, last, roll_off, undone } = game ?? {};
  return JSON.stringify([number, phase, round, player, moved_at, turns, last, roll_off, undone]);
}
