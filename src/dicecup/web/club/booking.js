// What the club's page and a club's table share of booking a fine: the two taps, and counting each booking once.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { explain, say } from "../base/words.js";
import { Refusal } from "../link/link.js";
import { money } from "./money.js";
import { idFor, sendUnder } from "./unanswered.js";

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
 * The second tap: on whoever has to pay.
 * @param {string} place the club's id or the table's code
 * @param {{ reason: string, sum: string }} fine
 * @param {string[]} names
 * @param {(name: string, id: string) => Promise<unknown>} book
 * @returns {Promise<boolean>} whether it was booked
 */
export async function askWhoPays(place, fine, names, book) {
  const dialog = openDialog(say("treasurer.fine.who", fine));
  const send = bookingSender(place);
  let [paying, isBooked] = ["", false];
  const choose = async (/** @type {string} */ name, /** @type {MouseEvent} */ { detail }) => {
    // The second half of a double tap on the fine lands on whoever has come up under the thumb.
    if (paying || detail > 1) return;
    paying = name;
    show();
    try {
      isBooked = await send(["fine", fine.reason, name], (id) => book(name, id));
      dialog.close();
      if (isBooked) toast(say("treasurer.fine.booked", { ...fine, name }));
    } catch (error) {
      paying = "";
      show(error);
    }
  };
  const person = (/** @type {string} */ name) =>
    h(
      "button.button",
      { key: name, "aria-disabled": paying !== "", onclick: choose.bind(null, name) },
      h("bdi", {}, name),
    );
  const show = (/** @type {unknown} */ error = null) =>
    dialog.show(
      error !== null && bookingProblem(error, dialog),
      names.length ? h(".payers", {}, names.map(person)) : h("p", {}, say("treasurer.fine.nobody")),
    );
  show();
  await dialog.closed;
  return isBooked;
}

/**
 * A line of the book.
 * @param {{ key: string | number, what: import("../base/dom.js").Child, detail?: string, sum: string, struck?: boolean }} line
 * @param {import("../base/dom.js").Child} [action]
 */
export const bookLine = ({ key, what, detail, sum, struck }, action) =>
  h(
    "li.book-line",
    { key, class: struck && "struck" },
    h(
      "span.grow",
      {},
      h("span.what", {}, what),
      h("small", {}, [detail, struck && say("treasurer.taken-back")].filter(Boolean).join(" · ")),
    ),
    h("span.sum", {}, sum),
    action,
  );
