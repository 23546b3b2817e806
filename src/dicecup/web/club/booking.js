// What the club's page and a club's table share of the kitty: its fines and lines, and counting each booking once.

import { confirmed } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain, toast } from "../base/toast.js";
import { explain, say } from "../base/words.js";
import { Refusal } from "../link/link.js";
import { dayName } from "./format.js";
import { money } from "./money.js";
import { idFor, sendUnder } from "./unanswered.js";

/** @import { Child } from "../base/dom.js" */
/** @import { Currency } from "./money.js" */

// After this, the same fine for the same person may as well be a new offence as another try.
const RETRY_MS = 120_000;

/**
 * Sends a dialog's bookings, each under the id of its earlier tries, even those from a dialog that was since closed.
 * @param {string} place the club's id or the table's code
 * @returns {(what: unknown[], send: (id: string) => Promise<unknown>) => Promise<boolean>} false if it was called off
 */
export function bookingSender(place) {
  const opened = Date.now();
  return async (what, send) => {
    const id = await idFor([place, ...what], opened - RETRY_MS);
    if (id) await sendUnder([place, ...what], id, () => send(id));
    return id !== "";
  };
}

/**
 * @param {string} text
 * @param {string} [night] unless it is tonight
 */
export const sayBooked = (text, night) =>
  toast(night ? `${text} ${say("treasurer.dated", { day: dayName(night) })}` : text);

/** An earlier try is in the book, and this one differs from it. @param {unknown} error */
const hasArrived = (error) => error instanceof Refusal && error.code === "booking-id-reused";

/** Why a booking failed. With no answer it may have arrived all the same. @param {unknown} error */
function problemText(error) {
  if (hasArrived(error)) return say("treasurer.arrived");
  return error instanceof Refusal ? explain(error) : say("treasurer.unanswered");
}

/**
 * The notice for a dialog whose booking failed. If that has been closed meanwhile, the page says it.
 * @param {unknown} error
 * @param {import("../base/dialog.js").Dialog} dialog
 */
export function bookingProblem(error, dialog) {
  if (!dialog.body.isConnected) toast(problemText(error));
  return h("p.notice", { role: "alert" }, problemText(error));
}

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
    if (await confirmed(booked, action, shared > 1 ? say("treasurer.shared-means", { shared }) : ""))
      flip().catch(complain);
  };
  return h("button.icon-button", { onclick, "aria-label": `${action}: ${booked}` }, icon(struck ? "plus" : "undo"));
}
