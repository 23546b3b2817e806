// A game's house rules: the few questions on which tables differ most, and all other rules behind them.

import { choices } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h, loadStyle } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { hasText, loadWords, say } from "../base/words.js";
import { departures, isCount, presetName, ruleInWords, valueLabel } from "./rule-words.js";

/** @import { RuleInfo } from "../api.js" */
/** @import { Child } from "../base/dom.js" */
/** @import { Rulebook, Rules } from "./kept-rules.js" */

export const loadWordsAndStyle = () =>
  Promise.all([loadWords("picker"), loadStyle(new URL("picker.css", import.meta.url))]);

/** What shows only after a tap on its heading. @type {(heading: Child, contents: Child) => HTMLElement} */
export const folded = (heading, contents) =>
  h("details.folded", {}, h("summary.row", {}, h("span.grow", {}, heading), icon("down")), h(".stack", {}, contents));

/**
 * @param {Rulebook} book
 * @param {Rules} rules
 * @param {(rules: Rules) => void} choose
 */
export async function openHouseRules(book, rules, choose) {
  await loadWordsAndStyle();
  const dialog = openDialog(say("card.house-rules"));
  const { game, house_rules } = book;
  const asked = house_rules.filter(({ name }) => hasText(`question.${game}.${name}.text`));
  // A rule that shares its question can also be set alone.
  const rest = house_rules.filter((rule) => !asked.includes(rule) || sharers(game, rule.name).length > 1);
  /** @param {Rules["house"]} house */
  const change = (house) => {
    rules = { ...rules, house: { ...rules.house, ...house } };
    show();
    choose(rules);
  };
  const restore = () => {
    change(book.presets[rules.preset]);
    dialog.close();
  };
  const show = () => {
    const changed = departures(book, rules);
    const unseen = changed.filter((name) => !asked.some((rule) => sharers(game, rule.name).includes(name)));
    const named = (/** @type {string[]} */ names) => names.map((name) => ruleInWords(rules, name).name).join(", ");
    const others = rest.map((rule) => control(ruleInWords(rules, rule.name).name, rule, [rule.name], rules, change));
    const hint = unseen.length
      ? say("picker.more-changed", { names: named(unseen) })
      : named(rest.map(({ name }) => name));
    dialog.show(
      asked.map((rule) =>
        control(say(`question.${game}.${rule.name}.text`), rule, sharers(game, rule.name), rules, change),
      ),
      asked.length && rest.length ? folded([say("picker.more"), h("small", {}, hint)], others) : others,
      changed.length > 0 &&
        h("button.button", { key: "restore", onclick: restore }, say("picker.restore", { preset: presetName(rules) })),
      h(".dialog-foot.stack", {}, h("button.button.primary", { onclick: dialog.close }, say("page.done"))),
    );
  };
  show();
}

/** The rules that one question sets alike. @type {(game: string, rule: string) => string[]} */
function sharers(game, rule) {
  const key = `question.${game}.${rule}.also`;
  return hasText(key) ? [rule, say(key)] : [rule];
}

/**
 * @param {string} heading
 * @param {RuleInfo} rule
 * @param {string[]} names of the rules that it sets
 * @param {Rules} rules
 * @param {(house: Rules["house"]) => void} change
 */
function control(heading, { name, values }, names, rules, change) {
  const { game, house } = rules;
  const value = names.every((each) => house[each] === house[name]) ? house[name] : "";
  const set = (/** @type {string} */ to) => change(Object.fromEntries(names.map((each) => [each, to])));
  const lines = names.map((each, nth) =>
    nth && value ? say(`question.${game}.${name}.alike`) : ruleInWords(rules, each).line,
  );
  const labelled = values.map((each) => /** @type {[string, string]} */ ([each, valueLabel(game, name, each)]));
  return h(
    "section.house-rule.stack.tight",
    {},
    h("h3", {}, heading),
    isCount(game, name)
      ? stepper(heading, values.map(Number), Number(value), set)
      : choices(heading, labelled, value, set),
    h("p.muted.two-lines", {}, lines.join(" ")),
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
