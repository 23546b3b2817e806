// A socket that mends itself. A phone that wakes can hold a dead one that still says it is open, so only an answer counts.

const PING_EVERY_MS = 2000;
const ANSWER_WITHIN_MS = 2500;
const FIRST_ANSWER_WITHIN_MS = 4000;

export class LiveSocket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #pings = 0;
  #awaitsAnswer = false;
  /** The one thing that happens next: a ping, giving up, or another try. */
  #timer = 0;

  /**
   * @param {string} path
   * @param {{ opened: () => void, heard: (message: any) => void, lost: (closeCode?: number) => void }} listener
   */
  constructor(path, listener) {
    this.url = location.origin.replace("http", "ws") + path;
    this.listener = listener;
    for (const event of ["online", "offline", "pageshow", "visibilitychange"]) addEventListener(event, this.#check);
    this.#connect();
  }

  /** Sends if it can. What must arrive is sent again from `opened`. @param {unknown} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    for (const event of ["online", "offline", "pageshow", "visibilitychange"]) removeEventListener(event, this.#check);
    this.#drop();
  }

  #connect = () => {
    const socket = new WebSocket(this.url);
    this.#socket = socket;
    socket.onopen = this.listener.opened;
    socket.onclose = this.#giveUp;
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.view) this.#failures = 0;
      this.#awaitsAnswer = false;
      this.#after(PING_EVERY_MS, this.#check);
      this.listener.heard(message);
    };
    // A network that is only slow gets longer with each try.
    this.#expectAnswer(FIRST_ANSWER_WITHIN_MS * Math.min(1 + this.#failures / 2, 3));
  };

  #check = () => {
    if (!this.#socket) this.#connect();
    else if (!this.#awaitsAnswer) {
      this.send({ ping: ++this.#pings });
      this.#expectAnswer(ANSWER_WITHIN_MS);
    }
  };

  /** @param {CloseEvent} [closing] */
  #giveUp = (closing) => {
    this.#drop();
    // The jitter keeps a whole pub from knocking at once after a restart.
    this.#after(Math.min(200 * 2 ** this.#failures++, 2500) * (0.6 + Math.random() * 0.4), this.#connect);
    this.listener.lost(closing?.code);
  };

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
  }

  /** @param {number} patience */
  #expectAnswer(patience) {
    this.#awaitsAnswer = true;
    this.#after(patience, this.#giveUp);
  }

  /**
   * @param {number} delay
   * @param {() => void} action
   */
  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }
}
