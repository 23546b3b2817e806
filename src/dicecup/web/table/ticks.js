// Ticks and extra rounds on the tab. One that the server has not answered is kept on the phone, and goes out when the
// table next opens.

import { randomText, recall, remember } from "../base/storage.js";
import { complain } from "../base/toast.js";

/**
 * @typedef {import("./table.js").Table} Table
 * @typedef {{ move: string, number?: number, seat?: number, reason?: string }} Change
 * @typedef {Change & { id: string, version: number }} Tick
 */

/** Oldest first. @param {Table} table */
export const unsavedTicks = ({ code }) => recall(`ticks.${code}`, /** @type {Tick[]} */ ([]));

/**
 * Whether the server took the change, once it has answered.
 * @param {Table} table
 * @param {Change} change
 */
export function keepAndSend(table, change) {
  const made = { id: randomText(8), version: table.view.version, ...change };
  remember(`ticks.${table.code}`, [...unsavedTicks(table), made]);
  return deliver(table, made);
}

/** With the ids that they had, so that one whose answer was lost counts once. @param {Table} table */
export function resendTicks(table) {
  for (const unsaved of unsavedTicks(table)) deliver(table, unsaved);
}

/**
 * @param {Table} table
 * @param {Tick} sent
 */
async function deliver(table, sent) {
  try {
    await table.send(sent);
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    const others = unsavedTicks(table).filter(({ id }) => id !== sent.id);
    remember(`ticks.${table.code}`, others.length ? others : null);
  }
}
