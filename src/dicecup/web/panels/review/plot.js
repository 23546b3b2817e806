// The lines of the chart. One player's is picked out, so that twenty stay readable.

import { h, svg } from "../../base/dom.js";
import { percent, say } from "../../base/words.js";

/**
 * @typedef {import("../../api.js").Review} Review
 * @typedef {import("../../api.js").Mistake} Mistake
 */

const MOST_ROUND_LABELS = 8;
const MOST_MARKS = 5;
const DENSE_POINTS = 120;
const CROWD = 7;
const EVEN = { height: (/** @type {number} */ value) => value, levels: [0, 0.25, 0.5, 0.75, 1] };
// In a crowd every chance is small for most of the game, and an even scale would press the lines flat.
const STRETCHED = { height: Math.sqrt, levels: [0, 0.05, 0.25, 0.5, 1] };

export class Plot {
  /**
   * @param {Review} review
   * @param {Mistake[]} mistakes costliest first
   */
  constructor(review, mistakes) {
    this.review = review;
    this.mistakes = mistakes;
    this.loser = review.players.indexOf(review.loser ?? "");
    this.scale = review.players.length < CROWD ? EVEN : STRETCHED;
    this.rounds = review.points[review.points.length - 1].round;
    this.across = this.spread();
    this.lines = review.players.map((_, seat) => this.line(seat));
  }

  /** How far along each point is, in per cent. Rounds are equally wide, or the first and fullest would take it all. */
  spread() {
    const sizes = Array(this.rounds).fill(0);
    for (const { round, move } of this.review.points) sizes[round - 1] += move ? 1 : 0;
    const ends = sizes.flatMap((size, before) =>
      Array.from({ length: size }, (_, step) => (100 * (before + (step + 1) / size)) / this.rounds),
    );
    return [0, ...ends];
  }

  /** The point that is nearest to this far along. @param {number} across */
  nearest(across) {
    const distances = this.across.map((each) => Math.abs(each - across));
    return distances.indexOf(Math.min(...distances));
  }

  /** @param {number} value a chance */
  up(value) {
    return 100 * this.scale.height(Math.max(0, value));
  }

  /** @param {number} seat */
  line(seat) {
    const spots = this.review.points.map(
      ({ lose }, point) => `${this.across[point].toFixed(2)} ${(100 - this.up(lose[seat])).toFixed(1)}`,
    );
    return `M${spots.join("L")}`;
  }

  /** @param {number} seat */
  marks(seat) {
    return this.mistakes.filter(({ player }) => player === this.review.players[seat]).slice(0, MOST_MARKS);
  }

  /** Those with a thin line. @param {number} seat */
  others(seat) {
    return [...this.review.players.keys()].filter((each) => each !== seat && each !== this.loser);
  }

  /**
   * The mistakes and the cursor, which go in the picture's `.chart-spots`.
   * @param {number} seat
   * @param {number} at the point under the cursor
   */
  spots(seat, at) {
    /** @param {number} point */
    const spot = (point) => ({
      left: `${this.across[point]}%`,
      bottom: `${this.up(this.review.points[point].lose[seat])}%`,
    });
    return [
      h("span.chart-cursor", { style: { left: `${this.across[at]}%` } }),
      this.marks(seat).map(({ point }) => h("span.chart-mark", { style: spot(point) })),
      h("span.chart-dot", { style: spot(at) }),
    ];
  }

  /** @param {number} seat */
  picture(seat) {
    const every = Math.ceil(this.rounds / MOST_ROUND_LABELS);
    const rounds = [...Array(this.rounds).keys()].filter((before) => before % every === 0);
    const starts = rounds.map((before) => (100 * before) / this.rounds);
    const levels = this.scale.levels.map((level) =>
      h("span", { style: { top: `${100 - this.up(level)}%` } }, percent(level)),
    );
    const labels = rounds.map((before, nth) => h("span", { style: { left: `${starts[nth]}%` } }, before + 1));
    return h(
      ".chart-frame.felt.panel-felt",
      { role: "img", "aria-label": this.summary(seat), class: this.across.length > DENSE_POINTS && "dense" },
      h(".chart-scale", {}, levels),
      h(".chart-plot", {}, this.paths(seat, starts), h(".chart-spots")),
      h("span", {}, say("review.chart.rounds")),
      h(".chart-rounds", {}, labels),
    );
  }

  /**
   * @param {number} seat
   * @param {number[]} starts of the labelled rounds
   */
  paths(seat, starts) {
    const { lines, loser } = this;
    const grid = [
      ...this.scale.levels.map((level) => `M0 ${100 - this.up(level)}H100`),
      ...starts.map((start) => `M${start} 0V100`),
    ];
    const others = this.others(seat).map((each) => lines[each]);
    return svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path.chart-grid", { d: grid.join("") }),
      svg("path.chart-area", { d: `${lines[seat]}V100H0Z` }),
      svg("path.chart-others", { d: others.join("") }),
      loser >= 0 && loser !== seat && svg("path.chart-loser", { d: lines[loser] }),
      svg("path.chart-chosen", { d: lines[seat] }),
    );
  }

  /** @param {number} seat */
  summary(seat) {
    const chances = this.review.points.map(({ lose }) => lose[seat]);
    return say("review.chart.summary", {
      name: this.review.players[seat],
      start: chance(chances[0]),
      lowest: chance(Math.min(...chances)),
      highest: chance(Math.max(...chances)),
      end: chance(chances[chances.length - 1]),
    });
  }

  /** @param {number} seat */
  legend(seat) {
    const { loser } = this;
    const { players } = this.review;
    const others = this.others(seat);
    /** @param {number} each */
    const name = (each) =>
      each === loser ? say("review.chart.loser", { name: players[each] }) : h("bdi", {}, players[each]);
    /** @type {(kind: string, label: import("../../base/dom.js").Child) => HTMLElement} */
    const entry = (kind, label) =>
      h("li", { key: kind }, svg("svg", { viewBox: "0 0 20 8" }, svg(`path.chart-${kind}`, { d: "M1 4H19" })), label);
    return h(
      "ul.chart-legend.muted",
      { "aria-hidden": true },
      entry("chosen", name(seat)),
      loser >= 0 && loser !== seat && entry("loser", name(loser)),
      others.length > 0 && entry("others", others.length > 1 ? say("review.chart.others") : name(others[0])),
      this.marks(seat).length > 0 && h("li", {}, h("span.chart-mark"), say("review.chart.mistake")),
      this.scale === STRETCHED && h("li", {}, say("review.chart.stretched")),
    );
  }
}

/** Only what is certain reads as 0 or 100 per cent. @param {number} value */
export function chance(value) {
  if (value > 1e-9 && value < 0.005) return `<${percent(0.01)}`;
  if (value >= 0.995 && value < 1 - 1e-9) return `>${percent(0.99)}`;
  return percent(Math.abs(value));
}
