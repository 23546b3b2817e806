// Choosing the rules: a preset at a glance, and the single house rules one tap further in.

import { choices, menuRow } from "../base/controls.js";
import { h } from "../base/dom.js";
import { request } from "../base/http.js";
import { openSheet } from "../base/sheet.js";
import { hasText, say } from "../base/words.js";

/**
 * @typedef {import("../protocol.js").Rulebook} Rulebook
 * @typedef {import("../protocol.js").Rules} Rules
 * @typedef {(rules: Rules) => void} Choose
 */

/** @returns {Promise<Rulebook[]>} */
export const fetchGames = async () => (await request("/api/games")).games;

/**
 * A preset's rules; the game's first preset unless one is named.
 * @param {Rulebook} book
 * @returns {Rules}
 */
export const presetRules = ({ game, presets }, preset = Object.keys(presets)[0]) => ({
  game,
  preset,
  house: presets[preset],
});

/**
 * The controls for a game's rules, to be drawn again with whatever `choose` is given. Needs the words `rules`.
 * @param {Rulebook[]} games from `fetchGames`
 * @param {Rules} rules `house` has every rule's value
 * @param {Choose} choose
 * @param {{ anyGame?: boolean }} [options] `anyGame`: the game can be changed too
 */
export function rulePicker(games, rules, choose, { anyGame = false } = {}) {
  const { game, preset, house } = rules;
  const book = bookOf(games, game);
  const changed = Object.keys(house).filter((rule) => house[rule] !== book.presets[preset][rule]);
  return h(
    ".stack",
    {},
    anyGame &&
      choices(
        say("page.setup.game"),
        games.map((each) => [each.game, say(`game.${each.game}.name`)]),
        game,
        (chosen) => choose(presetRules(bookOf(games, chosen))),
      ),
    choices(
      say("page.setup.preset"),
      Object.keys(book.presets).map((each) => [each, say(`preset.${game}.${each}.name`)]),
      preset,
      (chosen) => choose(presetRules(book, chosen)),
    ),
    h("p.muted.two-lines", {}, say(`preset.${game}.${preset}.about`)),
    menuRow(
      "rules",
      say("card.house-rules"),
      () => openHouseRules(book, rules, choose),
      changed.map((rule) => `${say(`rule.${game}.${rule}.name`)}: ${valueLabel(game, rule, house[rule])}`).join(" · "),
    ),
  );
}

/**
 * @param {Rulebook[]} games
 * @param {string} game
 */
export const bookOf = (games, game) => /** @type {Rulebook} */ (games.find((book) => book.game === game));

/**
 * @param {Rulebook} book
 * @param {Rules} rules
 * @param {Choose} choose
 */
function openHouseRules(book, rules, choose) {
  const sheet = openSheet(say("card.house-rules"));
  /** @param {Rules} now */
  const show = (now) =>
    sheet.show(
      book.house_rules.map(({ name, values }) =>
        houseRule(now.game, name, values, now.house[name], (value) => {
          const changed = { ...now, house: { ...now.house, [name]: value } };
          show(changed);
          choose(changed);
        }),
      ),
      h("button.button.primary", { onclick: sheet.close }, say("page.done")),
    );
  show(rules);
}

/**
 * @param {string} game
 * @param {string} rule
 * @param {string[]} values
 * @param {string} value
 * @param {(value: string) => void} set
 */
function houseRule(game, rule, values, value, set) {
  const key = `rule.${game}.${rule}`;
  const name = say(`${key}.name`);
  // A rule with one line for all its values is a number.
  const isNumber = hasText(`${key}.line`);
  const labelled = values.map((each) => /** @type {[string, string]} */ ([each, valueLabel(game, rule, each)]));
  return h(
    "section.stack.tight",
    {},
    h("h3", {}, name),
    isNumber ? stepper(name, values.map(Number), Number(value), set) : choices(name, labelled, value, set),
    h("p.muted.two-lines", {}, isNumber ? say(`${key}.line`, { count: value }) : say(`${key}.${value}.line`)),
  );
}

/**
 * @param {string} name
 * @param {number[]} numbers
 * @param {number} number
 * @param {(value: string) => void} set
 */
function stepper(name, numbers, number, set) {
  const step = (/** @type {string} */ sign, /** @type {number} */ to) =>
    h(
      "button.button",
      {
        "aria-label": `${name} ${sign}1`,
        "aria-disabled": !numbers.includes(to),
        onclick: () => numbers.includes(to) && set(String(to)),
      },
      sign,
    );
  return h(".button-row.stepper", {}, step("−", number - 1), h("output.display", {}, number), step("+", number + 1));
}

/**
 * @param {string} game
 * @param {string} rule
 * @param {string} value
 */
function valueLabel(game, rule, value) {
  const key = `rule.${game}.${rule}.${value}.label`;
  return hasText(key) ? say(key) : value;
}
