// A set of rules in the fragment of the home page's address. The format is described in docs/architecture-page.md.

import { homeAddress } from "../base/addresses.js";
import { cleanName, inFull, ownRules, unknownIn } from "./kept-rules.js";

/** @import { Rulebook, RuleSet } from "./kept-rules.js" */

/** It is bounded, or a long text could stall the page. */
const LINK = /rules=\S{1,800}&game=[\w-]+/;

/**
 * The game comes last, so that a link that is cut short cannot pass for other rules.
 * @param {Rulebook} book
 * @param {RuleSet} set
 */
export function ruleAddress(book, set) {
  const { preset, name, game } = set;
  const fields = new URLSearchParams([
    ["rules", preset],
    ...Object.entries({ ...ownRules(book, set), ...(name && { name }), game }),
  ]);
  return `${homeAddress}#${fields}`;
}

/**
 * @param {Rulebook[]} games
 * @param {string} text which holds the link, perhaps in a sentence
 * @returns {{ book: Rulebook, set: RuleSet } | { unknown?: string }} `unknown` is left out if it is no whole link
 */
export function readRuleLink(games, text) {
  const [fragment] = text.match(LINK) ?? [];
  if (!fragment) return {};
  const { rules: preset, name = "", game, ...house } = Object.fromEntries(new URLSearchParams(fragment));
  const book = games.find((each) => each.game === game);
  const unknown = book ? unknownIn(book, { game, preset, house }) : `game=${game}`;
  if (!book || unknown) return { unknown: cleanName(unknown ?? "") };
  return { book, set: { ...inFull(book, { game, preset, house }), name: cleanName(name) } };
}
