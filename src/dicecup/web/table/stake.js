// What a stake comes to: "3 € for 4" would leave open whether that is 3 or 12.

import { language, say } from "../base/words.js";
import { shownSettings } from "./settings.js";

const MONEY = /^(\p{Sc}\s?|[A-Z]{3}\s)?(\d{1,6})(?:[.,](\d\d?))?(\s?(?:\p{Sc}|[A-Z]{3}|[Ee]uros?|[Dd]ollars?))?$/u;

/**
 * "3 € in all", "4 × 3 € = 12 €", or "the dishes".
 * @param {{ stake: string, per_head?: boolean }} settings
 * @param {number} count how many it is owed to
 */
export function amount({ stake, per_head }, count) {
  if (!per_head) return /\d/.test(stake) ? say("bar.in-all", { stake }) : stake;
  const [, before = "", whole, cents = "", after = ""] = stake.match(MONEY) ?? [];
  if (!whole) return say("bar.times", { stake, count });
  const sum = (Number(`${whole}.${cents}`) * count).toLocaleString(language, { minimumFractionDigits: cents ? 2 : 0 });
  return say("bar.times-is", { stake, count, sum: `${before}${sum}${after}`.replace(/\s/g, "\u00a0") });
}

/**
 * What follows the loser's name: "buys a round for 4", or what this game was played for.
 * @param {import("./scene.js").Scene} scene
 */
export function debt({ view, game }) {
  if (view.tournament) return say("page.finale.lost-game");
  const [settings, count] = [shownSettings(view), game.buys_for ?? 0];
  const stake = settings.stake && amount(settings, count);
  const what = stake ? say("page.finale.owes", { stake }) : say("page.finale.buys");
  const owed = stake === settings.stake ? `${what} ${say("page.finale.for", { count })}` : what;
  return game.on_the_house ? say("bar.house-buys", { debt: owed }) : owed;
}

/** What is said in place of that when a game was not played out. @param {import("../api.js").View} view */
export function unfinished({ tournament, seats }) {
  const loser = seats.find(({ seat }) => seat === tournament?.entered_loser);
  return loser
    ? say("page.finale.entered", loser)
    : say(`page.finale.${tournament?.closed ? "cut-short" : "abandoned"}`);
}
