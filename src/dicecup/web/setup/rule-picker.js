// Choosing the rules: a preset or a kept set at a glance, and the house rules one tap further in.

import { choices, menuRow } from "../base/controls.js";
import { confirmed } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { whenLoaded } from "../base/panels.js";
import { hasText, say } from "../base/words.js";
import { request } from "../link/link.js";
import { inFull, keptAs, keptSets } from "./kept-rules.js";
import { changesInWords, presetName, presetSummary } from "./rule-words.js";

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
 * @param {Rules} given
 * @param {Choose} choose
 * @param {{ anyGame?: boolean }} [options] `anyGame`: the game can be changed too
 */
export function rulePicker(games, given, choose, { anyGame = false } = {}) {
  const { game, preset } = given;
  const book = bookOf(games, game);
  const rules = inFull(book, given);
  const [changes, sets, kept] = [changesInWords(book, rules), keptSets(book), keptAs(book, rules)];
  /** @type {(other: Rules, name: string) => Promise<void>} */
  const switchTo = async (other, name) => {
    const ask = () => confirmed(say("picker.switch", { name }), say("picker.agree"), say("picker.drops", { changes }));
    // Choosing the same rules again puts the tapped choice back.
    choose(!changes || kept || (await ask()) ? other : rules);
  };
  const switchToSet = (/** @type {import("./kept-rules.js").RuleSet} */ { name, ...set }) => switchTo(set, name);
  const openHouse = () =>
    whenLoaded(import("./house-rules.js"), (module) => module.openHouseRules(book, rules, choose));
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
    presetsOf(book).length + sets.length > 1 &&
      choices(
        say("page.setup.preset"),
        presetsOf(book).map((each) => [each, presetName({ game, preset: each })]),
        kept && changes ? "" : preset,
        (chosen) => switchTo(presetRules(book, chosen), presetName({ game, preset: chosen })),
      ),
    sets.length > 0 &&
      choices(
        say("picker.own"),
        sets.map(({ name }, nth) => [nth, h("bdi", { style: { "overflow-wrap": "anywhere" } }, name)]),
        sets.findIndex(({ name }) => name === kept?.name),
        (nth) => switchToSet(sets[nth]),
      ),
    h("p.muted.two-lines", {}, presetSummary(book, rules)),
    h(
      "div",
      {},
      menuRow("rules", say("card.house-rules"), openHouse, changes),
      sharingRow(games, rules, { choose, anyGame }),
    ),
  );
}

/**
 * @param {Rulebook[]} games
 * @param {Rules} rules
 * @param {import("./rule-sets.js").Picker} [picker]
 */
export const sharingRow = (games, rules, picker) =>
  menuRow("share", say("picker.share"), () =>
    whenLoaded(import("./rule-sets.js"), (sets) => sets.openSharing(games, bookOf(games, rules.game), rules, picker)),
  );

/**
 * @param {Rulebook[]} games
 * @param {string} game
 */
export const bookOf = (games, game) => /** @type {Rulebook} */ (games.find((book) => book.game === game));
