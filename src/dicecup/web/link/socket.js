// A table over one WebSocket, for as long as that lasts.

import { Heartbeat } from "./heartbeat.js";

const REFUSED = 4000;

export class Socket {
  #socket;
  #heartbeat;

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
      this.send({ key });
      opened();
    };
    this.#socket.onmessage = ({ data }) => {
      this.#heartbeat.heard();
      heard(JSON.parse(data));
    };
    this.#socket.onclose = ({ code }) => lost(code > REFUSED ? code - REFUSED : undefined);
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  check() {
    this.#heartbeat.check();
  }

  close() {
    this.#heartbeat.stop();
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
  }
}
