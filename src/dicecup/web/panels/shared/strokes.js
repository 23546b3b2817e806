// A count as the bar keeps it on a beer mat: in bundles of five.

import { svg } from "../../base/dom.js";

const STROKES = ["M3 2l.5 16", "M8 2.5l-.4 15", "M12.5 2l.3 16", "M17.5 2.5l-.5 15", "M1 14.5l19-9"];
export const MOST_STROKES = 10;

/** Only a picture, and a figure where there would be too many. @param {number} count */
export function strokes(count) {
  if (count > MOST_STROKES) return String(count);
  return Array.from({ length: Math.ceil(count / STROKES.length) }, (_, bundle) => {
    const drawn = STROKES.slice(0, count - bundle * STROKES.length);
    const width = Math.min(drawn.length * 4.8 + 1, 21);
    return svg("svg.strokes", { viewBox: `0 0 ${width} 20`, "aria-hidden": true }, svg("path", { d: drawn.join("") }));
  });
}
