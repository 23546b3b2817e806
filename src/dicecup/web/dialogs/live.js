// A dialog that follows the table while it is open.

import { openDialog } from "../base/dialog.js";
import { loadStyle } from "../base/dom.js";
import { loadWords } from "../base/words.js";

export const loadDialogStyle = () => loadStyle(new URL("dialogs.css", import.meta.url));

/**
 * @param {Pick<import("../table/scene.js").Scene, "table">} scene
 * @param {string} title
 * @param {(dialog: { close: () => void, redraw: () => void }) => import("../base/dom.js").Child} contents
 */
export async function openLiveDialog({ table }, title, contents) {
  await Promise.all([loadDialogStyle(), loadWords("dialogs")]);
  const dialog = openDialog(title);
  const redraw = () => dialog.show(contents({ close: dialog.close, redraw }));
  dialog.closed.then(table.watch(redraw));
  redraw();
  return dialog;
}
