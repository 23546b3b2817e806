// The two ways for a file to leave the phone.

import { h } from "../base/dom.js";
import { canShare, hasDownloads, save, share } from "../base/files.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";

/**
 * @template Contents
 * @param {string} words the key above `save` and `share`
 * @param {string} name without its ending
 * @param {() => Promise<Contents>} make
 * @param {(contents: Contents) => void} [sent] told only of a file that has left
 */
export function sendButtons(words, name, make, sent) {
  /** @param {(text: string) => Promise<boolean>} send */
  const by = (send) => async () => {
    const contents = await make();
    if (await send(JSON.stringify(contents))) sent?.(contents);
  };
  const asFile = by((text) => save(new Blob([text], { type: "application/json" }), `${name}.json`));
  // Android's share sheet takes text, and no JSON. An import goes by what is in a file.
  const byShareSheet = by((text) => share(new Blob([text], { type: "text/plain" }), `${name}.txt`));
  return h(
    ".button-row",
    {},
    hasDownloads &&
      canShare("text/plain") &&
      h("button.button.primary", { onclick: byShareSheet }, say(`${words}.share`)),
    h("button.button", { onclick: asFile }, icon("download"), say(`${words}.save`)),
  );
}
