// Handing a file to whoever holds the phone. A plain link to a route would carry no key, and in the app reach nothing.

import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { toast } from "./toast.js";
import { say } from "./words.js";

/** From an iPhone's home screen a download is dropped, or opens with no way back. The share sheet can save a file. */
export const hasDownloads = !(/** @type {any} */ (navigator).standalone);

/** Whether this phone's share sheet takes files of a type. @param {string} type */
export const canShare = (type) => Boolean(navigator.canShare?.({ files: [new File(["?"], "file.txt", { type })] }));

/** Every export goes this way, or by `share`. Both say whether the file has left. @type {typeof share} */
export const save = async (file, name) => (hasDownloads ? download(file, name) : share(file, name));

/**
 * Onto the phone's share sheet, or into the downloads where there is none.
 * @param {Blob} file
 * @param {string} name
 * @returns {Promise<boolean>}
 */
export async function share(file, name) {
  const files = [new File([file], name, { type: file.type })];
  if (!navigator.canShare?.({ files })) return download(file, name);
  const outcome = await openSheet(files);
  return outcome === "refused" ? offerAgain(files) : outcome === "shared";
}

/** @param {File[]} files */
const openSheet = (files) =>
  navigator.share({ files }).then(
    () => "shared",
    ({ name }) => (name === "AbortError" ? "closed" : "refused"),
  );

/** The sheet opens only just after a tap, and a file can take longer than that to build. @param {File[]} files */
async function offerAgain(files) {
  let hasLeft = false;
  const onclick = async () => {
    const outcome = await openSheet(files);
    hasLeft = outcome === "shared" || (outcome === "refused" && hasDownloads && download(files[0], files[0].name));
    if (hasLeft) dialog.close();
    else if (outcome === "refused") toast(say("page.file.refused"));
  };
  const button = h("button.button.primary", { onclick }, say("page.file.send"));
  const dialog = openDialog(say("page.file.ready"), h("p", {}, files[0].name), button);
  await dialog.closed;
  return hasLeft;
}

/**
 * @param {Blob} file
 * @param {string} name
 */
function download(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return true;
}
