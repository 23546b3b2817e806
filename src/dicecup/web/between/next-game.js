// Under the felt between games: what the next game is, and what the table should know before it starts.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { opens, opensPanel } from "../table/dialogs.js";
import { changedRules, shownSettings } from "../table/settings.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/** @param {Scene} scene */
export function betweenGames(scene) {
  const { club, cut_off, seats } = scene.view;
  const hasBot = seats.some(({ bot, left, sitting_out }) => bot && !left && !sitting_out);
  const notes = [cut_off && say("page.table.cut-off"), club && hasBot && say("page.table.bot-uncounted")];
  return [rulesLine(scene), notes.map((note) => note && h("small.table-note", { role: "status" }, note))];
}

/** The host taps it to change the next game, and the others to read its rules. @param {Scene} scene */
function rulesLine(scene) {
  const { host } = scene.table.you;
  const next = inBrief(scene.view.settings);
  const differs = next !== inBrief(shownSettings(scene.view));
  const text = h("span", {}, differs ? say("page.finale.next-is", { game: next }) : next);
  if (scene.large) return text;
  const onclick = host ? opens("rules", scene) : opensPanel("rule-card", scene, { upcoming: true });
  const does = h("span.unseen", {}, say(host ? "page.menu.change-rules" : "page.menu.rule-card"), ": ");
  return h("button.button.quiet.rules-line", { onclick }, does, text, icon(host ? "edit" : "rules"));
}

/**
 * "Schock · Classic · 2 rules changed · for a pizza".
 * @param {import("../api.js").TableSettings} settings
 */
export function inBrief(settings) {
  const { game, rules, dice, stake, per_head } = settings;
  const count = changedRules(settings).length;
  const parts = [
    say(`game.${game}.name`),
    say(`preset.${game}.${rules}.name`),
    count > 0 && say("page.lobby.changed", { count }),
    dice === "real" && say("page.setup.real"),
    dice === "tally" && say("bar.tally"),
    stake && say("page.lobby.stake", { stake: per_head ? say("bar.each", { stake }) : stake }),
  ];
  return parts.filter(Boolean).join(" · ");
}
