// The one guard against taps that were not meant. It sees each click before any screen does.

import { isAtWork } from "./dom.js";
import { recall } from "./storage.js";
import { complain, toast } from "./toast.js";

/** Longer than a double tap, and shorter than it takes to see something and aim at it. Scripts that tap set it to 0. */
const guardMs = () => recall("guard-ms", 300);
const SAME_SPOT_PX = 32;
const CONTROLS = "button, a, label, summary, input, select, dialog";

/** The last tap that counted. @type {{ at: number, x: number, y: number, control?: Element }} */
let last = { at: -Infinity, x: 0, y: 0 };
/** What a tap itself brings up is expected, as the keypad's next keys are. */
let isTapping = false;
/** When each element came into sight. @type {WeakMap<Node, number>} */
const arrivals = new WeakMap();

new MutationObserver((changes) => {
  if (isTapping) return;
  for (const { addedNodes, removedNodes } of changes) {
    const uncovered = [...removedNodes].some(({ nodeName }) => nodeName === "DIALOG") ? [document.body] : [];
    for (const node of [...addedNodes, ...uncovered]) arrivals.set(node, performance.now());
  }
}).observe(document.body, { childList: true, subtree: true });

/** @type {(node: Node | null) => number} */
const inSightSince = (node) => (node ? Math.max(arrivals.get(node) ?? -Infinity, inSightSince(node.parentNode)) : -1e9);

/**
 * @param {Element} control
 * @param {MouseEvent} tap
 */
function isSlip(control, { timeStamp, clientX, clientY }) {
  const isMeantRepeat = control.hasAttribute("data-repeats") && control === last.control;
  if (!guardMs() || isMeantRepeat) return false;
  const isSameSpot = control === last.control || Math.hypot(clientX - last.x, clientY - last.y) < SAME_SPOT_PX;
  return timeStamp - Math.max(isSameSpot ? last.at : -Infinity, inSightSince(control)) < guardMs();
}

/** @param {MouseEvent} tap */
function judge(tap) {
  const target = /** @type {Element} */ (tap.target);
  const control = target.closest(CONTROLS) ?? target;
  // A label hands its click on to its field, and the page clicks things itself.
  const isHandedOn = !tap.isTrusted || (last.control instanceof HTMLLabelElement && last.control.control === control);
  if (isAtWork(control) || (!isHandedOn && isSlip(control, tap))) {
    tap.preventDefault();
    tap.stopImmediatePropagation();
    const note = control.getAttribute("data-if-dropped");
    if (note) toast(note);
    return;
  }
  if (isHandedOn) last.control = control;
  else last = { at: tap.timeStamp, x: tap.clientX, y: tap.clientY, control };
  isTapping = true;
  setTimeout(() => {
    isTapping = false;
  });
}

addEventListener("click", judge, { capture: true });
addEventListener("work-failed", (event) => complain(/** @type {CustomEvent} */ (event).detail));
