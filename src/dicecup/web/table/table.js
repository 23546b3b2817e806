// This phone's end of a table: the latest that the server has said, and commands that count exactly once.

import { whenLeft } from "../base/dom.js";
import { randomText, recall, remember, tableKey } from "../base/storage.js";
import { connect, Refusal, request } from "../link/link.js";

/**
 * @typedef {import("../api.js").View} View
 * @typedef {{ move: string } & Record<string, unknown>} Command
 * @typedef {object} Seen a commitment as this phone saw it
 * @property {number} number the game that it is for
 * @property {string} commitment
 * @property {string} [randomness] this phone's share of that game's dice, made only after seeing the commitment
 * @property {boolean} [shaken] whether the server took that share
 */

const STORE_RETRY_MS = 1500;
const COMMITMENTS_KEPT = 100;
const GONE = [404, 410];

export class Table {
  /** There from the first call of a watcher on. @type {View} */
  view = /** @type {any} */ (undefined);
  /** @type {import("../api.js").You} */
  you = { seats: [], host: false, now: 0, patience: 0 };
  /** @type {import("../api.js").Present | undefined} */
  present;
  /** @type {import("../api.js").LiveOdds | undefined} */
  odds;
  online = false;
  hasLostTouch = false;
  /** Why the server ended the connection, if it said. @type {import("../api.js").Problem | undefined} */
  problem;
  gone = false;

  #clockOffset = 0;
  /** @type {Set<() => void>} */
  #watchers = new Set();
  /** @type {Map<string, { message: { id: string }, resolve: (value?: unknown) => void, reject: (error: Refusal) => void }>} */
  #unanswered = new Map();
  #connection;

  /**
   * @param {string} code
   * @param {{ anonymous?: boolean }} [options] an anonymous table only watches, even on a player's device
   */
  constructor(code, { anonymous = false } = {}) {
    this.code = code;
    this.path = `/api/tables/${code}`;
    this.key = anonymous ? undefined : tableKey(code);
    this.#connection = connect(code, this.key, {
      opened: () => this.#sendUnanswered(),
      heard: (message) => this.#hear(message),
      lost: (status) => this.#lose(status),
    });
    whenLeft(() => this.#connection.close());
  }

  /** The server's time in seconds, whatever this phone's clock says. */
  get now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  get belongs() {
    return this.you.host || this.you.seats.length > 0;
  }

  /** Whether the table has played with this phone. Only then may it take over, or start a club's games. */
  get isTrusted() {
    return this.you.host || this.view.seats.some(({ seat, may_host }) => may_host && this.you.seats.includes(seat));
  }

  /** One on this phone may play for a server's club, and its view does not know that. */
  get feedsClub() {
    return Boolean(recall(`feed.${this.code}`, null));
  }

  get asleep() {
    return this.now >= this.view.sleeps_at;
  }

  get running() {
    return Boolean(this.view?.game) && !this.view.over;
  }

  /** Oldest first. @returns {Seen[]} */
  get commitments() {
    return recall(`commitments.${this.code}`, []);
  }

  /** Calls back after every change, and gives the function that stops that. @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.add(watcher);
    return () => void this.#watchers.delete(watcher);
  }

  /**
   * Settles when the server has answered, however many reconnections that takes: the id stays the same.
   * @param {Command} command
   */
  send(command) {
    const message = { id: randomText(8), version: this.view?.version, ...command };
    return new Promise((resolve, reject) => {
      this.#unanswered.set(message.id, { message, resolve, reject });
      this.#connection.send(message);
    });
  }

  /**
   * One of the table's HTTP routes.
   * @param {string} route
   * @param {object} [body]
   */
  request(route, body) {
    return request(`${this.path}/${route}`, { body, key: this.key });
  }

  /** A request's answer, if it is a view, may come before the connection brings that. @param {View} [answer] */
  take(answer) {
    if (answer && answer.version > this.view.version) this.view = answer;
    this.#tell();
  }

  #sendUnanswered() {
    for (const { message } of this.#unanswered.values()) this.#connection.send(message);
  }

  /** @param {import("../api.js").FromServer} message */
  #hear({ view, you, present, odds, ack, error }) {
    if (you) this.#clockOffset = you.now - Date.now() / 1000;
    this.you = you ?? this.you;
    this.present = present ?? this.present;
    this.odds = odds ?? this.odds;
    // Even an older version is the truth: a backup may have been restored.
    if (view) {
      Object.assign(this, { view, online: true, problem: undefined });
      this.#shake();
    }
    if (error && ack === undefined) this.problem = error;
    if (view || you || present || odds) this.#tell();
    if (ack !== undefined) this.#settle(ack, error);
  }

  /**
   * @param {string} id
   * @param {import("../api.js").Problem} [error]
   */
  #settle(id, error) {
    const sent = this.#unanswered.get(id);
    if (!sent) return;
    const isUnknown = error?.code === "store-unavailable";
    this.problem = isUnknown ? error : undefined;
    if (isUnknown) setTimeout(() => this.#unanswered.has(id) && this.#connection.send(sent.message), STORE_RETRY_MS);
    else {
      this.#unanswered.delete(id);
      if (error) sent.reject(new Refusal(error));
      else sent.resolve();
    }
    this.#tell();
  }

  /** @param {number} [status] */
  #lose(status = 0) {
    this.online = false;
    this.hasLostTouch = true;
    this.gone = GONE.includes(status);
    if (this.gone) this.#connection.close();
    this.#tell();
  }

  #tell() {
    for (const watcher of this.#watchers) watcher();
  }

  /** The phone's part in fair dice: it notes the server's commitment first, and only then makes its randomness. */
  #shake() {
    const { commitment, game, settings } = this.view;
    if (!commitment || !this.key) return;
    const number = (game?.number ?? 0) + (this.running ? 0 : 1);
    const seen = this.commitments.find((each) => each.commitment === commitment) ?? this.#note({ number, commitment });
    const id = `shake-${commitment.slice(0, 16)}`;
    const takesPart = this.belongs && settings.dice === "virtual" && !this.running && !this.asleep;
    if (!takesPart || seen.shaken || this.#unanswered.has(id)) return;
    const { randomness } = this.#note({ randomness: randomText(16), ...seen });
    this.send({ id, move: "shake", commitment, randomness }).then(
      () => this.#note({ ...seen, randomness, shaken: true }),
      // The game started first, and goes without this phone's share.
      () => {},
    );
  }

  /** @param {Seen} seen */
  #note(seen) {
    const others = this.commitments.filter(({ commitment }) => commitment !== seen.commitment);
    const all = [...others, seen].sort((one, other) => one.number - other.number);
    remember(`commitments.${this.code}`, all.slice(-COMMITMENTS_KEPT));
    return seen;
  }
}
