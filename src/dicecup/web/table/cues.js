// What tells someone who is not looking: sound, a buzz, the page's title, and words for a screen reader.

import { h } from "../base/dom.js";
import { handName, isolate, say } from "../base/words.js";
import { callOf, reasonText } from "../play/moves.js";
import { finishedTurn, whoseTurn } from "../play/play.js";
import { payCoasters } from "../play/result.js";
import { debt } from "./finale.js";
import * as sound from "./sound.js";

const LINES_KEPT = 6;

export class Cues {
  #log = document.body.appendChild(h(".unseen", { role: "log" }));
  /** Whose turn it was, and in which round of which game. */
  #turn = "";
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #wakeLock;
  #paidFor = "";

  /** @param {import("./scene.js").Scene} scene */
  constructor(scene) {
    this.scene = scene;
    for (const event of ["pointerup", "keydown"]) addEventListener(event, sound.allowSound);
    // The browser lets go of the lock whenever the page is hidden.
    addEventListener("visibilitychange", () => {
      this.#keepAwake(false);
      if (scene.moment) this.#keepAwake(scene.running || scene.large);
    });
  }

  follow() {
    const { moment, running, large, isMyTurn, view } = this.scene;
    const thrown = moment.next?.game?.last?.thrown ?? [];
    if (moment.beat === "shake") sound.rattle(0.4);
    if (moment.beat === "land") sound.clatter(thrown.length);
    if (moment.beat === "linger" && moment.next?.game && finishedTurn(moment.next.game)?.feat) sound.fanfare();
    if (moment.moved) this.#moved();
    if (moment.beat !== "rest") return;
    this.#turnChanged();
    this.#keepAwake(running || large);
    document.title = `${isMyTurn ? `🎲 ${whoseTurn(this.scene)}` : view.code} · dicecup`;
  }

  #moved() {
    const { game, result, view, moment } = this.scene;
    const round = `${game.number} ${game.moved_at}`;
    if (result && round !== this.#paidFor && !game.undone) payCoasters(game, result);
    this.#paidFor = round;
    if (moment.beat !== "rest") return;
    if (game.undone) this.#announce(say("page.real.undone", { name: game.players[game.undone.player] }));
    else if (game.phase === "abandoned") this.#announce(say("page.finale.abandoned"));
    else if (game.last) this.#announce(describe(game, game.last));
    if (result) this.#announce(result.reasons.map(reasonText).join(" "));
    if (!view.loser) return;
    this.#announce(`${isolate(view.loser)} ${debt(this.scene)}`);
    sound.lastOrders();
  }

  #turnChanged() {
    const { view, mover, isMyTurn } = this.scene;
    const turn = mover ? [view.game?.number, view.game?.round, view.game?.phase, mover.seat].join() : "";
    if (turn === this.#turn) return;
    this.#turn = turn;
    if (!mover) return;
    this.#announce(whoseTurn(this.scene));
    document.querySelector(".seat.to-move")?.scrollIntoView({ block: "nearest", inline: "center" });
    if (!isMyTurn || view.game?.real_dice) return;
    sound.yourTurn();
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([90, 60, 90]);
  }

  /** @param {string} text */
  #announce(text) {
    this.#log.append(h("p", {}, text));
    if (this.#log.childElementCount > LINES_KEPT) this.#log.firstElementChild?.remove();
  }

  /** Plain http has no wake lock, and a phone low on power refuses it. @param {boolean} awake */
  #keepAwake(awake) {
    if (awake && !document.hidden) this.#wakeLock ??= navigator.wakeLock?.request("screen").catch(() => undefined);
    else {
      this.#wakeLock?.then((lock) => lock?.release());
      this.#wakeLock = undefined;
    }
  }
}

/**
 * @param {import("../api.js").GameView} game
 * @param {import("../api.js").StepView} step
 */
function describe(game, step) {
  const name = game.players[step.player];
  const turn = finishedTurn(game);
  const call = turn ? callOf(turn) : step.roll_off ? "" : handName(game.turn?.hand);
  if (!step.thrown.length) return `${isolate(name)}: ${call}`;
  return say("page.play.threw", { name, faces: step.dice.join(" "), call });
}
