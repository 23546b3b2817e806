// Keeps a panel up to date with its table.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { load } from "./panel.js";

/** @typedef {import("../../api.js").View} View */

/**
 * What was fetched when the table had at least this version. It is stale while a later change cannot be fetched.
 * @template T
 * @typedef {{ fetched: T, version: number, isStale: boolean }} Followed
 */

const RETRY_MS = 3000;

/**
 * Fetches now and after the table's changes, one request at a time, until the dialog is closed. A whole bar shares
 * one address and its rate limit, so a panel says which changes it can do without, and how often it may ask.
 * @template T
 * @param {import("../../table/table.js").Table} table
 * @param {import("../../base/dialog.js").Dialog} dialog
 * @param {object} panel
 * @param {() => Promise<T>} panel.fetch
 * @param {(latest: Followed<T>) => void} panel.draw
 * @param {number} panel.pause milliseconds between requests
 * @param {(before: View, after: View) => boolean} [panel.ignores]
 */
export function follow(table, dialog, { fetch, draw, pause, ignores }) {
  let seen = table.view;
  let hasChanged = false;
  let wake = () => {};
  const unwatch = table.watch(() => {
    hasChanged ||= table.view.version !== seen.version && !ignores?.(seen, table.view);
    seen = table.view;
    if (hasChanged) wake();
  });
  dialog.closed.then(unwatch);

  const fetchNow = async () => {
    hasChanged = false;
    return { version: table.view.version, fetched: await fetch(), isStale: false };
  };

  /** @param {Followed<T>} latest */
  const keepUp = async (latest) => {
    while (dialog.body.isConnected) {
      if (!hasChanged && !latest.isStale) await new Promise((resolve) => (wake = () => resolve(null)));
      latest = await fetchNow().catch(() => ({ ...latest, isStale: true }));
      draw(latest);
      await new Promise((resolve) => setTimeout(resolve, latest.isStale ? RETRY_MS : pause));
    }
  };

  return load(dialog, async () => {
    const first = await fetchNow();
    draw(first);
    keepUp(first);
  });
}

export const staleLine = () => h("p.panel-stale", { role: "status" }, say("panel.stale"));
