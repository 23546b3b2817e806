// What tells someone who is not looking: sound, a buzz, the page's title, and words for a screen reader.

import { h, listen, whenLeft } from "../base/dom.js";
import { handName, isolate, say } from "../base/words.js";
import { callOf, finishedTurn, reasonText } from "../play/moves.js";
import { play } from "./filling.js";
import { whoseTurn } from "./seats.js";
import * as sound from "./sound.js";
import { debt, unfinished } from "./stake.js";

const LINES_KEPT = 6;
const CUPS_HEARD = 5;

export class Cues {
  #log = document.body.appendChild(h(".unseen", { role: "log" }));
  /** Whose turn it was, and in which round of which game. */
  #turn = "";
  /** @type {Promise<WakeLockSentinel | undefined> | undefined} */
  #wakeLock;
  /** The game as it was before the move in sight. @type {import("../api.js").GameView | null} */
  #before = null;

  /** @param {import("./scene.js").Scene} scene */
  constructor(scene) {
    this.scene = scene;
    for (const event of ["pointerup", "keydown"]) listen(event, sound.allowSound);
    // The browser lets go of the lock whenever the page is hidden.
    whenLeft(() => this.#keepAwake(false));
    listen("visibilitychange", () => {
      this.#keepAwake(false);
      if (scene.moment) this.#keepAwake(scene.running || scene.large);
    });
  }

  follow() {
    const { moment, running, large, isMyTurn, view } = this.scene;
    const next = moment.next?.game;
    if (moment.beat === "shake") sound.rattle(0.4);
    if (moment.beat === "land") sound.clatter(next?.last?.thrown.length ?? 0);
    const slammed = moment.beat === "shake" && !view.game?.cups_down?.length ? next?.cups_down : undefined;
    for (const nth of slammed?.slice(0, CUPS_HEARD).keys() ?? []) sound.slap(0.28 + nth * 0.03);
    if (moment.beat === "linger" && next && finishedTurn(next)?.feat) sound.fanfare();
    if (moment.moved) this.#moved();
    this.#before = view.game;
    if (moment.beat !== "rest") return;
    this.#turnChanged();
    this.#keepAwake(running || large);
    document.title = `${isMyTurn ? `🎲 ${whoseTurn(this.scene)}` : view.code} · dicecup`;
  }

  #moved() {
    const { game, result, view, moment } = this.scene;
    const before = this.#before;
    const hasJustEnded = before?.number === game.number && before.round === result?.number && before.phase !== "over";
    if (result && hasJustEnded && !game.undone) play(this.scene)?.payOut(game, result, before.score);
    if (game.last?.roll_off && game.last.by === "table") sound.clatter(1);
    if (moment.beat !== "rest") return;
    if (game.undone) this.#announce(say("page.real.undone", { name: game.players[game.undone.player] }));
    else if (game.phase === "abandoned") this.#announce(unfinished(view));
    else if (game.last) this.#announce(describe(game, game.last));
    if (result) this.#announce(result.reasons.map(reasonText).join(" "));
    if (!view.loser) return;
    this.#announce(`${isolate(view.loser)} ${debt(this.scene)}`);
    sound.lastOrders();
  }

  #turnChanged() {
    const { view, mover, isMyTurn } = this.scene;
    if (view.game?.table_moves) return;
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
  const call = turn ? callOf(turn, game) : step.roll_off ? "" : handName(game.turn?.hand);
  if (!step.thrown.length) return `${isolate(name)}: ${call}`;
  return say("page.play.threw", { name, faces: step.dice.join(" "), call });
}
