// Says where a table lives, or is about to.

import { hasServer } from "../base/addresses.js";
import { toggle } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall } from "../base/storage.js";
import { say } from "../base/words.js";
import { explainHomeScreen, isInSafariTab } from "./home-screen.js";
import { state, update, watchers } from "./state.js";

/** @typedef {"home" | "table" | "club" | "tournament" | "choice"} Kind the last is the switch for a table */

/** Beside the button that opens one. It follows the signal by itself. @param {Kind} kind */
export const whereNew = (kind) => h(".app-where", { "data-kind": kind }, where(kind));

watchers.add(() => {
  for (const line of document.querySelectorAll(".app-where"))
    render(line, where(/** @type {Kind} */ (line.getAttribute("data-kind"))));
});

/** @param {Kind} kind */
function where(kind) {
  const prefer = (/** @type {boolean} */ prefersPhone) => update({ prefersPhone });
  const line = (/** @type {string} */ text) => h("p", { role: "status" }, icon("phone"), text);
  if (kind === "choice")
    return hasServer && state.signal !== false && toggle(say("app.where.only-here"), state.prefersPhone, prefer);
  if (kind === "club" && isInSafariTab && (!hasServer || state.signal === false))
    return h("button.button.app-hint", { onclick: explainHomeScreen }, say("app.home-screen.before-a-club"));
  if (state.signal === false) return line(say(`app.where.${kind}`));
  return kind === "table" && state.prefersPhone && line(say("app.where.chosen"));
}

/** In place of a server's table's code. @param {string} code */
export function phoneChip(code) {
  const explain = async () => {
    const club = recall(`feed.${code}`, /** @type {Partial<import("./feeds.js").Feed>} */ ({})).club;
    const { waiting } = await import("../link/queue.js");
    const isWaiting = waiting().some(({ replaces }) => replaces === code);
    openDialog(
      say("app.where.title"),
      h("p", {}, say("app.where.about")),
      club &&
        h(
          "p",
          {},
          say("app.where.for-club", { club: club.name }),
          " ",
          isWaiting && h("b", {}, say("app.where.waiting")),
        ),
    );
  };
  return h("button.code-chip.app-chip", { onclick: explain }, icon("phone"), say("app.phone.title"));
}
