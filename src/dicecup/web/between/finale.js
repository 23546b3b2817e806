// The end of a game: the bill, with the loser's name on it.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall } from "../base/storage.js";
import { say } from "../base/words.js";
import { reasonText } from "../play/moves.js";
import { undoButton } from "../play/undo.js";
import { opensPanel } from "../table/dialogs.js";
import { joining } from "../table/joining.js";
import { debt, unfinished } from "../table/stake.js";
import { startButtons } from "../table/starting.js";
import { betweenGames } from "./next-game.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

const FALLING_COASTERS = 14;

/**
 * @param {Scene} scene
 * @returns {import("../table/filling.js").Parts}
 */
export function finaleParts(scene) {
  const isLost = scene.game.phase === "over";
  const panel = (/** @type {"tab" | "review"} */ name, /** @type {"tab" | "chart"} */ picture) =>
    h("button.button", { onclick: opensPanel(name, scene) }, icon(picture), say(`page.finale.${name}`));
  return {
    diceTray: isLost
      ? [confetti(), bill(scene)]
      : [
          h(".cup.high"),
          h(
            ".welcome",
            {},
            h("h2", {}, unfinished(scene.view)),
            !scene.view.tournament && h("p", {}, say("page.finale.nobody")),
          ),
        ],
    caption: betweenGames(scene),
    thumbBar: [
      h(
        ".thumb-bar-row",
        {},
        scene.game.can_undo && undoButton(scene),
        panel("tab", "tab"),
        isLost && !scene.game.tally && panel("review", "chart"),
        clubLink(scene),
      ),
      scene.table.belongs ? startButtons(scene, say("page.finale.next")) : joining(scene),
    ].flat(),
  };
}

/** The club's private link, on the device that opened this table from there. @param {Scene} scene */
export const clubOf = ({ view }) => (view.cut_off ? "" : recall(`club-of.${view.code}`, ""));

/** @param {Scene} scene */
export const clubLink = (scene) =>
  clubOf(scene) && h("a.button.square", { href: clubOf(scene), "aria-label": say("page.menu.club") }, icon("podium"));

/** @param {Scene} scene */
function bill(scene) {
  const { game, view } = scene;
  const loser = view.loser ?? "";
  const reasons = game.last_round?.reasons.map(reasonText) ?? [];
  return h(
    "section.bill",
    { key: game.number, class: game.struck && "struck", "aria-label": say("page.finale.bill") },
    h("b.letterhead", {}, say("page.finale.bill")),
    h("h2", {}, h("bdi", { style: { "--letters": longestLine(loser) } }, loser), " ", h("span", {}, debt(scene))),
    h(
      "p",
      { tabindex: 0, style: { "--letters": reasons.join(" ").length || 1 } },
      reasons.map((reason) => h("span", {}, reason, " ")),
    ),
    (game.struck || game.bought) && h("b.stamp", {}, say(game.struck ? "page.finale.struck" : "page.finale.bought")),
  );
}

/** A name shrinks to fit its line, and only a long one breaks, between its words. @param {string} name */
export const longestLine = (name) =>
  Math.max(Math.min(name.length, 14), ...name.split(/[\s-]/).map((word) => word.length));

function confetti() {
  const coaster = (/** @type {unknown} */ _, /** @type {number} */ nth) =>
    h("i", { style: { "--x": (nth * 37) % 94, "--nth": nth } });
  return h(".confetti", {}, Array.from({ length: FALLING_COASTERS }, coaster));
}
