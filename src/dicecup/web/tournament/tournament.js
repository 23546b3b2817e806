// The page's copy of one tournament: what the server last said of it, kept fresh.

import { go, pageAddress } from "../base/addresses.js";
import { listen, whenLeft } from "../base/dom.js";
import { randomText } from "../base/storage.js";
import { explain } from "../base/words.js";
import { Refusal, request } from "../link/link.js";
import { enqueue, follow } from "../link/queue.js";
import { forgetTournament, keepTournament, nextKey } from "./keyring.js";

/** @import { TournamentRound, TournamentView } from "../api.js" */

const NEWS_MS = 2000;
/** Every player may be looking, so the more there are, the less often each phone asks. */
const NEWS_MS_A_PLAYER = 30;
const CLOCK_SLACK_SECONDS = 2;

export class Tournament {
  /** There once `isLoaded`. */
  view = /** @type {TournamentView} */ ({});
  /** The round that is looked at, unless it is the present one. @type {TournamentRound | undefined} */
  earlier;
  /** Why the last look failed. */
  problem = "";
  gone = false;

  #clockOffset = 0;
  #answers = 0;
  /** The last order, unless it is known to be stored. It may have arrived, so a second try has the same id. */
  #doubtful = { order: "", id: "" };
  /** @type {Set<() => void>} */
  #watchers = new Set();

  /**
   * @param {string} id
   * @param {string} key
   */
  constructor(id, key) {
    // Chat apps take a bracket after a link for part of it.
    this.id = id.replace(/[^\w-]/g, "");
    this.key = key.replace(/[^\w-]/g, "");
    this.path = `/api/tournaments/${this.id || "-"}`;
    follow(this.path, (view) => (view ? this.#take(view) : this.isLoaded && this.tell()));
  }

  get isLoaded() {
    return "version" in this.view;
  }

  get organises() {
    return this.view.role === "organiser";
  }

  /** The server's time in seconds, whatever this device's clock says. */
  get now() {
    return Date.now() / 1000 + this.#clockOffset;
  }

  /** The round that is looked at. */
  get shown() {
    return this.earlier ?? this.view;
  }

  /** @param {...string} parts the key, and the screen if it is not the usual one */
  link(...parts) {
    return pageAddress("tournament", [this.id, ...parts].join("."));
  }

  /**
   * @param {string} route what follows the tournament's own path
   * @param {Parameters<typeof request>[1]} [options]
   */
  ask(route, options) {
    return request(this.path + route, { key: this.key, ...options });
  }

  /**
   * @param {string} route
   * @param {object} order
   */
  async order(route, order) {
    const text = JSON.stringify([route, order]);
    if (text !== this.#doubtful.order) this.#doubtful = { order: text, id: randomText(12) };
    try {
      const view = await this.ask(route, { body: { id: this.#doubtful.id, ...order } });
      this.#doubtful.order = "";
      await this.#take(view);
    } catch (error) {
      if (error instanceof Refusal) await this.#look();
      throw error;
    }
  }

  /**
   * Sends a game through the queue.
   * @param {object} body
   * @param {string} label
   */
  async enter(body, label) {
    const outcome = await enqueue({ place: this.path, route: "/games", key: this.key, body, label });
    if (outcome === "refused") await this.#look();
    return outcome;
  }

  /** @param {import("../api.js").TournamentChange} body */
  async reschedule(body) {
    await this.#take(await this.ask("", { method: "PATCH", body }));
  }

  /** @param {number} round */
  async showRound(round) {
    this.earlier = round < this.view.round ? await this.ask(`/rounds/${round}`) : undefined;
    this.tell();
  }

  /** Looks now, and from then on. @param {{ eagerly?: boolean }} [options] `eagerly`: however many may be looking */
  async follow({ eagerly = false } = {}) {
    /** @type {number | undefined} */
    let timer;
    let isLeft = false;
    const look = async () => {
      if (!document.hidden || !this.isLoaded) await this.#look();
      const crowd = eagerly || this.organises ? 0 : (this.view.ranking?.length ?? 0);
      clearTimeout(timer);
      if (!this.gone && !isLeft) timer = setTimeout(look, NEWS_MS + crowd * NEWS_MS_A_PLAYER);
    };
    listen("visibilitychange", look);
    whenLeft(() => {
      isLeft = true;
      clearTimeout(timer);
      this.#watchers.clear();
    });
    await look();
  }

  /**
   * Draws now and after every change.
   * @param {() => void} draw
   * @param {Promise<unknown>} [until]
   */
  watch(draw, until) {
    this.#watchers.add(draw);
    until?.then(() => this.#watchers.delete(draw));
    draw();
  }

  tell() {
    for (const draw of this.#watchers) draw();
  }

  async #look() {
    const answers = this.#answers;
    try {
      const known = this.view;
      const news = await this.ask("", { etag: this.isLoaded ? `W/"${known.version}"` : undefined });
      // An order's answer may have overtaken this one.
      if (answers === this.#answers) await this.#take({ ...known, ...news });
    } catch (error) {
      if (error instanceof Refusal && error.status === 401 && nextKey(this))
        return go(this.link(nextKey(this)), { replace: true });
      this.problem = explain(error);
      this.gone = error instanceof Refusal && (error.status === 401 || error.status === 404);
      if (this.gone) forgetTournament(this);
      this.tell();
    }
  }

  /** @param {TournamentView} view */
  async #take(view) {
    const answers = ++this.#answers;
    // An unchanged view comes with whole seconds only, and following those would make the clock stutter.
    if (Math.abs(view.now - this.now) > CLOCK_SLACK_SECONDS || !this.isLoaded)
      this.#clockOffset = view.now - Date.now() / 1000;
    if (view.version === this.view.version && !this.problem) return;
    // A draw may have been taken back.
    if (this.earlier && this.earlier.round >= view.round) this.earlier = undefined;
    const { earlier } = this;
    if (earlier) {
      const fresh = await this.ask(`/rounds/${earlier.round}`);
      if (answers !== this.#answers) return;
      if (this.earlier?.round === earlier.round) this.earlier = fresh;
    }
    Object.assign(this, { view, problem: "" });
    keepTournament({
      id: this.id,
      key: this.key,
      name: view.name,
      role: view.role,
      running: view.winner ? 0 : Date.now(),
    });
    this.tell();
  }
}
