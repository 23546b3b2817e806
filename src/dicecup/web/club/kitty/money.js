// Sums of money, which are whole numbers of a currency's smallest unit: showing them, and reading what is typed.

import { locale } from "../format.js";

/** @typedef {{ currency: string | null, digits: number }} Currency `digits` is how many decimals it has */

/**
 * @param {number} cents
 * @param {Currency} unit
 */
export function money(cents, { currency, digits }) {
  const decimals = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return (cents / 10 ** digits).toLocaleString(locale, {
    ...(currency && { style: "currency", currency }),
    ...decimals,
  });
}

/**
 * A sum as it stands in a field, where nothing is an empty one.
 * @param {number} cents
 * @param {number} digits
 */
export const fieldText = (cents, digits) =>
  cents > 0
    ? (cents / 10 ** digits)
        .toLocaleString("en", { minimumFractionDigits: digits, useGrouping: false })
        .replace(".", DECIMAL)
    : "";

const DECIMAL = (0.5).toLocaleString(locale).includes(",") ? "," : ".";

/**
 * The cents in "1,50", "1.5", "€ 2" or "3,-"; null for what could be misread, such as "1.000" in euros.
 * A phone's keypad has only one of comma and point, and not always the reader's, so both are the decimal sign.
 * @param {string} text
 * @param {number} digits
 */
export function centsIn(text, digits) {
  const bare = text.replace(/\p{Sc}/gu, "").trim();
  const [, whole, fraction = ""] = bare.match(/^(\d{0,9})(?:[.,](?:-|(\d*)))?$/) ?? [];
  if (!(whole || fraction) || fraction.length > digits) return null;
  return Number(whole + fraction.padEnd(digits, "0"));
}
