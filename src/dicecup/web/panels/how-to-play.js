// A game in a minute: a few pictured steps that follow the rules in force.

import { diceRow } from "../base/die.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/toast.js";
import { handName, say } from "../base/words.js";
import { departures, ruleInWords } from "../setup/rule-words.js";
import { open as openRuleCard } from "./rule-card.js";
import { applying, rulesName, showGuide } from "./shared/guide.js";
import { ladder } from "./shared/ladder.js";
import { capitalised, facesOf, openPanel, stakeLine } from "./shared/panel.js";

/**
 * @typedef {import("./shared/guide.js").Guide} Guide
 * @typedef {import("./shared/guide.js").RulesInForce} RulesInForce
 * @typedef {import("./shared/guide.js").Scene} Scene
 */

/** @param {import("./shared/guide.js").Context} context */
export async function open(context) {
  const dialog = await openPanel(() => say("lesson.title"), "shared/ladder.css", "how-to-play.css");
  await showGuide(dialog, context, (guide, rules, shown) => [
    h("p.lesson-game.muted", {}, heading(guide, rules)),
    h(
      "ol.lesson",
      {},
      applying(guide.lesson, rules.house).map((step) => lessonStep(step, guide, rules)),
    ),
    h("p.lesson-stake.display", {}, stakeLine(rules.stake)),
    h(
      ".button-row",
      {},
      h("button.button", { onclick: () => openRuleCard(shown).catch(complain) }, say("card.title")),
      h("button.button.primary", { onclick: dialog.close }, say("lesson.done")),
    ),
  ]);
}

/**
 * @param {Guide} guide
 * @param {RulesInForce} rules
 */
function heading({ book }, rules) {
  const count = departures(book, rules).length;
  return count ? say("guide.changed", { rules: rulesName(rules), count }) : rulesName(rules);
}

/**
 * @param {import("./shared/guide.js").Step} step
 * @param {Guide} guide
 * @param {RulesInForce} rules
 */
function lessonStep(step, guide, rules) {
  const lines = applying(step.lines, rules.house).map(({ text }) => say(`lesson.${rules.game}.${text}`));
  const scenes = step.scenes && applying(step.scenes, rules.house).map((scene) => sceneRow(scene, rules));
  const unusual = guide.book.house_rules.filter(
    (rule) => step.rules?.includes(rule.name) && rules.house[rule.name] !== rule.default,
  );
  return h(
    "li.panel-section",
    {},
    h("h3.display", {}, say(`lesson.${rules.game}.step.${step.name}`)),
    lines.length > 0 && h("p", {}, lines.join(" ")),
    step.ladder && ladder(guide, rules, { brief: true }),
    scenes && h(".felt.panel-felt", {}, scenes),
    unusual.map(({ name }) =>
      h("p.lesson-rule", {}, h("strong", {}, say("lesson.house-rule"), ": "), ruleInWords(rules, name).line),
    ),
  );
}

/**
 * @param {Scene} scene
 * @param {RulesInForce} rules
 */
function sceneRow(scene, { game, house }) {
  const count = Number(typeof scene.count === "string" ? house[scene.count] : scene.count);
  const text = (/** @type {string} */ name) => say(`lesson.${game}.${name}`, { count });
  const call = () => (scene.throws ? say(`call.${scene.throws}`, { hand: scene.hand }) : handName(scene.hand));
  return h(
    ".panel-scene",
    {},
    scene.art ? pile(scene.art, count) : scenesDice(scene),
    h(
      "span.grow",
      {},
      h("span.display", {}, scene.title ? text(scene.title) : capitalised(call())),
      h("small", {}, text(scene.note)),
    ),
  );
}

/** @param {Scene} scene */
function scenesDice({ dice = "", marked = 0, turned }) {
  const row = diceRow(facesOf(dice), { marked: [...Array(marked).keys()] });
  if (!turned) return row;
  return h(
    "span.lesson-turn",
    {},
    row,
    icon("down"),
    h("span.unseen", {}, say("lesson.turned")),
    diceRow(facesOf(turned)),
  );
}

/**
 * @param {string} art
 * @param {number} count
 */
function pile(art, count) {
  const src = new URL(`../art/${art}.svg`, import.meta.url).href;
  return h(
    "span.lesson-pile",
    { style: { "--count": count } },
    Array.from({ length: count }, () => h("img", { src, alt: "" })),
  );
}
