// The sets of rules that this phone keeps by name. What is stored is described in docs/architecture-page.md.

import { nameKey } from "../base/names.js";
import { recall, remember } from "../base/storage.js";
import { departures } from "./rule-words.js";

/**
 * @typedef {import("../api.js").GameInfo} Rulebook
 * @typedef {import("./rule-words.js").Rules} Rules
 * @typedef {Rules & { name: string }} RuleSet
 */

export const LONGEST_NAME = 30;

/** A map, so that a backup cannot bring a second set of the same name. @returns {Record<string, RuleSet>} */
const stored = () => recall("rule-sets", {});

/** @type {(game: string, name: string) => string} */
const keyOf = (game, name) => `${game}/${nameKey(name)}`;

/** With every rule's value, also of rules that are newer than they are. @type {(book: Rulebook, rules: Rules) => Rules} */
export const inFull = (book, { game, preset, house }) => ({
  game,
  preset,
  house: { ...book.presets[preset], ...house },
});

/** Only what differs from the preset. @type {(book: Rulebook, rules: Rules) => Record<string, string>} */
export const ownRules = (book, rules) =>
  Object.fromEntries(departures(book, rules).map((rule) => [rule, rules.house[rule]]));

/**
 * The first thing in a set that this release does not know, if there is any.
 * @param {Rulebook} book
 * @param {Rules} rules
 */
export function unknownIn(book, { preset, house }) {
  if (!Object.keys(book.presets).includes(preset)) return `rules=${preset}`;
  const isKnown = (/** @type {string[]} */ [rule, value]) =>
    book.house_rules.some(({ name, values }) => name === rule && values.includes(value));
  return Object.entries(house)
    .find((entry) => !isKnown(entry))
    ?.join("=");
}

/** A game's sets, but for any that only a later release can play. @type {(book: Rulebook) => RuleSet[]} */
export const keptSets = (book) =>
  Object.values(stored())
    .filter((set) => set.game === book.game && !unknownIn(book, set))
    .map((set) => ({ ...inFull(book, set), name: set.name }));

/** The kept set that plays just so. @type {(book: Rulebook, rules: Rules) => RuleSet | undefined} */
export const keptAs = (book, { house }) =>
  keptSets(book).find((set) => book.house_rules.every(({ name }) => set.house[name] === house[name]));

/** @type {(game: string, name: string) => RuleSet | undefined} */
export const storedUnder = (game, name) => stored()[keyOf(game, name)];

/**
 * It takes the place of a set with the same name, and of one with the same rules.
 * @param {Rulebook} book
 * @param {RuleSet} set
 */
export function keep(book, set) {
  const { name, game, preset } = set;
  const same = keptAs(book, set);
  if (same) remove(same);
  remember("rule-sets", { ...stored(), [keyOf(game, name)]: { name, game, preset, house: ownRules(book, set) } });
}

/** @param {RuleSet} set */
export function remove({ game, name }) {
  const { [keyOf(game, name)]: _, ...others } = stored();
  remember("rule-sets", others);
}

/** One line, with no sign that would turn the text around it. @param {string} text */
export function cleanName(text) {
  const line = text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "").replace(/[\s\p{Cc}]+/gu, " ");
  return nameKey(line) && [...line.trim()].slice(0, LONGEST_NAME).join("").trim();
}
