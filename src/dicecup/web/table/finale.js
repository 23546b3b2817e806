// The end of a game: the bill, with the loser's name on it.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall } from "../base/storage.js";
import { say } from "../base/words.js";
import { undoButton } from "../play/dock.js";
import { reasonText } from "../play/moves.js";
import { joining, rulesLine, startButton } from "./lobby.js";
import { opensPanel } from "./sheets.js";

/** @typedef {import("./scene.js").Scene} Scene */

const FALLING_COASTERS = 14;

/**
 * @param {Scene} scene
 * @returns {import("./screen.js").Parts}
 */
export function finaleParts(scene) {
  const isLost = scene.game.phase === "over";
  const panel = (/** @type {"tab" | "review"} */ name, /** @type {"tab" | "chart"} */ picture) =>
    h("button.button", { onclick: opensPanel(name, scene) }, icon(picture), say(`page.finale.${name}`));
  return {
    tray: isLost
      ? [confetti(), bill(scene)]
      : [
          h(".cup.high"),
          h(".welcome", {}, h("h2", {}, say("page.finale.abandoned")), h("p", {}, say("page.finale.nobody"))),
        ],
    caption: rulesLine(scene),
    dock: [
      h(
        ".dock-row",
        {},
        scene.game.can_undo && undoButton(scene),
        panel("tab", "tab"),
        isLost && panel("review", "chart"),
        clubOf(scene) &&
          h("a.button.square", { href: clubOf(scene), "aria-label": say("page.menu.club") }, icon("star")),
      ),
      scene.table.belongs ? (comeBack(scene) ?? startButton(scene, say("page.finale.next"))) : joining(scene),
    ],
  };
}

/** Whoever sits out, or still has a stand-in, is not dealt in until they say so. @param {Scene} scene */
function comeBack(scene) {
  const mine = scene.view.seats.filter(({ seat }) => scene.table.you.seats.includes(seat));
  if (mine.length !== 1 || !(mine[0].sitting_out || mine[0].stand_in)) return undefined;
  return h(
    ".dock-row",
    {},
    h(
      "button.button.big",
      { onclick: () => scene.ask({ move: "sit-in", seat: mine[0].seat }) },
      say("page.finale.deal-me-in"),
    ),
    mine[0].sitting_out && startButton(scene, say("page.finale.next")),
  );
}

/** The club's private link, on the device that opened this table from there. @param {Scene} scene */
export const clubOf = ({ view }) => recall(`club-of.${view.code}`, "");

/** "buys a round", or the table's own stake. @param {Scene} scene */
export function debt({ view: { settings } }) {
  return settings.stake ? say("page.finale.owes", { stake: settings.stake }) : say("page.finale.buys");
}

/** @param {Scene} scene */
function bill(scene) {
  const { game, view } = scene;
  const loser = view.loser ?? "";
  return h(
    "section.bill",
    { key: game.number, "aria-label": say("page.finale.bill") },
    h("b.letterhead", {}, say("page.finale.bill")),
    h(
      "h2",
      {},
      h("bdi", { style: { "--letters": longestLine(loser) } }, loser),
      " ",
      h("span", {}, debt(scene), " ", say("page.finale.for", { count: game.buys_for })),
    ),
    h(
      "p",
      { tabindex: 0 },
      game.last_round?.reasons.map((reason) => h("span", {}, reasonText(reason), " ")),
    ),
    game.bought && h("b.stamp", {}, say("page.finale.bought")),
  );
}

/** A name shrinks to fit its line, and only a long one breaks, between its words. @param {string} name */
const longestLine = (name) => Math.max(Math.min(name.length, 14), ...name.split(/[\s-]/).map((word) => word.length));

function confetti() {
  const coaster = (/** @type {unknown} */ _, /** @type {number} */ nth) =>
    h("i", { style: { "--x": (nth * 37) % 94, "--nth": nth } });
  return h(".confetti", {}, Array.from({ length: FALLING_COASTERS }, coaster));
}
