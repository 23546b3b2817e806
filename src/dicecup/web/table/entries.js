// What a table sends through the queue: a tally's taps, and the tab's ticks and extra rounds.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { enqueue, follow, waiting } from "../link/queue.js";

/** @import { Command, Table } from "./table.js" */

/** Oldest first. From now on the table is drawn again when they change. @param {Table} table */
export function waitingEntries(table) {
  follow(table.path, (answer) => table.take(answer));
  return waiting(table.path);
}

/** @param {Table} table */
export const waitingTaps = (table) =>
  waitingEntries(table).filter(({ body }) => ["lost", "feat", "undo"].includes(body.move));

/** @type {(table: Table, body: Command, label: string) => ReturnType<typeof enqueue>} */
export const enter = ({ path, key }, body, label) => enqueue({ place: path, route: "/moves", key, body, label });

/**
 * A tap counts only in the game that was in sight, or straight after the tap before it, if that still waits.
 * @type {(table: Table, command: Command, label: string) => void}
 */
export function enterTap(table, command, label) {
  const before = waitingTaps(table).at(-1);
  const footing = before ? { after: before.body.id } : { version: table.view.version };
  enter(table, { ...command, ...footing, waited: 0 }, label);
}

/** @param {Table} table */
export function undoTapButton(table) {
  const label = say("page.real.undo");
  const canUndo = Boolean(table.view.game?.can_undo) || waitingTaps(table).length > 0;
  const onclick = () => canUndo && enterTap(table, { move: "undo" }, label);
  return h("button.button", { "aria-disabled": !canUndo, onclick }, icon("undo"), label);
}
