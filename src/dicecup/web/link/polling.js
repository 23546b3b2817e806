// A table over plain requests. It says what a socket would, in the same order, for as long as they get through.

import { ANSWER_WITHIN_MS, Heartbeat } from "./heartbeat.js";
import { isReachable, Refusal, request } from "./http.js";

const POLL_PATIENCE_MS = 25_000; // The server holds a poll for 20 s.
const REST_MS = 1000;

export class Polling {
  #address;
  #patience;
  #listener;
  #heartbeat;
  #closing = new AbortController();
  #sending = Promise.resolve();
  /** Of the last view that was heard. */
  #version = -1;
  /** Called after each answer to a poll. */
  #polled = () => {};

  /**
   * @param {import("./connection.js").Address} address
   * @param {number} patience for the first answer, and for a command's
   * @param {import("./link.js").Listener} listener
   */
  constructor(address, patience, listener) {
    this.#address = address;
    this.#patience = patience;
    this.#listener = listener;
    // A poll that waits looks just like a network that has gone.
    const ping = async () => (await isReachable(ANSWER_WITHIN_MS)) && !this.#closed && this.#heartbeat.heard();
    this.#heartbeat = new Heartbeat(patience, ping, listener.lost);
    this.#listen().catch(this.#giveUp);
  }

  /** One at a time, so that commands arrive in their order. @param {{ id: string }} command */
  send(command) {
    this.#sending = this.#sending.then(() => this.#deliver(command)).catch(this.#giveUp);
  }

  close() {
    this.#closing.abort();
    this.#heartbeat.stop();
  }

  get #closed() {
    return this.#closing.signal.aborted;
  }

  async #listen() {
    for (let count = 0; ; count++) {
      /** @type {{ messages: import("../api.js").FromServer[] }} */
      const { messages } = await this.#post("poll", { id: this.#address.id, count }, POLL_PATIENCE_MS);
      const before = this.#version;
      for (const message of messages) {
        this.#version = message.view?.version ?? this.#version;
        this.#tell(message);
      }
      if (this.#closed) return;
      this.#heartbeat.heard();
      this.#polled();
      if (count === 0) this.#listener.opened();
      // Behind a balancer each process may take the page for a new one, and answer at once with the same view.
      const isRepeat = this.#version === before && messages.some(({ view }) => view);
      if (isRepeat) await new Promise((rested) => setTimeout(rested, REST_MS));
    }
  }

  /** @param {{ id: string }} command */
  async #deliver(command) {
    try {
      const { version } = await this.#post("moves", command, this.#patience);
      await this.#heardOf(version);
      this.#tell({ ack: command.id });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.#tell({ ack: command.id, error });
    }
  }

  /**
   * Views are taken from the poll alone, which has every one of them, in order.
   * @param {number} version
   * @returns {Promise<void>}
   */
  #heardOf(version) {
    return new Promise((resolve, reject) => {
      setTimeout(reject, this.#patience);
      this.#polled = () => this.#version >= version && resolve();
      this.#polled();
    });
  }

  /** @type {(route: string, body: object, patience: number) => Promise<any>} */
  #post = (route, body, patience) =>
    request(`${this.#address.path}/${route}`, { body, patience, key: this.#address.key, signal: this.#closing.signal });

  /** @param {import("../api.js").FromServer} message */
  #tell(message) {
    if (!this.#closed) this.#listener.heard(message);
  }

  /** @param {unknown} error */
  #giveUp = (error) => {
    const refusal = error instanceof Refusal ? error : undefined;
    if (refusal) this.#tell({ error: refusal });
    if (!this.#closed) this.#listener.lost(refusal?.status);
  };
}
