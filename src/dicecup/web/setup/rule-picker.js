// Choosing the rules: a preset at a glance, and the single house rules one tap further in.

import { choices, menuRow } from "../base/controls.js";
import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { hasText, say } from "../base/words.js";
import { request } from "../link/link.js";
import {
  changesInWords,
  departures,
  isCount,
  presetName,
  presetSummary,
  ruleInWords,
  valueLabel,
} from "./rule-words.js";

/**
 * @typedef {import("../api.js").GameInfo} Rulebook
 * @typedef {import("./rule-words.js").Rules} Rules
 * @typedef {(rules: Rules) => void} Choose
 */

/** @returns {Promise<Rulebook[]>} */
export const fetchGames = async () => (await request("/api/games")).games;

/** A game's presets, beginning with the one that is played where this language is spoken. @param {Rulebook} book */
function presetsOf({ game, presets }) {
  const key = `page.setup.first-preset.${game}`;
  return [...new Set([...(hasText(key) ? [say(key)] : []), ...Object.keys(presets)])];
}

/**
 * A preset's rules; the one that is offered first unless one is named.
 * @param {Rulebook} book
 * @returns {Rules}
 */
export const presetRules = (book, preset = presetsOf(book)[0]) => ({
  game: book.game,
  preset,
  house: book.presets[preset],
});

/**
 * The controls for a game's rules, to be drawn again with whatever `choose` is given. Needs the words `rules`.
 * @param {Rulebook[]} games from `fetchGames`
 * @param {Rules} rules `house` has every rule's value
 * @param {Choose} choose
 * @param {{ anyGame?: boolean }} [options] `anyGame`: the game can be changed too
 */
export function rulePicker(games, rules, choose, { anyGame = false } = {}) {
  const { game, preset } = rules;
  const book = bookOf(games, game);
  const changes = changesInWords(book, rules);
  /** @type {(other: Rules, name: string) => Promise<void>} */
  const switchTo = async (other, name) => {
    const ask = () => confirmed(say("picker.switch", { name }), say("picker.agree"), say("picker.drops", { changes }));
    // Choosing the same rules again puts the tapped choice back.
    choose(!changes || (await ask()) ? other : rules);
  };
  return h(
    ".stack",
    {},
    anyGame &&
      choices(
        say("page.setup.game"),
        games.map((each) => [each.game, say(`game.${each.game}.name`)]),
        game,
        (chosen) => switchTo(presetRules(bookOf(games, chosen)), say(`game.${chosen}.name`)),
      ),
    presetsOf(book).length > 1 &&
      choices(
        say("page.setup.preset"),
        presetsOf(book).map((each) => [each, presetName({ game, preset: each })]),
        preset,
        (chosen) => switchTo(presetRules(book, chosen), presetName({ game, preset: chosen })),
      ),
    h("p.muted.two-lines", {}, presetSummary(book, rules)),
    menuRow("rules", say("card.house-rules"), () => openHouseRules(book, rules, choose), changes),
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
  const dialog = openDialog(say("card.house-rules"));
  /** @param {Rules} changed */
  const change = (changed) => {
    show(changed);
    choose(changed);
  };
  const restore = () => {
    change(presetRules(book, rules.preset));
    dialog.close();
  };
  /** @param {Rules} now */
  const show = (now) =>
    dialog.show(
      book.house_rules.map(({ name, values }) =>
        houseRule(now, name, values, (value) => change({ ...now, house: { ...now.house, [name]: value } })),
      ),
      departures(book, now).length > 0 &&
        h("button.button", { key: "restore", onclick: restore }, say("picker.restore", { preset: presetName(now) })),
      h("button.button.primary", { onclick: dialog.close }, say("page.done")),
    );
  show(rules);
}

/**
 * @param {Rules} rules
 * @param {string} rule
 * @param {string[]} values
 * @param {(value: string) => void} set
 */
function houseRule(rules, rule, values, set) {
  const [game, value] = [rules.game, rules.house[rule]];
  const { name, line } = ruleInWords(rules, rule);
  const labelled = values.map((each) => /** @type {[string, string]} */ ([each, valueLabel(game, rule, each)]));
  return h(
    "section.stack.tight",
    {},
    h("h3", {}, name),
    isCount(game, rule) ? stepper(name, values.map(Number), Number(value), set) : choices(name, labelled, value, set),
    h("p.muted.two-lines", {}, line),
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
        "data-repeats": true,
        "aria-label": `${name} ${sign}1`,
        "aria-disabled": !numbers.includes(to),
        onclick: () => numbers.includes(to) && set(String(to)),
      },
      sign,
    );
  return h(".button-row.stepper", {}, step("−", number - 1), h("output.display", {}, number), step("+", number + 1));
}
