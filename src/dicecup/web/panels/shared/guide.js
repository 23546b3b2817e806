// What there is to show and teach about a game. Each game has a guide.json in its own folder.

import { choices } from "../../base/controls.js";
import { say } from "../../base/words.js";
import { request } from "../../link/link.js";
import { bookOf, fetchGames } from "../../setup/rule-picker.js";
import { presetName } from "../../setup/rule-words.js";
import { shownSettings } from "../../table/settings.js";
import { follow, staleLine } from "./follow.js";
import { load } from "./panel.js";

/**
 * @typedef {Record<string, string>} House every house rule's value
 * @typedef {{ game: string, preset: string, house: House, stake?: string }} RulesInForce
 * @typedef {RulesInForce & { table?: import("../../table/table.js").Table, upcoming?: boolean }} Context
 * @typedef {Record<string, string | string[]>} Condition met where each of these house rules has one of these values
 * @typedef {{ when?: Condition, unless?: Condition }} Conditional
 * @typedef {Conditional & { text: string }} Line
 *
 * @typedef {object} Family hands that go by one name
 * @property {string} name
 * @property {string} hands a pattern for them as they are written
 * @property {string} [example] the dice to picture, where the server's would teach less
 * @property {string} [rule] the house rule that says when they count, or what they cost
 *
 * @typedef {object} Scene a row of a lesson's picture: dice or art, and a hand or a title
 * @property {Condition} [when]
 * @property {Condition} [unless]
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
 * @property {Condition} [when]
 * @property {Line[]} lines
 * @property {Scene[]} [scenes]
 * @property {boolean} [ladder] pictures the hands in order
 * @property {string[]} [rules] house rules to mention where they are not at their default
 *
 * @typedef {object} Guide
 * @property {Family[]} families
 * @property {Line[][]} card the rule card's paragraphs, which the terminal reads too
 * @property {Step[]} lesson
 * @property {{ hand: string, dice: number[], price?: number | null }[]} hands best first, under the rules in force
 * @property {import("../../api.js").GameInfo} book
 * @property {import("../../api.js").GameInfo[]} games
 */

const PAUSE_MS = 1000;

/**
 * Draws a game's guide. At a table that is the guide of the game on the felt, with the next game's a tap away if it
 * differs, and it is drawn again when the host changes either.
 * @param {import("../../base/dialog.js").Dialog} dialog
 * @param {Context} context
 * @param {(guide: Guide, rules: RulesInForce, context: Context) => import("../../base/dom.js").Child} draw
 */
export function showGuide(dialog, context, draw) {
  const { table } = context;
  if (!table) return load(dialog, async () => dialog.show(draw(await fetchGuide(context), context, context)));
  let upcoming = context.upcoming ?? false;
  /** @param {import("./follow.js").Followed<{ rules: RulesInForce, guide: Guide }[]>} latest */
  const show = (latest) => {
    const { fetched, isStale } = latest;
    const { guide, rules } = fetched[upcoming ? fetched.length - 1 : 0];
    /** @type {[boolean, string][]} */
    const options = [
      [false, say("guide.this-game")],
      [true, say("guide.next-game")],
    ];
    const choose = (/** @type {boolean} */ next) => {
      upcoming = next;
      show(latest);
    };
    dialog.show(
      isStale && staleLine(),
      fetched.length > 1 && choices(say("guide.which"), options, upcoming, choose),
      draw(guide, rules, { ...context, upcoming }),
    );
  };
  return follow(table, dialog, {
    fetch: () => Promise.all(rulesAt(table.view).map(async (rules) => ({ rules, guide: await fetchGuide(rules) }))),
    draw: show,
    pause: PAUSE_MS,
    ignores: (before, after) => JSON.stringify(rulesAt(before)) === JSON.stringify(rulesAt(after)),
  });
}

/**
 * The rules of the latest game and then, if they differ, those of the next.
 * @param {import("../../api.js").View} view
 * @returns {RulesInForce[]}
 */
function rulesAt(view) {
  const [latest, next] = [shownSettings(view), view.settings].map(({ game, rules, house, stake }) => ({
    game,
    preset: rules,
    house,
    stake,
  }));
  return JSON.stringify(latest) === JSON.stringify(next) ? [latest] : [latest, next];
}

/**
 * The parts of a card or a lesson that are true under these house rules.
 * @template {Conditional} Part
 * @param {Part[]} parts
 * @param {House} house
 */
export function applying(parts, house) {
  const met = (/** @type {Condition} */ condition) =>
    Object.entries(condition).every(([rule, values]) => [values].flat().includes(house[rule]));
  return parts.filter(({ when = {}, unless }) => met(when) && !(unless && met(unless)));
}

/** @param {RulesInForce} rules */
export const rulesName = (rules) => `${say(`game.${rules.game}.name`)} · ${presetName(rules)}`;

/**
 * @param {RulesInForce} rules
 * @returns {Promise<Guide>}
 */
async function fetchGuide({ game, preset, house }) {
  const [guide, { hands }, games] = await Promise.all([
    request(`/api/games/${game}/guide`),
    request(`/api/games/${game}/hands?${new URLSearchParams({ rules: preset, ...house })}`),
    fetchGames(),
  ]);
  return { ...guide, hands, games, book: bookOf(games, game) };
}
