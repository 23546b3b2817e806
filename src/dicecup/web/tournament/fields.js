// Small things that several of the tournament's screens use.

import { pageAddress } from "../base/addresses.js";
import { h } from "../base/dom.js";
import { nameKey } from "../base/names.js";
import { say } from "../base/words.js";
import { typed } from "../club/widgets.js";

/** @import { Tournament } from "./tournament.js" */

/** @param {string} text */
export const notice = (text) => text && h("p.notice", { role: "alert" }, text);

/** Before the first answer, or when the link opens nothing. @param {Tournament} tournament */
export const absence = ({ problem }) =>
  h(
    "main.club-list",
    {},
    h("h1", {}, say("tournament.title")),
    notice(problem),
    problem && h("a.button", { href: pageAddress("tournament") }, say("tournament.menu.all")),
  );

/**
 * A number between its − and +. It can be typed too.
 * @param {string} label
 * @param {number} value
 * @param {{ least: number, most: number, step?: number }} range
 * @param {(value: number) => void} set
 * @param {string} [hint]
 */
export function counter(label, value, { least, most, step = 1 }, set, hint) {
  const within = (/** @type {number} */ number) => Math.min(most, Math.max(least, Math.round(number)));
  /** @type {(event: Event, to: number) => void} */
  const change = ({ currentTarget }, to) => {
    const field = /** @type {HTMLElement} */ (currentTarget).parentElement?.querySelector("input");
    // A field that has been typed in no longer follows its attribute.
    if (field) field.value = String(within(to));
    if (within(to) !== value) set(within(to));
  };
  const button = (/** @type {string} */ sign, /** @type {number} */ to) =>
    h(
      "button.button",
      {
        type: "button",
        "data-repeats": true,
        "aria-label": `${label} ${sign}${step}`,
        "aria-disabled": within(to) === value,
        onclick: (/** @type {Event} */ event) => change(event, to),
      },
      sign,
    );
  const onchange = (/** @type {Event} */ event) => change(event, /^\d+$/.test(typed(event)) ? +typed(event) : value);
  return h(
    ".row.counter",
    { key: label },
    h("span.grow", {}, h("bdi", {}, label), hint && h("small", {}, hint)),
    button("−", value - step),
    h("input.display", { value, inputmode: "numeric", autocomplete: "off", "aria-label": label, onchange }),
    button("+", value + step),
  );
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(text: string) => void} search
 */
export const searchField = (label, value, search) =>
  h("input.field", {
    type: "search",
    key: label,
    value,
    dir: "auto",
    autocomplete: "off",
    "aria-label": label,
    placeholder: label,
    oninput: (/** @type {Event} */ event) => search(typed(event)),
  });

/** "jurg" finds Jürgen. @type {(name: string, text: string) => boolean} */
export const matches = (name, text) => plain(name).includes(plain(text));

/** @param {string} text */
const plain = (text) => nameKey(text).normalize("NFD").replace(/\p{M}/gu, "");
