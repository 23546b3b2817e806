// What the club's page and a club's table share of the kitty: its fines and lines.

import { confirmed } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { toast } from "../../base/toast.js";
import { say } from "../../base/words.js";
import { dayName } from "../format.js";
import { money } from "./money.js";

/** @import { Child } from "../../base/dom.js" */
/** @import { Currency } from "./money.js" */

/**
 * @param {string} text
 * @param {string} [night] unless it is tonight
 */
export const sayBooked = (text, night) =>
  toast(night ? `${text} ${say("treasurer.dated", { day: dayName(night) })}` : text);

/**
 * The club's fines, to tap.
 * @param {Record<string, number>} list
 * @param {Currency} unit
 * @param {(reason: string, cents: number) => unknown} choose
 */
export const fineChips = (list, unit, choose) =>
  Object.entries(list).map(([reason, cents]) =>
    h(
      "button.fine",
      { key: reason, onclick: () => choose(reason, cents) },
      h("bdi", {}, reason),
      " ",
      h("span.display", {}, money(cents, unit)),
    ),
  );

/**
 * A line of the book. `shared` is how many people its booking is for.
 * @param {{ key: string | number, what: Child, detail?: string, sum: string, struck: boolean, shared: number }} line
 * @param {Child} [action]
 */
export function bookLine({ key, what, detail, sum, struck, shared }, action) {
  const details = [detail, shared > 1 && say("treasurer.shared", { shared }), struck && say("treasurer.taken-back")];
  return h(
    "li.book-line",
    { key, class: struck && "struck" },
    h("span.grow", {}, h("span.what", {}, what), h("small", {}, details.filter(Boolean).join(" · "))),
    h("span.sum", {}, sum),
    action,
  );
}

/**
 * Takes a booking back, or counts it again, after a question.
 * @param {{ name: string | string[], reason: string, sum: string, struck: boolean, shared: number }} booking
 * @param {() => Promise<unknown>} flip
 */
export function takeBackButton(booking, flip) {
  const { struck, shared } = booking;
  const action = say(struck ? "treasurer.count-again" : "treasurer.take-back");
  const booked = say("treasurer.booking", booking);
  const onclick = async () => {
    if (await confirmed(booked, action, shared > 1 ? say("treasurer.shared-means", { shared }) : "")) await flip();
  };
  return h("button.icon-button", { onclick, "aria-label": `${action}: ${booked}` }, icon(struck ? "plus" : "undo"));
}
