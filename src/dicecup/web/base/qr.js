// QR codes. The text is posted, never put in an address, because a private link holds a secret.

import { request } from "../link/link.js";
import { svg } from "./dom.js";

const QUIET_ZONE = 3;

/** @param {string} text @returns {Promise<string[]>} the code's rows, as "0" and "1" */
export const fetchQr = async (text) => (await request("/api/qr", { body: { text } })).rows;

/**
 * The address at which other phones reach a path. On the laptop that serves the page, its own is only "localhost".
 * @param {string} path
 */
export async function publicLink(path) {
  const { url } = await request("/api/server");
  return (url ?? location.origin) + path;
}

/**
 * @param {string[]} rows from `fetchQr`
 * @param {string} label
 */
export function qrCode(rows, label) {
  const side = rows.length + 2 * QUIET_ZONE;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`),
  );
  return svg(
    "svg.qr",
    { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, role: "img", "aria-label": label },
    svg("path", { d: runs.join("") }),
  );
}
