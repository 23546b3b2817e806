// On an iPhone a tab's storage is dropped after a week, and the home screen's is another one.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { remember } from "../base/storage.js";
import { say } from "../base/words.js";

// An iPad calls itself a Mac.
const isApple =
  /iPhone|iPad/.test(navigator.userAgent) || (/Mac/.test(navigator.userAgent) && navigator.maxTouchPoints > 1);
const isInstalled = /** @type {any} */ (navigator).standalone || matchMedia("(display-mode: standalone)").matches;

export const isInSafariTab = isApple && !isInstalled;

export function explainHomeScreen() {
  const dialog = openDialog(
    say("app.home-screen.title"),
    h("p", {}, say("app.home-screen.why")),
    h("p", {}, h("b", {}, say("app.home-screen.how"))),
    h("p.muted", {}, say("app.home-screen.move")),
    h("button.button", { onclick: () => dialog.close() }, say("app.home-screen.anyway")),
  );
  dialog.closed.then(() => remember("home-screen-explained", true));
}
