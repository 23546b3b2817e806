// Money that changes hands: someone's payment, an expense, or other income.

import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { amountField, amountOf, forgive, objectTo } from "./amount-field.js";
import { bookingProblem, bookingSender, sayBooked } from "./booking.js";
import { dateField, dateOf } from "./date-field.js";
import { fieldText, money } from "./money.js";
import { captioned } from "./widgets.js";

/** @import { Club } from "./club.js" */

export const reasonField = () =>
  captioned(
    say("treasurer.reason"),
    h("input.field", { name: "reason", dir: "auto", maxlength: 200, autofocus: true, oninput: forgive }),
  );

/** @param {HTMLInputElement} field */
export const reasonOf = (field) => field.value.trim() || objectTo(field, say("treasurer.no-reason"));

/**
 * @param {Club} club
 * @param {import("../base/dialog.js").Dialog} dialog is closed once the sum is booked
 * @param {{ kind: "payment", name: string } | { kind: "expense" | "income", name?: undefined }} booking
 * @param {() => void} redraw
 * @returns {(due?: number) => HTMLElement} draws the form, which starts with the sum that is due
 */
export function sumForm(club, dialog, { kind, name }, redraw) {
  const send = bookingSender(club.id);
  const { tonight, digits } = club.overview;
  /** @type {unknown} */
  let problem = null;
  let tried = 0;
  const book = async (/** @type {HTMLFormElement} */ form) => {
    const reason = name ? "" : reasonOf(form.reason);
    const cents = reason !== null && amountOf(form.sum, digits, 1);
    const date = cents && dateOf(form.night);
    if (!date) return;
    const night = date === tonight ? undefined : date;
    tried = cents;
    try {
      // Whatever the sum, so that changing it after a lost answer does not make a second booking unseen.
      if (!(await send([kind, name], (id) => club.change("/bookings", { id, kind, name, cents, reason, night }))))
        return;
      dialog.close();
      sayBooked(say(`treasurer.${kind}.booked`, { name, reason, sum: money(cents, club.overview) }), night);
    } catch (error) {
      problem = error;
      redraw();
      club.load().catch(() => {});
    }
  };
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return book(/** @type {HTMLFormElement} */ (event.currentTarget));
  };
  return (due = 0) =>
    h(
      "form.stack",
      { onsubmit, novalidate: true },
      problem !== null && bookingProblem(problem, dialog),
      !name && reasonField(),
      h(
        ".pair",
        {},
        captioned(say("treasurer.amount"), amountField({ name: "sum", value: fieldText(tried || due, digits) })),
        captioned(say("club.column.date"), dateField(tonight, tonight)),
      ),
      h("button.button.primary", {}, say(`treasurer.${kind}.book`)),
    );
}
