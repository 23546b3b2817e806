// A table over one WebSocket, for as long as that lasts.

import { Heartbeat } from "./heartbeat.js";

const REFUSED = 4000;

export class Socket {
  #socket;
  #heartbeat;
  /** @type {import("../api.js").View | undefined} */
  #view;

  /**
   * @param {import("./connection.js").Address} address
   * @param {number} patience for the first answer
   * @param {import("./link.js").Listener} listener
   */
  constructor({ path, key }, patience, { opened, heard, lost }) {
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}${path}/live`);
    let pings = 0;
    this.#heartbeat = new Heartbeat(patience, () => this.send({ ping: ++pings }), lost);
    this.#socket.onopen = () => {
      this.send({ key, changes: true });
      opened();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#heartbeat.heard();
      heard(this.#withWholeView(JSON.parse(data)));
    };
    this.#socket.onclose = ({ code }) => lost(code > REFUSED ? code - REFUSED : undefined);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /**
   * After its first view, the server sends only what has changed.
   * @param {import("../api.js").FromServer} message
   */
  #withWholeView(message) {
    const [before, { changes }] = [this.#view, message];
    if (before && changes) {
      message.view = { ...before, ...changes };
      if (changes.game) message.view.game = { ...before.game, ...changes.game };
    }
    this.#view = message.view ?? before;
    return message;
  }

  check() {
    this.#heartbeat.check();
  }

  close() {
    this.#heartbeat.stop();
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }
}
