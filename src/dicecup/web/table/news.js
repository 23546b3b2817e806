// What happens to a phone without its doing, and must not pass unseen: losing a seat, being replaced, hosting, the
// club letting go, an extra round.

import { whenLoaded } from "../base/panels.js";
import { recall, remember } from "../base/storage.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {{ seat: number, name: string, leaving?: boolean }} Held
 */

/** Kept on the phone, so that a removal while it was off or offline is noticed too. @param {Table} table */
const heldSeats = ({ code }) => recall(`seats.${code}`, /** @type {Held[]} */ ([]));

/** @param {Table} table */
export function followNews(table) {
  /** @type {{ host: boolean, cutOff?: boolean, extras: number } | undefined} */
  let before;
  table.watch(() => {
    if (!table.view || table.gone) return;
    const now = { host: table.you.host, cutOff: table.view.cut_off, extras: table.view.extra?.number ?? 0 };
    if (before && now.host && !before.host) toast(say("page.people.now-host"));
    if (before && now.cutOff && !before.cutOff) toast(say("page.table.cut-off"));
    if (before && now.extras > before.extras) toast(say("bar.charged", table.view.extra ?? {}));
    before = now;
    if (!table.key) return;
    tellOfRemovals(table);
    tellOfReplacement(table);
  });
}

/** Once, even if the phone was off at the time. @param {Table} table */
function tellOfReplacement(table) {
  const { replaced = false } = table.you;
  if (replaced === Boolean(recall(`replaced.${table.code}`, false))) return;
  remember(`replaced.${table.code}`, replaced || null);
  if (replaced) whenLoaded(import("../dialogs/claiming.js"), (claiming) => claiming.offerToTakeBack(table));
}

/**
 * Whoever gives up a seat need not be told that it has gone.
 * @param {Table} table
 * @param {number} seat
 * @param {boolean} leaving
 */
export function noteLeaving(table, seat, leaving) {
  const noted = heldSeats(table).map((held) => (held.seat === seat ? { ...held, leaving } : held));
  remember(`seats.${table.code}`, noted);
}

/** @param {Table} table */
function tellOfRemovals(table) {
  const held = heldSeats(table);
  const seated = table.view.seats.filter(({ left }) => !left);
  const own = seated
    .filter(({ seat, unclaimed }) => table.you.seats.includes(seat) && !unclaimed)
    .map(({ seat, name }) => ({ ...held.find((each) => each.seat === seat), seat, name }));
  if (JSON.stringify(own) !== JSON.stringify(held)) remember(`seats.${table.code}`, own);
  const removed = held.filter(({ seat, leaving }) => !leaving && !seated.some((each) => each.seat === seat));
  if (removed.length) whenLoaded(import("../dialogs/removed.js"), (dialog) => dialog.open(table, removed));
}
