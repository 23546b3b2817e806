// A game's record, to read and to save.

import { h } from "../../base/dom.js";
import { save } from "../../base/files.js";
import { icon } from "../../base/icons.js";
import { say } from "../../base/words.js";
import { request } from "../../link/link.js";
import { load, openPanel } from "./panel.js";
import { toldRecord } from "./told-record.js";

/** @typedef {import("../../table/table.js").Table} Table */

/** @param {number} [number] all the table's games if there is none */
const route = (number) => (number ? `games/${number}/record` : "record");

/** @type {(code: string, number?: number) => string} */
export const recordFile = (code, number) => `dicecup-${code}${number ? `-${number}` : ""}.txt`;

/** @type {(table: Table, number?: number) => Promise<string>} */
export const fetchRecord = async (table, number) => (await table.request(route(number))).text();

/**
 * @param {string} code
 * @param {number} [number]
 */
export const saveLink = (code, number) =>
  h(
    "button.button",
    { onclick: async () => save(await request(`/api/tables/${code}/${route(number)}`), recordFile(code, number)) },
    icon("download"),
    say(number ? "tab.save" : "tab.save-all"),
  );

/**
 * @param {Table} table
 * @param {number} number
 */
export async function openRecord(table, number) {
  const dialog = await openPanel(() => say("tab.record-title", { number }));
  if (!dialog) return;
  await load(dialog, async () => {
    dialog.show(saveLink(table.code, number), await toldRecord(await fetchRecord(table, number)));
  });
}
