// What is on the screen right now, and what this phone may do about it. Everything that draws is given the scene.

import { randomText, recall, remember } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { Keeping } from "../play/keeping.js";
import { isThrow } from "../play/moves.js";
import { Playback, positionOf } from "./playback.js";

/** @typedef {import("./playback.js").Moment} Moment */
/** @typedef {import("./table.js").Command} Command */

export class Scene {
  /** There once the table has a view. @type {Moment} */
  moment = /** @type {any} */ (undefined);
  /** @type {Keeping | undefined} */
  keeping;
  /** The move of this phone's that the server has not answered yet. */
  sending = "";
  /** With real dice, what has been tapped in so far. @type {{ move?: string, taps: string[] }} */
  entry = { taps: [] };
  /** Whether another phone moved while that was half made. The keypad then waits until this has been seen. */
  overtaken = false;
  /** The coach's figures, never ahead of the dice in sight. @type {import("../api.js").LiveOdds | undefined} */
  odds;

  /**
   * @param {import("./table.js").Table} table
   * @param {{ large: boolean, draw: () => void, cue: () => void }} screen `cue` is called once for each moment
   */
  constructor(table, { large, draw, cue }) {
    this.table = table;
    this.large = large;
    this.draw = draw;
    this.playback = new Playback((moment) => {
      this.#enter(moment);
      draw();
      cue();
    });
    table.watch(() => {
      const isFirst = !this.moment;
      if (table.view) this.playback.follow(table.view);
      if (isFirst && this.moment && !large) this.#sendWaiting();
      if (this.moment) this.#updateOdds();
      draw();
    });
  }

  get view() {
    return this.moment.view;
  }

  /** Only for what is drawn once there is a game. */
  get game() {
    return /** @type {import("../api.js").GameView} */ (this.view.game);
  }

  get running() {
    return Boolean(this.view.game) && !this.view.over;
  }

  /** The seat of the player to move. */
  get mover() {
    if (!this.running || this.game.tally) return undefined;
    return this.view.seats.find(({ seat }) => seat === this.game.seats[this.game.player ?? 0]);
  }

  /** Not while a bot stands in: that turn is the bot's until its player says that they are back. */
  get isMyTurn() {
    const { mover } = this;
    return mover !== undefined && !mover.stand_in && this.table.you.seats.includes(mover.seat);
  }

  /** With real dice, the host and every player may enter for everyone. */
  get keepsScore() {
    const { host, seats } = this.table.you;
    // At a tournament's table, whoever has the phone goes on scoring after their last life.
    const plays = (/** @type {number} */ seat) => this.view.tournament || this.game.seats.includes(seat);
    return Boolean(this.view.game?.real_dice) && (host || seats.some(plays));
  }

  /** Whether the move in sight is this phone's to make. */
  get mayMove() {
    return this.running && !this.game.table_moves && (this.isMyTurn || this.keepsScore || this.#liftsForAll);
  }

  /** Thrown together, anyone in the round may have the cups lifted. */
  get #liftsForAll() {
    const { together, phase, order, seats } = this.game;
    return Boolean(together) && phase === "lift" && order.some((each) => this.table.you.seats.includes(seats[each]));
  }

  /** Whether the screen has caught up with the table, and the table with this phone. */
  get settled() {
    return !this.playback.behind && !this.sending;
  }

  /** An own throw shakes the cup at once, without waiting for the server. */
  get beat() {
    const shaking = isThrow(this.sending) && !this.game.real_dice && this.moment.beat === "rest";
    return shaking && !this.moment.moved ? "shake" : this.moment.beat;
  }

  /** The round that has just ended stays in sight until the next one's first throw. */
  get result() {
    const { game } = this.view;
    return game?.last?.ends_round && ["rest", "result"].includes(this.beat) ? game.last_round : undefined;
  }

  /** While a round's result is shown, so is the score that it left, even if the game has since reset that. */
  get score() {
    return (!this.keepsScore && this.result?.score) || this.game.score;
  }

  /** The coach's chance of losing after a move. @param {string} move */
  chanceAfter(move) {
    return this.advice.find((each) => each.move === move)?.lose;
  }

  /** The moves of the position in sight, best first. */
  get advice() {
    return this.odds?.version === this.view.version ? this.odds.moves : [];
  }

  /**
   * Makes a move in the position in sight. Until it is answered, further taps count for nothing.
   * @param {string} move
   * @param {object} [more] the command's other fields
   */
  async play(move, more) {
    if (!this.settled) return;
    remember(this.#waitingName, { id: randomText(8), move, version: this.view.version, ...more });
    await this.#sendWaiting();
  }

  get #waitingName() {
    return `move.${this.table.code}`;
  }

  /** The move outlasts a reload. Its id keeps it from counting twice, and its version from counting in another position. */
  async #sendWaiting() {
    const command = recall(this.#waitingName, /** @type {Command | null} */ (null));
    if (!command) return;
    const [{ move }, { game }] = [command, this.view];
    this.sending = move;
    this.moment = { ...this.moment, moved: false };
    this.playback.noteOwnMove();
    this.draw();
    await this.table.send(command).catch((error) => {
      // Two people who start the next game, or lift the cups, at once both get what they wanted.
      const wasLifted = move === "lift" && game?.together && this.table.view.game?.phase !== "lift";
      if (!wasLifted && (move !== "start" || !this.table.running)) complain(error);
    });
    remember(this.#waitingName, null);
    this.sending = "";
    this.entry = { taps: [] };
    this.draw();
  }

  /** One of the table's own moves. Says why if it is refused. @param {Command} command */
  ask(command) {
    return this.table.send(command).then(
      () => true,
      (error) => void complain(error),
    );
  }

  /** @param {Moment} moment */
  #enter(moment) {
    const { view } = moment;
    const hasMoved = !this.moment || positionOf(view) !== positionOf(this.view);
    const mayMove = this.moment && this.mayMove;
    this.moment = moment;
    if (hasMoved || mayMove !== this.mayMove)
      this.keeping = view.game?.turn ? new Keeping(view.game, view.legal, this.mayMove) : undefined;
    if (hasMoved) {
      const isHalfMade = !this.sending && (this.entry.taps.length > 0 || Boolean(this.entry.move));
      this.overtaken = this.running && (this.overtaken || isHalfMade);
      this.entry = { taps: [] };
    }
    this.#updateOdds();
  }

  #updateOdds() {
    const { odds } = this.table;
    if (!this.view.settings.coach || !this.running) this.odds = undefined;
    else if (odds?.version === this.view.version) this.odds = odds;
  }
}
