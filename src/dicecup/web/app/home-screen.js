// Safari drops a tab's storage after a week. A site on the home screen, or in a Mac's Dock, has another that stays.

import { hasServer } from "../base/addresses.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { whenLoaded } from "../base/panels.js";
import { recall, remember } from "../base/storage.js";
import { say } from "../base/words.js";

// An iPad calls itself a Mac. Every browser on it, and on an iPhone, is Safari inside.
const isMac = /Macintosh/.test(navigator.userAgent);
const isHandheld = /iPhone|iPad/.test(navigator.userAgent) || (isMac && navigator.maxTouchPoints > 1);
const isInstalled = /** @type {any} */ (navigator).standalone || matchMedia("(display-mode: standalone)").matches;

export const isInSafariTab = (isHandheld || (isMac && navigator.vendor.startsWith("Apple"))) && !isInstalled;

export function explainHomeScreen() {
  const dialog = openDialog(say("app.home-screen.title"));
  const draw = (/** @type {HTMLElement | undefined} */ backup) =>
    dialog.show(
      h("p", {}, say("app.home-screen.why")),
      h("p", {}, h("b", {}, say(isHandheld ? "app.home-screen.how" : "app.home-screen.how-on-a-mac"))),
      hasServer && h("p", {}, say("app.home-screen.or-the-server")),
      h("p.muted", {}, say("app.home-screen.move")),
      backup,
      h("button.button", { onclick: () => dialog.close() }, say("app.home-screen.anyway")),
    );
  draw(undefined);
  if (recall("on-phone", []).length) whenLoaded(import("./backup.js"), ({ backupButtons }) => draw(backupButtons()));
  dialog.closed.then(() => remember("home-screen-explained", true));
}
