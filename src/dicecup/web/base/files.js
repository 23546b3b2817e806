// Handing a file to whoever holds the phone. A plain link to a route would carry no key, and in the app reach nothing.

import { h } from "./dom.js";

/**
 * Into the browser's downloads.
 * @param {Blob} file
 * @param {string} name
 */
export function save(file, name) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Whether this phone's share sheet takes files of a type. @param {string} type */
export const canShare = (type) => Boolean(navigator.canShare?.({ files: [new File(["?"], "file.txt", { type })] }));

/**
 * Onto the phone's share sheet, or into the downloads where there is none. False if the sheet was closed unused.
 * @param {Blob} file
 * @param {string} name
 */
export async function share(file, name) {
  const files = [new File([file], name, { type: file.type })];
  try {
    if (navigator.canShare?.({ files })) return await navigator.share({ files }).then(() => true);
  } catch (error) {
    // Anything else is a type that the sheet refuses, or a tap that is too long ago.
    if (/** @type {Error} */ (error).name === "AbortError") return false;
  }
  save(file, name);
  return true;
}
