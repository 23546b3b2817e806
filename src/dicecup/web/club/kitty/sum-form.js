// Money that changes hands: someone's payment, an expense, or other income.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { captioned } from "../widgets.js";
import { amountField, amountOf, forgive, objectTo } from "./amount-field.js";
import { sayBooked } from "./booking.js";
import { dateField, dateOf } from "./date-field.js";
import { fieldText, money } from "./money.js";

/** @import { Club } from "../club.js" */

export const reasonField = () =>
  captioned(
    say("treasurer.reason"),
    h("input.field", { name: "reason", dir: "auto", maxlength: 200, autofocus: true, oninput: forgive }),
  );

/** @param {HTMLInputElement} field */
export const reasonOf = (field) => field.value.trim() || objectTo(field, say("treasurer.no-reason"));

/**
 * @param {Club} club
 * @param {import("../../base/dialog.js").Dialog} dialog is closed unless the sum is refused
 * @param {{ kind: "payment", name: string } | { kind: "expense" | "income", name?: undefined }} booking
 * @returns {(due?: number) => HTMLElement} draws the form, which starts with the sum that is due
 */
export function sumForm(club, dialog, { kind, name }) {
  const { tonight, digits } = club.overview;
  const book = async (/** @type {HTMLFormElement} */ form) => {
    const reason = name ? "" : reasonOf(form.reason);
    const cents = reason !== null && amountOf(form.sum, digits, 1);
    const date = cents && dateOf(form.night);
    if (!date) return;
    const night = date === tonight ? undefined : date;
    const facts = { name, reason, sum: money(cents, club.overview) };
    const label = say("treasurer.booking", { ...facts, name: name ?? reason, reason: say(`kitty.kind.${kind}`) });
    const outcome = await club.enter("/bookings", { kind, name, cents, reason, night }, label);
    if (outcome !== "refused") dialog.close();
    if (outcome === "stored") sayBooked(say(`treasurer.${kind}.booked`, facts), night);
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
      !name && reasonField(),
      h(
        ".pair",
        {},
        captioned(say("treasurer.amount"), amountField({ name: "sum", value: fieldText(due, digits) })),
        captioned(say("club.column.date"), dateField(tonight, tonight)),
      ),
      h("button.button.primary", {}, say(`treasurer.${kind}.book`)),
    );
}
