// What waits in the queue, and what did not count. It lies over the top of any screen, so that nothing moves under a thumb.

import { confirmed } from "../base/dialog.js";
import { h, render } from "../base/dom.js";
import { explain, say } from "../base/words.js";

/** @import { Entry } from "./queue.js" */

const LATEST_SHOWN = 2;

const notice = h(".queue");

// Behind an open dialog it would be neither seen nor heard.
function bringToFront() {
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (!notice.firstChild) notice.remove();
  else if (notice.parentNode !== front) front.append(notice);
}
new MutationObserver(bringToFront).observe(document.body, { childList: true });

/** Whoever taps "Later" is asked again on the next visit, or when more is refused. */
let putOff = 0;

/** @param {Record<"refused" | "staying" | "late", Entry[]> & Record<"acknowledge" | "discard" | "tryAgain", () => void>} queue */
export function showQueue(queue) {
  const { refused, staying, late, acknowledge, discard, tryAgain } = queue;
  const lines = (/** @type {Entry[]} */ entries) => entries.map(({ label }) => h("li", { dir: "auto" }, label));
  /** @type {(label: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, onclick) => h("button.button", { onclick }, label);
  const reasons = (/** @type {Entry[]} */ entries) =>
    [...new Set(entries.map(({ refused }) => explain(refused)))].join(" ");
  const later = () => {
    putOff = staying.length;
    showQueue(queue);
  };
  const discardIfSure = async () =>
    (await confirmed(say("page.queue.discard"), say("page.unsaved.discard"))) && discard();
  putOff = Math.min(putOff, staying.length);
  const latest = late.slice(-LATEST_SHOWN).map(({ label }) => label);
  render(
    notice,
    refused.length > 0 &&
      h(
        ".queue-refused",
        { role: "alert" },
        h("b", {}, say("page.queue.refused")),
        h("ol", {}, lines(refused)),
        h("p", {}, reasons(refused)),
        button(say("page.ok"), acknowledge),
      ),
    staying.length > putOff &&
      h(
        ".queue-staying",
        { role: "alert" },
        h("b", {}, say("page.queue.staying")),
        h("ul", {}, lines(staying)),
        h("p", {}, reasons(staying), " ", say("page.queue.way-on")),
        h(
          ".button-row",
          {},
          button(say("page.unsaved.discard"), discardIfSure),
          button(say("page.queue.again"), tryAgain),
          button(say("page.queue.later"), later),
        ),
      ),
    late.length > 0 &&
      h(
        ".queue-waiting",
        { role: "status" },
        h("b", {}, say("page.queue.waiting", { count: late.length })),
        h("p", {}, late.length > LATEST_SHOWN && "… · ", latest.join(" · ")),
      ),
  );
  bringToFront();
}
