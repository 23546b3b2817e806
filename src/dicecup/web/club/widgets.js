// Small things that several of the club's screens use.

import { h, svg } from "../base/dom.js";
import { say } from "../base/words.js";
import { figure } from "./format.js";

/** @import { Child } from "../base/dom.js" */

/** Where the screens are drawn. Dialogs and toasts lie beside it, so that drawing leaves them open. */
export const stage = h("div");

/**
 * A field under its label.
 * @param {string} label
 * @param {HTMLElement} field
 */
export const captioned = (label, field) => h("label.captioned", { key: label }, h("small", {}, label), field);

/**
 * @param {string} heading
 * @param {...Child} children
 */
export const part = (heading, ...children) => h("section.part", { key: heading }, h("h3", {}, heading), ...children);

/** The value of the field that an event came from. @param {Event} event */
export const typed = (event) => /** @type {HTMLInputElement} */ (event.currentTarget).value;

/**
 * @template T
 * @param {string} name
 * @param {T[]} values
 * @param {T} chosen
 * @param {(value: T) => string} shown
 */
export function select(name, values, chosen, shown) {
  const options = values.map((value) => h("option", { value, selected: value === chosen }, shown(value)));
  return h("select.field", { name }, options);
}

/**
 * @param {"games" | "nights" | "halves_lost" | "sweeps" | "bookings"} what
 * @param {number} number
 */
export const count = (what, number) => say(`club.count.${what}`, { count: number === 1 ? 1 : figure(number) });

/** Names with commas between them, each in its own direction. @param {string[]} names */
export const nameList = (names) => names.flatMap((name, nth) => [nth > 0 && ", ", h("bdi", {}, name)]);

/** Strokes in fives, as they are made on a beer mat. @param {number} count */
export function tally(count) {
  const strokes = Array.from({ length: count }, (_, nth) => {
    const left = Math.floor(nth / 5) * 27 + 4;
    const slant = ((nth * 7) % 5) * 0.4 - 0.8;
    return nth % 5 === 4 ? `M${left - 3} 14l21-10` : `M${left + (nth % 5) * 5} ${2 + slant}l${slant} 14`;
  });
  const width = Math.floor(count / 5) * 27 + (count % 5) * 5 + 2;
  return svg(
    "svg.tally",
    { viewBox: `0 0 ${width} 18`, width, height: 18, "aria-hidden": true },
    svg("path", { d: strokes.join("") }),
  );
}
