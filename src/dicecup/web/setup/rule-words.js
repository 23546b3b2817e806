// Presets and house rules in words, for whatever shows them. Needs the words `rules`.

import { hasText, say } from "../base/words.js";

/**
 * @typedef {import("../api.js").GameInfo} Rulebook
 * @typedef {{ game: string, preset: string, house: Record<string, string> }} Rules
 */

/** @param {Pick<Rules, "game" | "preset">} rules */
export const presetName = ({ game, preset }) => say(`preset.${game}.${preset}.name`);

/**
 * The house rules that differ from their preset. What an earlier release stored lacks the newer ones.
 * @param {Rulebook} book
 * @param {Pick<Rules, "preset" | "house">} rules
 */
export const departures = (book, { preset, house }) =>
  book.house_rules
    .map(({ name }) => name)
    .filter((rule) => rule in house && house[rule] !== book.presets[preset][rule]);

/**
 * The departures on one line, "Coasters: 9 · Jule: With Jule"; empty if there are none.
 * @param {Rulebook} book
 * @param {Rules} rules
 */
export const changesInWords = (book, rules) =>
  departures(book, rules)
    .map((rule) => ruleInWords(rules, rule))
    .map(({ name, label }) => `${name}: ${label}`)
    .join(" · ");

/**
 * A preset's blurb may be untrue once a rule departs from it, so then this introduces the departures instead.
 * @param {Rulebook} book
 * @param {Rules} rules
 */
export function presetSummary(book, rules) {
  const count = departures(book, rules).length;
  if (count) return say("card.departures", { count, preset: presetName(rules) });
  return say(`preset.${rules.game}.${rules.preset}.about`);
}

/**
 * A house rule's name, its value, and what that means beside the other rules in force.
 * @param {Rules} rules
 * @param {string} rule
 */
export function ruleInWords({ game, house }, rule) {
  const [key, value] = [`rule.${game}.${rule}`, house[rule]];
  const line = isCount(game, rule) ? say(`${key}.line`, { count: Number(value) }) : say(`${key}.${value}.line`);
  const provisos = Object.entries(house)
    .map(([other, its]) => `${key}.with.${other}.${its}`)
    .filter(hasText)
    .map((proviso) => say(proviso));
  return { name: say(`${key}.name`), label: valueLabel(game, rule, value), line: [line, ...provisos].join(" ") };
}

/** A rule with one line for all its values is a count. @type {(game: string, rule: string) => boolean} */
export const isCount = (game, rule) => hasText(`rule.${game}.${rule}.line`);

/** @type {(game: string, rule: string, value: string) => string} */
export const valueLabel = (game, rule, value) =>
  isCount(game, rule) ? value : say(`rule.${game}.${rule}.${value}.label`);
