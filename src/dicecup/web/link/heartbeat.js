// A phone that wakes can hold a dead connection that still says it is open, so only an answer counts.

const PING_EVERY_MS = 2000;
export const ANSWER_WITHIN_MS = 2500;

export class Heartbeat {
  #awaitsAnswer = true;
  #timer;

  /**
   * @param {number} patience for the first answer
   * @param {() => void} ping
   * @param {() => void} giveUp
   */
  constructor(patience, ping, giveUp) {
    this.ping = ping;
    this.giveUp = giveUp;
    this.#timer = setTimeout(giveUp, patience);
  }

  heard() {
    this.stop();
    this.#awaitsAnswer = false;
    this.#timer = setTimeout(() => this.check(), PING_EVERY_MS);
  }

  check() {
    if (this.#awaitsAnswer) return;
    this.stop();
    this.#timer = setTimeout(this.giveUp, ANSWER_WITHIN_MS);
    this.ping();
  }

  stop() {
    this.#awaitsAnswer = true;
    clearTimeout(this.#timer);
  }
}
