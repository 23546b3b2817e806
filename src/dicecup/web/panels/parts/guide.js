// What there is to show and teach about a game. Each game has its own file in panels/games/.

import { request } from "../../base/http.js";
import { hasText, say } from "../../base/words.js";
import { bookOf, fetchGames } from "../../setup/rule-picker.js";
import { follow, staleLine } from "./follow.js";
import { load } from "./panel.js";

/**
 * @typedef {Record<string, string>} House every house rule's value
 * @typedef {{ game: string, preset: string, house: House, stake?: string }} RulesInForce
 * @typedef {RulesInForce & { table?: import("../../table/table.js").Table }} Context
 *
 * @typedef {object} Family hands that go by one name
 * @property {string} name
 * @property {string} hands a pattern for them as they are written
 * @property {string} [example] the dice to picture, where the server's would teach less
 * @property {string} [rule] the house rule that says when they count, or what they cost
 *
 * @typedef {object} Scene a row of a lesson's picture: dice or art, and a hand or a title
 * @property {House} [when] shown only under these house rules
 * @property {string} [dice] 0 is a die under the cup
 * @property {number} [marked] how many of the dice, from the left, are picked out
 * @property {string} [turned] what the dice are turned into
 * @property {string} [art] a file of web/art/
 * @property {number | string} [count] how many of it, or the house rule that says so
 * @property {string | null} [hand]
 * @property {number} [throws]
 * @property {string} [title]
 * @property {string} note
 *
 * @typedef {object} Step
 * @property {string} name
 * @property {{ text: string, when?: House }[]} lines
 * @property {Scene[]} [scenes]
 * @property {boolean} [ladder] pictures the hands in order
 * @property {string[]} [rules] house rules to mention where they are not at their default
 *
 * @typedef {object} Guide
 * @property {Family[]} families
 * @property {Step[]} lesson
 * @property {{ hand: string, dice: number[], price?: number | null }[]} hands best first, under the rules in force
 * @property {import("../../protocol.js").Rulebook} book
 */

const PAUSE_MS = 1000;

/**
 * Draws a game's guide. At a table it draws it again when the host changes the game or its rules.
 * @param {import("../../base/sheet.js").Sheet} sheet
 * @param {Context} context
 * @param {(guide: Guide, rules: RulesInForce) => import("../../base/dom.js").Child} draw
 */
export function showGuide(sheet, { table, ...given }, draw) {
  if (!table) return load(sheet, async () => sheet.show(draw(await fetchGuide(given), given)));
  return follow(table, sheet, {
    fetch: async () => {
      const rules = rulesOf(table.view);
      return { rules, guide: await fetchGuide(rules) };
    },
    draw: ({ fetched, isStale }) => sheet.show(isStale && staleLine(), draw(fetched.guide, fetched.rules)),
    pause: PAUSE_MS,
    ignores: (before, after) => JSON.stringify(rulesOf(before)) === JSON.stringify(rulesOf(after)),
  });
}

/** @param {import("../../protocol.js").View} view */
const rulesOf = ({ settings: { game, rules, house, stake } }) => ({ game, preset: rules, house, stake });

/** @param {RulesInForce} rules */
export const presetName = ({ game, preset }) => say(`preset.${game}.${preset}.name`);

/** @param {RulesInForce} rules */
export const rulesName = (rules) => `${say(`game.${rules.game}.name`)} · ${presetName(rules)}`;

/**
 * @param {RulesInForce} rules
 * @returns {Promise<Guide>}
 */
async function fetchGuide({ game, preset, house }) {
  const [guide, { hands }, games] = await Promise.all([
    request(new URL(`../games/${game}.json`, import.meta.url).href),
    request(`/api/games/${game}/hands?${new URLSearchParams({ rules: preset, ...house })}`),
    fetchGames(),
  ]);
  return { ...guide, hands, book: bookOf(games, game) };
}

/**
 * A house rule in words. One with a single line for all its values is a number.
 * @param {RulesInForce} rules
 * @param {string} rule
 */
export function ruleInWords({ game, house }, rule) {
  const [key, value] = [`rule.${game}.${rule}`, house[rule]];
  const name = say(`${key}.name`);
  if (hasText(`${key}.line`)) return { name, label: value, line: say(`${key}.line`, { count: Number(value) }) };
  return { name, label: say(`${key}.${value}.label`), line: say(`${key}.${value}.line`) };
}
