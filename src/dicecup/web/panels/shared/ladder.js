// The hands in order, pictured, each with its price.

import { diceRow } from "../../base/die.js";
import { h } from "../../base/dom.js";
import { handName, hasText, say } from "../../base/words.js";
import { ruleInWords } from "../../setup/rule-words.js";
import { capitalised, facesOf } from "./panel.js";

/**
 * @typedef {import("./guide.js").Guide} Guide
 * @typedef {import("./guide.js").RulesInForce} RulesInForce
 * @typedef {{ family: import("./guide.js").Family, hands: Guide["hands"] }} Rung
 */

/**
 * @param {Guide} guide
 * @param {RulesInForce} rules
 * @param {{ brief?: boolean }} [options] `brief`: a family is one rung even if its hands differ in price
 */
export function ladder(guide, rules, { brief = false } = {}) {
  return h(
    "ol.ladder.felt.panel-felt",
    {},
    rungs(guide, brief).map((rung) => rungRow(rung, rules, brief)),
  );
}

/**
 * @param {Guide} guide
 * @param {boolean} brief
 */
function rungs({ families, hands }, brief) {
  /** @type {Rung[]} */
  const found = [];
  for (const hand of hands) {
    const family = /** @type {Rung["family"]} */ (families.find((each) => new RegExp(each.hands).test(hand.hand)));
    const last = found.at(-1);
    if (last?.family === family && (brief || last.hands[0].price === hand.price)) last.hands.push(hand);
    else found.push({ family, hands: [hand] });
  }
  return found;
}

/**
 * @param {Rung} rung
 * @param {RulesInForce} rules
 * @param {boolean} brief
 */
function rungRow({ family, hands }, rules, brief) {
  const key = `ladder.${rules.game}.${family.name}`;
  const [best, worst] = [hands[0], hands[hands.length - 1]];
  const isAlone = best === worst;
  const about = [
    hasText(`${key}.about`) && say(`${key}.about`),
    !brief && say("ladder.range", { best: digitsOf(best.hand), worst: digitsOf(worst.hand) }),
  ];
  const notes = [!isAlone && about.filter(Boolean).join(": "), family.rule && ruleInWords(rules, family.rule).label];
  const name = isAlone ? handName(best.hand) : say(`${key}.name`);
  return h(
    "li.panel-scene",
    {},
    diceRow(family.example ? facesOf(family.example) : best.dice),
    h(
      "span.grow",
      {},
      h("span.display", {}, capitalised(name)),
      notes.map((note) => note && h("small", {}, note)),
    ),
    priceTag(worst.price, best.price),
  );
}

/**
 * @param {number | null} [least]
 * @param {number | null} [most]
 */
function priceTag(least, most) {
  if (!least || !most) return null;
  const label = least === most ? say("ladder.price", { count: most }) : say("ladder.prices", { least, most });
  return h(
    "span.ladder-price",
    { role: "img", "aria-label": label, class: least !== most && "range" },
    least === most ? most : `${least}–${most}`,
  );
}

/** @param {string} hand */
const digitsOf = (hand) => hand.replace(/\D/g, "");
