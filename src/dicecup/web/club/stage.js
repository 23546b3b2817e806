// What the screens of clubs and tournaments begin with.

import { loadStyle } from "../base/dom.js";
import { loadWords } from "../base/words.js";
import { stage } from "./widgets.js";

/**
 * @param {string[]} styles beyond those that all of them have
 * @param {Promise<unknown>} words likewise
 */
export async function setStage(styles, words) {
  const files = ["club.css", "board.css", "forms.css", "kitty/kitty.css", ...styles];
  const loading = files.map((file) => loadStyle(new URL(file, import.meta.url)));
  await Promise.all([loadWords("rules", "club"), words, ...loading]);
  stage.replaceChildren();
  document.body.append(stage);
}
