// The card that settles an argument: the hands in order, and every rule in force.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { sharingRow } from "../setup/rule-picker.js";
import { departures, presetName, presetSummary, ruleInWords } from "../setup/rule-words.js";
import { applying, rulesName, showGuide } from "./shared/guide.js";
import { ladder } from "./shared/ladder.js";
import { openPanel, section, stakeLine } from "./shared/panel.js";

/** @typedef {import("./shared/guide.js").RulesInForce} RulesInForce */

/** @param {import("./shared/guide.js").Context} context */
export async function open(context) {
  const dialog = await openPanel(() => say("card.title"), "shared/ladder.css", "rule-card.css");
  await showGuide(dialog, context, card);
}

/**
 * @param {import("./shared/guide.js").Guide} guide
 * @param {RulesInForce} rules
 */
function card(guide, rules) {
  const changed = departures(guide.book, rules);
  const inForce = guide.book.house_rules.map(({ name }) => ruleEntry(rules, name, changed.includes(name)));
  const paragraphs = guide.card.map((lines) =>
    applying(lines, rules.house).map(({ text }) => say(`card.${rules.game}.${text}`)),
  );
  const basics = [...paragraphs.map((sentences) => sentences.join(" ")), stakeLine(rules.stake)];
  return [
    cardHead(guide.book, rules),
    sharingRow(guide.games, rules),
    section(say("card.hands"), ladder(guide, rules)),
    section(say("card.in-force"), h("dl.card-rules", {}, inForce)),
    section(say("card.basics"), ...basics.map((line) => h("p", {}, line))),
  ];
}

/**
 * @param {import("../api.js").GameInfo} book
 * @param {RulesInForce} rules
 */
function cardHead(book, rules) {
  const listed = departures(book, rules)
    .map((rule) => ruleInWords(rules, rule))
    .map(({ name, label }) => h("li", {}, icon("star"), h("span", {}, `${name}: `, h("strong", {}, label))));
  return h(
    ".card-head.paper.panel-mat",
    {},
    h("p.display", {}, rulesName(rules)),
    h("p", {}, presetSummary(book, rules)),
    listed.length > 0 && h("ul.card-departures", {}, listed),
  );
}

/**
 * @param {RulesInForce} rules
 * @param {string} rule
 * @param {boolean} departs
 */
function ruleEntry(rules, rule, departs) {
  const { name, label, line } = ruleInWords(rules, rule);
  return h(
    ".card-rule",
    { class: departs && "departs" },
    h("dt", {}, `${name}: `, h("strong", {}, label)),
    h("dd.muted", {}, line),
    departs && h("dd.card-mark", {}, icon("star"), say("card.changed", { preset: presetName(rules) })),
  );
}
