// The menu's way to the club's fines, which is out of sight until the club has some.

import { recall, remember } from "../base/storage.js";
import { request } from "../link/link.js";
import { opens } from "../table/dialogs.js";

const FRESH_MS = 10_000;
let asked = { code: "", at: 0 };

/**
 * The last answer is remembered, so that the menu does not shift under the thumb each time that it opens.
 * @param {import("../table/scene.js").Scene} scene
 * @param {import("./menu.js").Row} row
 * @param {() => void} redraw
 */
export function finesRow(scene, row, redraw) {
  const { view, code, key, belongs } = scene.table;
  if (!view.club || !belongs) return null;
  if (asked.code !== code || performance.now() - asked.at >= FRESH_MS) {
    asked = { code, at: performance.now() };
    const note = (/** @type {import("../api.js").TableFines} */ { list }) => {
      remember(`fines.${code}`, Object.keys(list).length > 0 || null);
      redraw();
    };
    request(`/api/tables/${code}/fines`, { key }).then(note, () => {});
  }
  return recall(`fines.${code}`, false) && row("coin", "page.menu.fines", opens("fines", scene));
}
