// A link in a field, and the button that shares or copies it.

import { h } from "./dom.js";
import { say } from "./words.js";

/** @param {string} link */
export function linkToShare(link) {
  /** @param {{ currentTarget: HTMLElement }} event */
  const share = ({ currentTarget }) => {
    // Closing the phone's own share dialog counts as a failure, and is none.
    if (navigator.share) return navigator.share({ url: link }).catch(() => {});
    // Plain http has no navigator.clipboard, but it still has the old way.
    /** @type {HTMLInputElement} */ (currentTarget.previousElementSibling).select();
    if (document.execCommand("copy")) currentTarget.textContent = say("page.invite.copied");
  };
  return h(
    ".line-form",
    {},
    h("input.field", {
      readonly: true,
      value: link,
      style: { "font-size": "0.875rem" },
      "aria-label": say("page.invite.link"),
    }),
    h("button.button", { onclick: share }, say("share" in navigator ? "page.invite.share" : "page.invite.copy")),
  );
}
