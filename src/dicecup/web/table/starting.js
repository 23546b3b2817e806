// Who is dealt into the next game, and the buttons that start it or bring someone back in.

import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { opens } from "./dialogs.js";
import { isAway } from "./seats.js";

/**
 * @typedef {import("./scene.js").Scene} Scene
 * @typedef {import("./table.js").Table} Table
 * @typedef {import("../api.js").SeatView} SeatView
 */

export const FEWEST_PLAYERS = 2;

/** Whom a start from this phone deals in. Whoever still has a stand-in has walked off, but a tournament spares nobody. @param {Table} table */
export const dealtIn = ({ view, you }) =>
  view.seats.filter(
    ({ seat, left, sitting_out, stand_in }) =>
      !left && !sitting_out && (!stand_in || view.tournament || you.seats.includes(seat)),
  );

/** Those of them who may have gone home, and would be charged for a game that bots play. @param {Scene} scene */
export function doubtful(scene) {
  const { view, you } = scene.table;
  if (view.settings.dice !== "virtual" || view.tournament) return [];
  const isStarter = (/** @type {SeatView} */ { seat }) => you.seats.length === 1 && you.seats[0] === seat;
  return dealtIn(scene.table).filter((seat) => !isStarter(seat) && (seat.idle || isAway(scene, seat)));
}

/** Starts the game, after whatever the table has to be asked first. @param {Scene} scene */
export function start(scene) {
  const { settings, loser } = scene.table.view;
  const loserOpens = settings.loser_opens && dealtIn(scene.table).some(({ name }) => name === loser);
  if (settings.dice === "real" && !loserOpens) return opens("opener", scene)();
  return doubtful(scene).length ? opens("roll-call", scene)() : scene.play("start");
}

/**
 * The foot of the thumb bar between games. A phone whose players all sit out is offered the way back in above all.
 * @param {Scene} scene
 * @param {string} label
 * @param {() => unknown} [onclick]
 */
export function startButtons(scene, label, onclick = () => start(scene)) {
  const { table, settled } = scene;
  if (table.asleep) {
    return h("button.button.primary.big", { onclick: () => scene.ask({ move: "reopen" }) }, say("page.lobby.reopen"));
  }
  if (table.view.club && !table.isTrusted) return dealInButtons(scene) ?? h("p.waiting", {}, say("page.start.by-host"));
  const canStart = dealtIn(table).length >= FEWEST_PLAYERS;
  const out = ownSeatsOut(scene);
  const starting = { onclick, "aria-disabled": !settled };
  if (!out.length || out.length < table.you.seats.length) {
    const main = canStart
      ? h("button.button.primary.big", starting, label)
      : h("p.waiting", {}, say("page.lobby.waiting"));
    return [dealInButtons(scene), main];
  }
  const without = out.length > 1 ? "page.start.without-us" : "page.start.without-me";
  const staysOut = out.every(({ sitting_out }) => sitting_out);
  return [dealInButtons(scene), canStart && staysOut && h("button.button.quiet", starting, say(without))];
}

/** Whoever sits out, or has ended a game with a stand-in, is not dealt in until they say so. @param {Scene} scene */
export function dealInButtons(scene) {
  const out = ownSeatsOut(scene);
  const held = scene.table.you.seats.length;
  const sitIn = (/** @type {SeatView} */ { seat }) => ({
    key: seat,
    class: out.length === held && "primary",
    onclick: () => scene.ask({ move: "sit-in", seat }),
  });
  if (!out.length) return undefined;
  if (held === 1) return h("button.button.big", sitIn(out[0]), say("page.start.deal-me-in"));
  return h(
    ".deal-in",
    {},
    out.map((seat) => h("button.button", sitIn(seat), say("page.start.deal-in", seat))),
  );
}

/** @param {Scene} scene */
const ownSeatsOut = ({ view, table }) =>
  view.seats.filter(
    ({ seat, sitting_out, stand_in }) => (sitting_out ? !view.tournament : stand_in) && table.you.seats.includes(seat),
  );
