// Line icons on a grid of 24.

import { svg } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  bot: "M5 9h14v10H5zM12 9V5M12 4v.1M9 13v1M15 13v1M2 13v3M22 13v3",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  check: "M5 13l5 5 9-12",
  close: "M6 6l12 12M18 6L6 18",
  coin: "M5 7c0-4 14-4 14 0S5 11 5 7v10c0 4 14 4 14 0V7M5 12c0 4 14 4 14 0",
  die: "M7 4h10q3 0 3 3v10q0 3-3 3H7q-3 0-3-3V7q0-3 3-3zM8.5 8.5h.1M12 12h.1M15.5 15.5h.1",
  down: "M5 9l7 7 7-7",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  help: "M12 3a9 9 0 100 18 9 9 0 000-18zM9.5 9.5c0-3 5-3 5 0 0 2-2.5 1.5-2.5 4M12 16.5v.1",
  home: "M4 11l8-7 8 7M6 10v10h12V10",
  language: "M12 3a9 9 0 100 18 9 9 0 000-18zM3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1",
  lock: "M6 11h12v9H6zM8 11V8a4 4 0 018 0v3",
  menu: "M4 7h16M4 12h16M4 17h16",
  next: "M9 5l7 7-7 7",
  people: "M9 5a3 3 0 100 6 3 3 0 000-6zM3 19c0-6 12-6 12 0M16 5c4 1 4 5 0 6M18 15q3 1 3 4",
  phone: "M7 3h10v18H7zM12 18v.1",
  plus: "M12 5v14M5 12h14",
  podium: "M3 20v-8h6V6h6v9h6v5zM9 12v8M15 15v5",
  qr: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h2v2M20 14v.1M14 20h.1M18 18h2v2",
  rules: "M6 3h12v18H6zM9 8h6M9 12h6M9 16h3",
  share: "M12 15V4M8 8l4-4 4 4M5 12v8h14v-8",
  sound: "M4 10v4h4l5 4V6l-5 4zM16 9q2 3 0 6M19 6q4 6 0 12",
  star: "M12 4l2.5 5.5 5.5 .5-4 4 1 6-5-3-5 3 1-6-4-4 5.5-.5z",
  tab: "M6 5v14M10 5v14M14 5v14M18 5v14M3 16l18-8",
  tv: "M3 5h18v12H3zM8 21h8",
  undo: "M8 5L4 9l4 4M4 9h10a5 5 0 010 10h-3",
  up: "M5 15l7-7 7 7",
};

/** @typedef {keyof typeof PATHS} IconName */

/** An icon is decoration: the text or label beside it carries the meaning. @param {IconName} name */
export const icon = (name) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
