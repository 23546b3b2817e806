// A field for a date. Its form is `novalidate`, so that the objection is ours, in the reader's language.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { dayName } from "../format.js";
import { objectTo } from "./amount-field.js";

/** @param {string} value @param {string} [max] the latest date that it takes */
export const dateField = (value, max, name = "night") => h("input.field", { type: "date", name, value, max });

/**
 * The date in a field; or null, with the reason shown at the field.
 * @param {HTMLInputElement} field
 */
export function dateOf(field, isOptional = false) {
  const { value, validity } = field;
  field.setCustomValidity("");
  if (validity.badInput || !(value || isOptional)) return objectTo(field, say("club.date.unfinished"));
  return validity.rangeOverflow ? objectTo(field, say("club.date.ahead", { day: dayName(value) })) : value;
}
