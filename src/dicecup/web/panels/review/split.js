// Why each player ended where they did: seat, luck, own mistakes and others' mistakes, which add up to the result.

import { h } from "../../base/dom.js";
import { language, say } from "../../base/words.js";

/**
 * @typedef {import("../../api.js").Review} Review
 * @typedef {import("../../api.js").Split} Split
 */

const COLUMNS = ["player", "seat", "luck", "own", "others", "result"];

/** A chance in tenths of a point. @param {number} chance */
export const tenths = (chance) => Math.round(chance * 1000) || 0;

/** @param {number} count of tenths */
const points = (count, digits = 1) =>
  (Math.abs(count) / 10).toLocaleString(language, { minimumFractionDigits: digits, maximumFractionDigits: 1 });

/** @param {number} count of tenths */
export const signedPoints = (count) => (count ? `${count > 0 ? "+" : "−"}${points(count)}` : "0");

/**
 * In tenths of a point. Luck takes up the rounding, so that the figures add up as they are printed.
 * @param {Split} split
 */
function rounded(split) {
  const [seat, own, others, result] = [split.seat, split.own, split.others, split.result].map(tenths);
  return { seat, luck: result - seat - own - others, own, others, result };
}

/**
 * One player's split, as a bill.
 * @param {Review} review
 * @param {number} seat
 */
export function bill({ splits, loser }, seat) {
  const split = splits[seat];
  const parts = rounded(split);
  const luck = ["good-luck", "luck", "bad-luck"][Math.sign(parts.luck) + 1];
  const result = loser === null ? "open" : loser === split.player ? "lost" : "safe";
  const largest = Math.max(1, ...Object.values(parts).map(Math.abs));
  /** @type {(name: string, count: number, figure?: string) => HTMLElement} */
  const line = (name, count, figure = signedPoints(count)) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, say(`review.split.${name}`)),
      h(
        "td",
        {},
        h("span.split-bill-bar", { class: count < 0 && "helped", style: { "--share": Math.abs(count) / largest } }),
      ),
      h("td", {}, figure),
    );
  return h(
    ".split-bill.paper.panel-mat",
    {},
    h(
      "table.panel-table",
      {},
      h("caption.display", {}, h("bdi", {}, split.player)),
      h(
        "tbody",
        {},
        line("seat", parts.seat, points(parts.seat)),
        line(luck, parts.luck),
        line("own", parts.own),
        line("others", parts.others),
      ),
      h("tfoot", {}, line(result, parts.result, `= ${points(parts.result, 0)}`)),
    ),
    h(
      "p.muted",
      {},
      say("review.split.about"),
      split.called_turns > 0 && ` ${say("review.called", { count: split.called_turns })}`,
    ),
  );
}

/** @param {Review} review */
export function splitTable({ splits }) {
  const rows = splits.map((split) => {
    const { seat, luck, own, others, result } = rounded(split);
    const figures = [points(seat), ...[luck, own, others].map(signedPoints), points(result, 0)];
    return h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, split.player)),
      figures.map((figure) => h("td", {}, figure)),
    );
  });
  const headings = COLUMNS.map((name) => h("th", { scope: "col" }, say(`review.split.column.${name}`)));
  return [
    h("table.splits.panel-table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
    h("p.muted", {}, say("review.split.columns")),
  ];
}
