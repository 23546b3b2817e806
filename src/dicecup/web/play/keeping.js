// Which dice a player has set aside so far. Every tap leads to one of the legal moves, or to a reason why not.

import { isThrow, keptBy, throwKeeping, without } from "./moves.js";

/** @typedef {number[]} Dice */

/** @type {(dice: Dice, part: Dice) => boolean} */
const holds = (dice, part) => without(part, dice).length === 0;

export class Keeping {
  /** The positions of the dice that are set aside. @type {number[]} */
  aside = [];
  /** The faces that dice have been turned to. @type {Dice} */
  turnedTo = [];

  /**
   * @param {import("../api.js").GameView} game one with a turn under way
   * @param {string[]} legal
   * @param {boolean} [isOwn] whether this phone chooses; the others see only what has been kept
   */
  constructor(game, legal, isOwn = false) {
    const turn = /** @type {import("../api.js").OpenTurn} */ (game.turn);
    this.game = game.game;
    this.turn = turn;
    /** What lies aside before the first tap. */
    this.atFirst = (isOwn && turn.set_aside) || turn.kept;
    /** As they lie: those kept before come first. */
    this.dice = [...turn.kept, ...without(turn.dice, turn.kept)];
    this.faces = this.dice;
    this.options = legal.filter(isThrow).map(keptBy);
    this.choose(this.atFirst);
  }

  get kept() {
    return this.aside.map((at) => this.faces[at]);
  }

  /** The throw that goes with this choice, in the open. */
  get move() {
    return throwKeeping(this.kept);
  }

  /** The ways to turn dice, each as the least that it keeps, the boldest first. */
  get turnings() {
    const turning = this.options.filter((kept) => this.#turnedBy(kept).length);
    const least = new Map(turning.reverse().map((kept) => [this.#turnedBy(kept).length, kept]));
    return [...least.keys()].sort((few, many) => many - few).map((count) => /** @type {Dice} */ (least.get(count)));
  }

  /** One of the `turnings`, with the dice that lie aside if they may stay. @param {Dice} turning */
  turningBeside(turning) {
    const count = this.#turnedBy(turning).length;
    const wanted = without(this.kept, this.turnedTo);
    return this.options.find((kept) => this.#turnedBy(kept).length === count && holds(kept, wanted)) ?? turning;
  }

  /**
   * Sets these faces aside.
   * @param {Dice} kept
   * @param {number[]} [preferred] among dice that are alike, the positions to take first
   */
  choose(kept, preferred = this.aside) {
    this.turnedTo = this.#turnedBy(kept);
    this.faces = [...this.dice];
    const turnedFrom = without(this.turn.turned?.[throwKeeping(kept)] ?? kept, kept);
    for (const [nth, face] of this.turnedTo.entries()) this.faces[this.faces.lastIndexOf(turnedFrom[nth])] = face;
    const free = [...new Set([...preferred, ...this.faces.keys()])];
    this.aside = [...kept].sort().map(
      (face) =>
        free.splice(
          free.findIndex((at) => this.faces[at] === face),
          1,
        )[0],
    );
  }

  /**
   * Keeps a die or puts it back, together with whatever must go with it.
   * @param {number} at
   * @returns {string | undefined} the key of the words that say why that cannot be
   */
  tap(at) {
    if (this.faces[at] !== this.dice[at]) return void this.choose(this.atFirst, []);
    return this.aside.includes(at) ? this.#putBack(at) : this.#keep(at);
  }

  /** @param {number} at */
  #keep(at) {
    const face = this.faces[at];
    const wanted = [...this.kept, face];
    const why = this.turn.unkeepable?.[face];
    if (why) return `error.${why}`;
    if (wanted.length === this.dice.length) return "error.keep-all";
    const alike = this.#alikeOptions();
    const beside = alike.find((kept) => holds(kept, wanted));
    if (!beside && this.turnedTo.length) return `page.turning.${this.game}.rule`;
    // What cannot join the choice so far replaces it, or else can be kept only by being turned.
    this.choose(beside ?? alike.find((kept) => kept.includes(face)) ?? this.turnings[0], [...this.aside, at]);
  }

  /** @param {number} at */
  #putBack(at) {
    const others = this.aside.filter((other) => other !== at);
    const wanted = others.map((other) => this.faces[other]);
    const most = [...this.#alikeOptions().reverse(), ...this.options].find((kept) => holds(wanted, kept));
    const wasKeptBefore = at < this.turn.kept.length;
    const staysKept = wasKeptBefore && this.options.every((kept) => holds(kept, this.turn.kept));
    if (staysKept) return "error.kept-stay-kept";
    if (most) return void this.choose(most, others);
    const { keep_more, must_keep = this.turn.kept } = this.turn;
    // Where any one more die will do, the last may go back, and another be picked.
    if (keep_more && holds(wanted, must_keep)) return void this.choose(must_keep, others);
    return `error.${keep_more ?? "kept-stay-kept"}`;
  }

  /** The options that turn as many dice as are turned now, smallest first, as the server lists them. */
  #alikeOptions() {
    return this.options.filter((kept) => this.#turnedBy(kept).length === this.turnedTo.length);
  }

  /** @param {Dice} kept */
  #turnedBy(kept) {
    return without(kept, this.dice);
  }
}
