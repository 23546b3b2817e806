// The page's copy of one club: what the server last said of it, for the period that is being looked at.

import { appAdditions, livesOnPhone, pageAddress } from "../base/addresses.js";
import { whenLeft } from "../base/dom.js";
import { complain } from "../base/toast.js";
import { Refusal, request } from "../link/link.js";
import { enqueue, follow, useKey, waiting } from "../link/queue.js";
import { locale } from "./format.js";
import { keepClub, nextKey } from "./keyring.js";
import { asOfTonight, lastSeen, noteLook, noteSeen } from "./last-seen.js";
import { firstPeriod, latestNight } from "./period.js";
import { keepPlace, place } from "./place.js";

/** @import { Accounts, Attendance, ClubView, KittyLine, ResultView, Standings } from "../api.js" */
/** @import { Period } from "./period.js" */

const RESULTS_A_PAGE = 50;
const LATEST_LINES = 5;
export const MOST_AT_ONCE = 1000;

export class Club {
  /**
   * @param {string} id
   * @param {string} key
   */
  constructor(id, key) {
    // Chat apps take a full stop or a bracket after a link for part of it.
    this.id = id.replace(/[^\w-]/g, "");
    this.key = key.replace(/[^\w-]/g, "");
    this.path = `/api/clubs/${this.id || "-"}`;
    this.overview = /** @type {ClubView} */ ({});
    this.standings = /** @type {Standings} */ ({});
    /** @type {ResultView[]} */
    this.results = [];
    this.hasMore = false;
    /** Until someone chooses one, the period follows the latest games. @type {Period | null} */
    this.chosen = place().period ?? null;
    /** As of today, whatever the period. @type {{ balances: Accounts, lines: KittyLine[], night: Attendance } | null} */
    this.kitty = null;
    this.period = /** @type {Period} */ ({});
    /** @type {Set<() => void>} */
    this.watchers = new Set();
    this.latestLoad = 0;
    /** While the server is out of reach, the club is as it was last seen. */
    this.isStale = false;
    follow(this.path, (answer) => (answer ? this.load() : this.isStale && this.tell()));
    whenLeft(() => this.watchers.clear());
  }

  /** Tonight's that can be reached, newest first. */
  get tables() {
    return [
      ...((this.keepsScore && appAdditions.clubTables?.(this)) || []),
      ...(this.isStale ? [] : this.overview.tables),
    ];
  }

  /** What this phone has entered, and the club has not heard of. */
  get waiting() {
    return waiting(this.path);
  }

  /** Makes do with what this phone saw last, if it has seen the club with this link. */
  goStale() {
    if (!("version" in this.overview)) Object.assign(this, lastSeen(this));
    this.isStale = "version" in this.overview && !livesOnPhone(this.path);
    if (this.isStale) this.overview = asOfTonight(this);
  }

  get keepsScore() {
    return this.overview.role === "keep";
  }

  /** @param {string} key */
  link(key) {
    return pageAddress("club", `${this.id}.${key}`);
  }

  /**
   * @param {string} route what follows the club's own path
   * @param {Parameters<typeof request>[1]} [options]
   */
  async ask(route, options) {
    const send = (/** @type {string} */ key) => request(this.path + route, { key, ...options });
    try {
      return await send(this.key);
    } catch (error) {
      // This device has asked for new links. It may never have heard the answer, but it knows the key that it chose.
      const next = nextKey(this.id);
      if (!(error instanceof Refusal && error.status === 401 && next)) throw error;
      const answer = await send(next);
      this.key = next;
      history.replaceState(history.state, "", this.link(next));
      return answer;
    }
  }

  /**
   * Makes a change, and shows the club as it then is. If only that last step fails, the next look mends it.
   * @param {string} route
   * @param {unknown} body
   * @param {Parameters<typeof request>[1]} [options]
   */
  async change(route, body, options) {
    const answer = await this.ask(route, { body, ...options });
    await this.load().catch(() => {});
    return answer;
  }

  /**
   * Sends a result or a booking through the queue. It names its night, as it may arrive on a later one.
   * @param {string} route
   * @param {{ night?: string } & Record<string, unknown>} body
   * @param {string} label
   */
  enter(route, { night = asOfTonight(this).tonight, ...body }, label) {
    return enqueue({ place: this.path, route, key: this.key, body: { night, ...body }, label });
  }

  /** A period that is refused leaves the one before in force. @param {Period} period */
  async choose(period) {
    const before = this.chosen;
    this.chosen = period;
    try {
      await this.load(RESULTS_A_PAGE);
      keepPlace({ period: this.chosen });
    } catch (error) {
      if (this.chosen === period) this.chosen = before;
      throw error;
    }
  }

  /** Loads again if the club has changed, or the night has. */
  async lookForNews() {
    const { version, tonight } = await this.ask("");
    const old = this.overview;
    const isNews = version !== old.version || tonight !== old.tonight || this.isStale || this.standings.unreviewed;
    if (isNews) await this.load();
    else noteLook(this);
  }

  /** @param {number} count how many results to list */
  async load(count = Math.min(Math.max(this.results.length, RESULTS_A_PAGE), MOST_AT_ONCE)) {
    const turn = ++this.latestLoad;
    /** @type {ClubView} */
    const overview = await this.ask("");
    overview.people.sort((one, other) => one.name.localeCompare(other.name, locale));
    const period = this.chosen ?? firstPeriod(overview);
    const [standings, page, kitty] = await Promise.all([
      this.ask(`/standings?${queryOf(period)}`),
      this.ask(`/results?${queryOf(period)}&count=${count}`),
      overview.kitty ? this.fetchKitty(overview) : null,
    ]);
    if (turn !== this.latestLoad) return;
    Object.assign(this, { overview, period, standings, kitty, results: page.results, hasMore: page.more });
    keepClub({ id: this.id, key: this.key, name: overview.settings.name, role: overview.role });
    this.isStale = false;
    if (!livesOnPhone(this.path)) noteSeen(this);
    noteLook(this);
    if (this.keepsScore) useKey(this.path, this.key);
    this.tell();
  }

  /** @param {ClubView} overview */
  async fetchKitty(overview) {
    const [balances, { lines }, night] = await Promise.all([
      this.ask("/kitty"),
      this.ask(`/kitty/lines?count=${LATEST_LINES}`),
      this.ask(`/nights/${latestNight(overview)}`),
    ]);
    return { balances, lines, night };
  }

  /** A result as it is now, in whichever period. @param {number} id @returns {Promise<ResultView>} */
  async result(id) {
    for (let skip = 0; ; skip += MOST_AT_ONCE) {
      const { results, more } = await this.ask(`/results?skip=${skip}&count=${MOST_AT_ONCE}`);
      const found = results.find((/** @type {ResultView} */ result) => result.id === id);
      if (found) return found;
      if (!more) throw new Refusal({ code: "result-not-found" });
    }
  }

  async loadMore() {
    const { results } = this;
    const page = await this.ask(`/results?${queryOf(this.period)}&skip=${results.length}`);
    if (results !== this.results) return;
    const known = new Set(results.map(({ id }) => id));
    this.results = [...results, ...page.results.filter((/** @type {ResultView} */ { id }) => !known.has(id))];
    this.hasMore = page.more;
    this.tell();
  }

  /**
   * Draws now and after every load.
   * @param {() => void} draw
   * @param {Promise<unknown>} [until]
   */
  watch(draw, until) {
    this.watchers.add(draw);
    until?.then(() => this.watchers.delete(draw));
    draw();
  }

  /**
   * Draws a route's answer, now and whenever the club has changed.
   * @param {string} route
   * @param {Promise<unknown>} until
   * @param {(answer: any) => void} draw
   */
  follow(route, until, draw) {
    let asked = -1;
    const look = async () => {
      const { version } = this.overview;
      if (version === asked) return;
      asked = version;
      try {
        const answer = await this.ask(route);
        if (version === asked && this.watchers.has(look)) draw(answer);
      } catch (error) {
        asked = -1;
        if (!this.isStale) complain(error);
      }
    };
    this.watch(look, until);
  }

  tell() {
    for (const draw of this.watchers) draw();
  }
}

/** @param {Period} period */
export const queryOf = ({ first, last }) => new URLSearchParams({ from: first, to: last });
