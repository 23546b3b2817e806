// A table's connection mends itself. It takes a socket where one opens, and polls where only requests get through.

import { randomText } from "../base/storage.js";
import { isReachable } from "./http.js";
import { Polling } from "./polling.js";
import { Socket } from "./socket.js";

/** @typedef {{ path: string, key: string | undefined, id: string }} Address `id` names this page to its polls */

const FIRST_ANSWER_WITHIN_MS = 4000;
const SOCKET_HEAD_START_MS = 1500;
const WAKING = ["online", "offline", "pageshow", "visibilitychange"];

export class ServerConnection {
  #address;
  #listener;
  /** @type {Socket | undefined} */
  #socket;
  /** While there is one, it has the word, and a socket is only being tried. @type {Polling | undefined} */
  #polling;
  /** Tries in a row that brought no view: by either way, and by a socket beside the polls. */
  #failures = 0;
  #socketFailures = 0;
  /** The one thing that happens next: another try, or the start of polling. */
  #timer = 0;
  /** Counts up to disown a question to the server that is still under way. */
  #attempt = 0;

  /**
   * @param {string} path
   * @param {string | undefined} key
   * @param {import("./link.js").Listener} listener
   */
  constructor(path, key, listener) {
    this.#address = { path, key, id: randomText(12) };
    this.#listener = listener;
    for (const event of WAKING) addEventListener(event, this.#wake);
    this.#connect();
  }

  /** @param {{ id: string }} command */
  send(command) {
    (this.#polling ?? this.#socket)?.send(command);
  }

  close() {
    for (const event of WAKING) removeEventListener(event, this.#wake);
    this.#drop();
  }

  /** A network that is only slow gets longer with each try. */
  get #patience() {
    return FIRST_ANSWER_WITHIN_MS * Math.min(1 + this.#failures / 2, 3);
  }

  /** Firefox holds a handshake back for up to a minute after failed ones, so none is tried while the server is away. */
  #connect = async () => {
    clearTimeout(this.#timer);
    const attempt = ++this.#attempt;
    const reached = await isReachable(this.#patience);
    if (attempt !== this.#attempt) return;
    if (!reached) return this.#lose();
    if (!this.#polling) this.#timer = setTimeout(this.#poll, SOCKET_HEAD_START_MS);
    try {
      this.#openSocket();
    } catch {
      // A browser that forbids sockets throws.
      this.#doWithoutSocket();
    }
  };

  #openSocket() {
    let works = false;
    this.#socket = new Socket(this.#address, this.#patience, {
      opened: () => this.#polling || this.#listener.opened(),
      heard: (message) => {
        const takesOver = message.view && this.#polling;
        if (message.view) {
          works = true;
          this.#socketFailures = 0;
          this.#stopPolling();
          clearTimeout(this.#timer);
        }
        if (!this.#polling) this.#hear(message);
        if (takesOver) this.#listener.opened();
      },
      lost: (status) => (works || (status && !this.#polling) ? this.#lose(status) : this.#doWithoutSocket()),
    });
  }

  #doWithoutSocket() {
    this.#closeSocket();
    if (!this.#polling) this.#poll();
    this.#connectAfter(Math.min(2000 * 2 ** this.#socketFailures++, 60_000));
  }

  #poll = () => {
    this.#stopPolling();
    this.#polling = new Polling(this.#address, this.#patience, {
      opened: this.#listener.opened,
      heard: this.#hear,
      lost: this.#lose,
    });
  };

  #wake = () => {
    if (this.#polling) this.#poll();
    else if (this.#socket) this.#socket.check();
    else this.#connect();
  };

  /** @param {import("../api.js").FromServer} message */
  #hear = (message) => {
    if (message.view) this.#failures = 0;
    this.#listener.heard(message);
  };

  /** @param {number} [status] */
  #lose = (status) => {
    this.#drop();
    this.#connectAfter(Math.min(200 * 2 ** this.#failures++, 2500));
    this.#listener.lost(status);
  };

  /** The jitter keeps a whole pub from knocking at once after a restart. @param {number} delay */
  #connectAfter(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(this.#connect, delay * (0.6 + Math.random() * 0.4));
  }

  #drop() {
    this.#attempt++;
    clearTimeout(this.#timer);
    this.#closeSocket();
    this.#stopPolling();
  }

  #closeSocket() {
    this.#socket?.close();
    this.#socket = undefined;
  }

  #stopPolling() {
    this.#polling?.close();
    this.#polling = undefined;
  }
}
