// The card that settles an argument: the hands in order, and every rule in force.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { presetName, ruleInWords, rulesName, showGuide } from "./parts/guide.js";
import { ladder } from "./parts/ladder.js";
import { openPanel, section, stakeLine } from "./parts/panel.js";

/** @typedef {import("./parts/guide.js").RulesInForce} RulesInForce */

const BASICS = ["goal", "hands", "order", "turn", "round"];

/** @param {import("./parts/guide.js").Context} context */
export async function open(context) {
  const sheet = await openPanel(() => say("card.title"), "parts/ladder.css", "rule-card.css");
  if (sheet) await showGuide(sheet, context, card);
}

/**
 * @param {import("./parts/guide.js").Guide} guide
 * @param {RulesInForce} rules
 */
function card(guide, rules) {
  const names = guide.book.house_rules.map(({ name }) => name);
  const departures = names.filter((name) => rules.house[name] !== guide.book.presets[rules.preset][name]);
  const inForce = names.map((name) => ruleEntry(rules, name, departures.includes(name)));
  const basics = [...BASICS.map((line) => say(`card.${rules.game}.${line}`)), stakeLine(rules.stake)];
  return [
    cardHead(rules, departures),
    section(say("card.hands"), ladder(guide, rules)),
    section(say("card.in-force"), h("dl.card-rules", {}, inForce)),
    section(say("card.basics"), ...basics.map((line) => h("p", {}, line))),
  ];
}

/**
 * A preset's description may no longer be true once a rule departs from it, so then the departures stand in its place.
 * @param {RulesInForce} rules
 * @param {string[]} departures
 */
function cardHead(rules, departures) {
  const summary = departures.length
    ? say("rule-card.departures", { count: departures.length, preset: presetName(rules) })
    : say(`preset.${rules.game}.${rules.preset}.about`);
  const listed = departures
    .map((rule) => ruleInWords(rules, rule))
    .map(({ name, label }) => h("li", {}, icon("star"), h("span", {}, `${name}: `, h("strong", {}, label))));
  return h(
    ".card-head.paper.panel-mat",
    {},
    h("p.display", {}, rulesName(rules)),
    h("p", {}, summary),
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
