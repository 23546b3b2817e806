// For what a screen cannot do without.

import { request } from "./link.js";

const RETRY_MS = 3000;

/** Asks until there is an answer. @param {string} path */
export async function insist(path) {
  for (;;) {
    try {
      return await request(path);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
