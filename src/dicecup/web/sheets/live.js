// A sheet that follows the table while it is open.

import { loadStyle } from "../base/dom.js";
import { openSheet } from "../base/sheet.js";

export const loadSheetStyle = () => loadStyle(new URL("sheets.css", import.meta.url));

/**
 * @param {import("../table/scene.js").Scene} scene
 * @param {string} title
 * @param {(sheet: { close: () => void, redraw: () => void }) => import("../base/dom.js").Child} contents
 */
export async function openLiveSheet({ table }, title, contents) {
  await loadSheetStyle();
  const sheet = openSheet(title);
  const redraw = () => sheet.show(contents({ close: sheet.close, redraw }));
  sheet.closed.then(table.watch(redraw));
  redraw();
  return sheet;
}
