// The page's copy of one club: what the server last said of it, for the period that is being looked at.

import { pageAddress } from "../base/addresses.js";
import { recall } from "../base/storage.js";
import { Refusal, request } from "../link/link.js";
import { keepClub } from "./keyring.js";
import { firstPeriod } from "./period.js";

/** @import { ClubView, ResultView, Standings } from "../api.js" */
/** @import { Period } from "./period.js" */

const RESULTS_A_PAGE = 50;
const MOST_AT_ONCE = 1000;

export class Club {
  /**
   * @param {string} id
   * @param {string} key
   */
  constructor(id, key) {
    // Chat apps take a full stop or a bracket after a link for part of it.
    this.id = id.replace(/[^\w-]/g, "");
    this.key = key.replace(/[^\w-]/g, "");
    this.overview = /** @type {ClubView} */ ({});
    this.standings = /** @type {Standings} */ ({});
    /** @type {ResultView[]} */
    this.results = [];
    this.hasMore = false;
    /** Until someone chooses one, the period follows the latest games. @type {Period | null} */
    this.chosen = null;
    this.period = /** @type {Period} */ ({});
    /** @type {Set<() => void>} */
    this.watchers = new Set();
    this.latestLoad = 0;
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
    const send = (/** @type {string} */ key) => request(`/api/clubs/${this.id || "-"}${route}`, { key, ...options });
    try {
      return await send(this.key);
    } catch (error) {
      // This device has asked for new links. It may never have heard the answer, but it knows the key that it chose.
      const next = recall(`club-next-key.${this.id}`, "");
      if (!(error instanceof Refusal && error.status === 401 && next)) throw error;
      const answer = await send(next);
      this.key = next;
      history.replaceState(null, "", this.link(next));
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

  /** @param {Period} period */
  choose(period) {
    this.chosen = period;
    return this.load(RESULTS_A_PAGE);
  }

  /** Loads again if the club has changed, or the night has. */
  async lookForNews() {
    const { version, tonight, table } = await this.ask("");
    const old = this.overview;
    if (version !== old.version || tonight !== old.tonight || table !== old.table || this.standings.unreviewed) {
      await this.load();
    }
  }

  /** @param {number} count how many results to list */
  async load(count = Math.min(Math.max(this.results.length, RESULTS_A_PAGE), MOST_AT_ONCE)) {
    const turn = ++this.latestLoad;
    /** @type {ClubView} */
    const overview = await this.ask("");
    const period = this.chosen ?? firstPeriod(overview);
    const [standings, page] = await Promise.all([
      this.ask(`/standings?${queryOf(period)}`),
      this.ask(`/results?${queryOf(period)}&count=${count}`),
    ]);
    if (turn !== this.latestLoad) return;
    Object.assign(this, { overview, period, standings, results: page.results, hasMore: page.more });
    keepClub({ id: this.id, key: this.key, name: overview.settings.name, role: overview.role });
    this.tell();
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

  tell() {
    for (const draw of this.watchers) draw();
  }
}

/** @param {Period} period */
export const queryOf = ({ first, last }) => new URLSearchParams({ from: first, to: last });
