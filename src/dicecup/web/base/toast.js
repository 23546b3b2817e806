// A line that shows for a moment, and is read out.

import { h } from "./dom.js";
import { explain } from "./words.js";

const SHOWN_MS = 4500;

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const line = h("p.toast", { role: "alert" }, text);
  // Behind an open dialog it would be neither seen nor heard.
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  front.append(line);
  setTimeout(() => line.remove(), SHOWN_MS);
}

/** Says why something failed: `request(...).catch(complain)`. @param {unknown} error */
export function complain(error) {
  toast(explain(error));
}
