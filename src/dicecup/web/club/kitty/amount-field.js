// A field for a sum of money.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { centsIn, fieldText } from "./money.js";

const MOST_CENTS = 10 ** 9;

/** @param {object} attributes */
export const amountField = (attributes) =>
  h("input.field", { inputmode: "decimal", autocomplete: "off", onfocus: selectAll, oninput: forgive, ...attributes });

const selectAll = (/** @type {Event} */ { target }) => /** @type {HTMLInputElement} */ (target).select();
export const forgive = (/** @type {Event} */ { target }) =>
  /** @type {HTMLInputElement} */ (target).setCustomValidity("");

/**
 * The cents in a field, where empty is nothing; or null, with the reason shown at the field.
 * @param {HTMLInputElement} field
 * @param {number} digits
 */
export function amountOf(field, digits, least = 0) {
  const text = field.value.trim();
  const cents = text ? centsIn(text, digits) : 0;
  if (cents !== null && cents >= least && cents <= MOST_CENTS) return cents;
  return objectTo(
    field,
    say(text ? "treasurer.bad-amount" : "treasurer.no-amount", { text, example: fieldText(250, digits) }),
  );
}

/**
 * @param {HTMLInputElement} field
 * @param {string} reason
 */
export function objectTo(field, reason) {
  field.setCustomValidity(reason);
  field.reportValidity();
  return null;
}
