// Dates and figures in the reader's language.

import { language } from "../base/words.js";

const NIGHT_ENDS_MS = 6 * 3_600_000;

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
 * A time on the club's clock.
 * @param {number} at seconds since 1970
 * @param {string} timeZone
 * @param {Intl.DateTimeFormatOptions} [parts]
 */
export const clockTime = (at, timeZone, parts) =>
  onClock(new Date(at * 1000), locale, { timeStyle: "short", ...parts, timeZone });

/**
 * On this device's clock, if the browser does not know the zone.
 * @type {(moment: Date, language: string, options: Intl.DateTimeFormatOptions) => string}
 */
function onClock(moment, language, options) {
  try {
    return moment.toLocaleString(language, options);
  } catch {
    return moment.toLocaleString(language, { ...options, timeZone: undefined });
  }
}

/**
 * The night that a moment belongs to, as in club/nights.py.
 * @param {number} at milliseconds since 1970
 * @param {string} timeZone
 */
export function nightAt(at, timeZone) {
  const clock = onClock(new Date(at), "sv", { timeZone }).replace(" ", "T");
  return new Date(Date.parse(`${clock}Z`) - NIGHT_ENDS_MS).toISOString().slice(0, 10);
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
