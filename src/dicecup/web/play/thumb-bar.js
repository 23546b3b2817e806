// Under the thumb during a game: the moves, or who is being waited for.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { toast } from "../base/toast.js";
import { percent, say } from "../base/words.js";
import { joining } from "../table/joining.js";
import { isAway } from "../table/seats.js";
import { dealInButtons } from "../table/starting.js";
import { isCovered, isThrow, keptBy } from "./moves.js";
import { undoButton } from "./undo.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/** @param {Scene} scene */
export function thumbBar(scene) {
  const { table, view, mayMove, running } = scene;
  if (!table.belongs) return joining(scene);
  if (!running) return h("p.waiting");
  const away = view.seats.find(({ seat, stand_in }) => stand_in && table.you.seats.includes(seat));
  if (away && !mayMove) {
    const onclick = () => scene.ask({ move: "sit-in", seat: away.seat });
    return h(
      "button.button.primary.big",
      { onclick },
      say("page.play.back"),
      h("small", {}, say("page.play.bot-plays-for", { name: away.name })),
    );
  }
  if (!mayMove) return waiting(scene);
  if (scene.sending && !table.online) return h("p.waiting", {}, say("page.play.will-be-sent"));
  return h(".thumb-bar-row", {}, undoButton(scene, movesOffered(scene).length > 2), moveButtons(scene));
}

/** The moves that go with the dice set aside, the main one last. @param {Scene} scene */
export function movesOffered({ view, keeping }) {
  const open = keeping?.move ?? "roll";
  return ["stand", `${open} covered`, open, "lift"].filter((move) => view.legal.includes(move));
}

/** @param {Scene} scene */
function moveButtons(scene) {
  const moves = movesOffered(scene);
  const lacking = !moves.some(isThrow) && scene.view.legal.some(isThrow) && scene.game.turn?.keep_more;
  const explain = () => toast(say(`error.${lacking}`));
  return [
    moves.map((move, nth) => moveButton(scene, move, !lacking && nth === moves.length - 1)),
    lacking &&
      h("button.button.big.primary", { key: "main", "aria-disabled": true, onclick: explain }, say("page.play.roll")),
  ];
}

/**
 * @param {Scene} scene
 * @param {string} move
 * @param {boolean} isMain
 */
export function moveButton(scene, move, isMain) {
  const { game, settled, advice } = scene;
  const needsDice = game.real_dice && isThrow(move) && !isCovered(move);
  const onclick = () => {
    if (!needsDice) return scene.play(move);
    if (!scene.settled) return;
    scene.entry = { move, taps: [] };
    scene.draw();
  };
  const chance = advice.length > 1 ? scene.chanceAfter(move) : undefined;
  const notes = [
    isMain && isCovered(move) && say("page.covered"),
    game.together && game.phase === "roll-off" && say("page.play.for-everyone"),
    chance !== undefined && `${percent(chance)} ${say("page.coach.to-lose")}`,
  ].filter(Boolean);
  return h(
    "button.button.big",
    { key: isMain ? "main" : move.slice(-5), class: isMain ? "primary" : "second", "aria-disabled": !settled, onclick },
    isMain || !isCovered(move) ? moveLabel(scene, move) : say("page.play.cover"),
    notes.length > 0 && [" ", h("small", {}, notes.join(" · "))],
  );
}

/**
 * @param {Scene} scene
 * @param {string} move
 */
function moveLabel({ game }, move) {
  const liftsAll = move === "lift" && game.together && game.turns.filter(({ covered }) => covered).length > 1;
  if (!isThrow(move)) return say(liftsAll ? "page.play.lift-all" : `page.play.${move}`);
  if (!game.turn?.throws) return say("page.play.roll");
  const kept = keptBy(move).length;
  return kept ? say("page.play.roll-some", { count: game.dice_count - kept }) : say("page.play.roll-all");
}

/** @param {Scene} scene */
function waiting(scene) {
  const { table, game, mover } = scene;
  if (!mover) return undefined;
  if (game.table_moves)
    return h("p.waiting", {}, say(game.phase === "roll-off" ? "page.play.rolling-off" : "page.play.cups-rising"));
  const { name, seat, bot, stand_in } = mover;
  const isDealtIn = table.you.seats.some((own) => game.seats.includes(own));
  const comeBack = dealInButtons(scene);
  if (comeBack && !isDealtIn) return comeBack;
  const isOverdue = table.now >= game.moved_at + table.you.patience || (table.you.host && isAway(scene, mover));
  if (isOverdue && scene.settled && !bot && !stand_in && !game.real_dice) {
    const onclick = () => scene.ask({ move: "stand-in", seat });
    return h("button.button.stand-in", { onclick }, icon("bot"), h("span", {}, say("page.play.stand-in", { name })));
  }
  if (!isDealtIn && table.you.seats.length) return h("p.waiting", {}, say("page.play.dealt-in-next"));
  if (comeBack && table.you.seats.length > 1) return comeBack;
  return h("p.waiting", {}, say(stand_in ? "page.play.bot-plays-for" : "page.play.waiting", { name }));
}
