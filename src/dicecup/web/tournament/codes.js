// QR codes for a screen that is drawn again and again: each is fetched once, and one at a time.

import { h } from "../base/dom.js";
import { fetchQr, publicLink, qrCode } from "../base/qr.js";

const RETRY_MS = 2000;

/** By path. @type {Map<string, { link?: string, rows?: string[], watchers: Set<() => void> }>} */
const codes = new Map();
let queue = Promise.resolve();

/**
 * The code, or its empty place until `redraw` is called.
 * @param {string} path
 * @param {string} label
 * @param {() => void} redraw
 */
export function codeFor(path, label, redraw) {
  const code = codes.get(path) ?? { watchers: new Set() };
  if (code.rows) return qrCode(code.rows, label);
  code.watchers.add(redraw);
  if (!codes.has(path)) {
    codes.set(path, code);
    queue = queue.then(async () => {
      while (!code.rows) {
        try {
          code.link ??= await publicLink(path);
          code.rows = await fetchQr(code.link);
        } catch {
          await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
        }
      }
      for (const watcher of code.watchers) watcher();
    });
  }
  return h(".qr.awaited");
}

/** The whole link, once `codeFor` has it. @param {string} path */
export const linkFor = (path) => codes.get(path)?.link;
