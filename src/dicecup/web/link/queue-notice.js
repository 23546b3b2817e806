// What waits in the queue, and what did not count. It lies over the top of any screen, so that nothing moves under a thumb.

import { h, render } from "../base/dom.js";
import { explain, language, say } from "../base/words.js";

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

/** @param {Record<"refused" | "old" | "late", Entry[]> & Record<"acknowledge" | "discard" | "sendOld", () => void>} queue */
export function showQueue({ refused, old, late, acknowledge, discard, sendOld }) {
  const lines = (/** @type {Entry[]} */ entries) => entries.map(({ label }) => h("li", { dir: "auto" }, label));
  /** @type {(label: string, onclick: () => void) => HTMLElement} */
  const button = (label, onclick) => h("button.button", { onclick }, label);
  const reasons = new Set(refused.map((entry) => explain(entry.refused)));
  const when = old[0] && new Date(old[0].at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
  const latest = late.slice(-LATEST_SHOWN).map(({ label }) => label);
  render(
    notice,
    refused.length > 0 &&
      h(
        ".queue-refused",
        { role: "alert" },
        h("b", {}, say("page.queue.refused")),
        h("ol", {}, lines(refused)),
        h("p", {}, [...reasons].join(" ")),
        button(say("page.ok"), acknowledge),
      ),
    old.length > 0 &&
      h(
        ".queue-old",
        { role: "alert" },
        h("b", {}, say("page.queue.old", { when })),
        h("ol", {}, lines(old)),
        h("p", {}, say("page.queue.old-means")),
        h(".button-row", {}, button(say("page.unsaved.discard"), discard), button(say("page.queue.send"), sendOld)),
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
