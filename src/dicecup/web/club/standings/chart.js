// The course of the standings: a line for each person, named at its end so that colour carries no meaning alone.

import { h, svg } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { dayName, figure, signed } from "../format.js";

/** @import { Standings } from "../../api.js" */

const [WIDTH, HEIGHT] = [320, 190];
const [LEFT, RIGHT, TOP, BOTTOM] = [30, 236, 10, 166];
const NAME_HEIGHT = 13;
const COLOURS = ["#ffd879", "#ffffff", "#ffb3a7", "#a9e0ff", "#c8f58c", "#e6c2ff", "#ffc58a", "#9ff5e0"];

/**
 * @param {Standings} standings
 * @param {string} [only] the one person to name; the others stay in the background
 */
export function chart({ ranking, chart: { nights, games, lines: all } }, only) {
  const isWhole = ranking !== "spared";
  const lines = all.map(({ name, spared, points }) => ({ name, course: isWhole ? points : spared }));
  const shown = isWhole ? (/** @type {number} */ value) => figure(value) : signed;
  const named = only ? lines.filter(({ name }) => name === only) : lines.slice(0, COLOURS.length);
  const values = lines.flatMap(({ course }) => course);
  const [low, high] = [Math.min(isWhole ? 0 : -0.5, ...values), Math.max(0.5, ...values)];
  const y = (/** @type {number} */ value) => BOTTOM - ((value - low) / (high - low)) * (BOTTOM - TOP);
  const x = (/** @type {number} */ point) => LEFT + (point / games.length) * (RIGHT - LEFT);
  const points = (/** @type {number[]} */ course) =>
    [0, ...course].map((value, point) => `${x(point).toFixed(1)},${y(value).toFixed(1)}`).join(" ");
  const ends = named.map(({ course }) => course[course.length - 1]);
  const nameHeights = spread(ends.map(y));
  const summary = named.map(({ name }, nth) => `${name} ${shown(ends[nth])}`);
  return h(
    ".chart",
    {
      role: "img",
      "aria-label": say("club.chart.described", { title: say(`club.ranking.${ranking}.course`), lines: summary }),
    },
    svg(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": true },
      levels(low, high, isWhole ? 1 : 0.5).map((level) => [
        svg("path.level", { class: level === 0 && "zero", d: `M${LEFT} ${y(level)}H${RIGHT}` }),
        svg("text.scale", { x: LEFT - 4, y: y(level) + 3, "text-anchor": "end" }, shown(level, level % 1 ? 1 : 0)),
      ]),
      axis(nights, games),
      lines
        .filter((line) => !named.includes(line))
        .map(({ course }) => svg("polyline.faint", { points: points(course) })),
      named.map(({ name, course }, nth) =>
        svg(
          "g.named",
          { color: COLOURS[nth] },
          svg("polyline", { points: points(course) }),
          svg("path.lead", { d: `M${RIGHT} ${y(ends[nth])}L${RIGHT + 10} ${nameHeights[nth]}` }),
          svg("circle", { cx: RIGHT, cy: y(ends[nth]), r: 2.5 }),
          svg("text", { x: RIGHT + 13, y: nameHeights[nth] + 4 }, shortened(name)),
        ),
      ),
    ),
  );
}

/**
 * @param {string[]} nights
 * @param {number[]} games
 */
function axis(nights, games) {
  const last = nights.length - 1;
  const label = (/** @type {number} */ point) =>
    nights[0] === nights[last] ? say("club.chart.game", { number: games[point] }) : dayName(nights[point]);
  return [
    svg("text.scale", { x: LEFT, y: HEIGHT - 5 }, label(0)),
    svg("text.scale", { x: RIGHT, y: HEIGHT - 5, "text-anchor": "end" }, label(last)),
  ];
}

/**
 * Up to five round values.
 * @param {number} low
 * @param {number} high
 * @param {number} finest the smallest step
 */
function levels(low, high, finest) {
  const least = Math.max((high - low) / 5, finest);
  const unit = 10 ** Math.floor(Math.log10(least));
  const step = unit * ([1, 2, 5].find((times) => unit * times >= least) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, nth) => (first + nth) * step);
}

/** Heights as near to these as names can be without touching. @param {number[]} wanted */
function spread(wanted) {
  const order = wanted.map((_, nth) => nth).sort((one, other) => wanted[one] - wanted[other]);
  const heights = [...wanted];
  let edge = TOP - NAME_HEIGHT;
  for (const nth of order) edge = heights[nth] = Math.max(heights[nth], edge + NAME_HEIGHT);
  edge = BOTTOM + NAME_HEIGHT;
  for (const nth of order.reverse()) edge = heights[nth] = Math.min(heights[nth], edge - NAME_HEIGHT);
  return heights;
}

/** @param {string} name */
function shortened(name) {
  const characters = [...name];
  return characters.length > 10 ? `${characters.slice(0, 9).join("").trim()}…` : name;
}
