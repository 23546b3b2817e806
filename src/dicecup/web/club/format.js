// Dates and figures in the reader's language.

import { language } from "../base/words.js";

// A reader in Britain and one in the United States share the words, but not the order of a date.
export const locale =
  navigator.languages.find((tag) => /^[a-z]+(-[A-Z]{2})?$/.test(tag) && tag.startsWith(language)) ?? language;

/**
 * @param {string} night such as 2026-01-31
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export function dayName(night, parts = { day: "numeric", month: "short", year: "numeric" }) {
  return new Date(`${night}T12:00Z`).toLocaleDateString(locale, { ...parts, timeZone: "UTC" });
}

/** @param {string} night */
export const nightName = (night) =>
  dayName(night, { weekday: "short", day: "numeric", month: "short", year: "numeric" });

/**
 * A time on the club's clock, or on this device's if the browser does not know the club's zone.
 * @param {number} at seconds since 1970
 * @param {string} timeZone
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export function clockTime(at, timeZone, parts) {
  const moment = new Date(at * 1000);
  try {
    return moment.toLocaleString(locale, { timeStyle: "short", ...parts, timeZone });
  } catch {
    return moment.toLocaleString(locale, { timeStyle: "short", ...parts });
  }
}

/** @param {number} value */
export const figure = (value, digits = 0) =>
  value.toLocaleString(locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** With a plus or a real minus, unless it rounds to nothing. @param {number} value */
export function signed(value, digits = 1) {
  const size = figure(Math.abs(value), digits);
  return /[1-9]/.test(size) ? (value > 0 ? "+" : "−") + size : size;
}

export const deviceZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone.replace("Etc/Unknown", "UTC");
