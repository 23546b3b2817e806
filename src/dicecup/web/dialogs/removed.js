// Telling a phone that the host has taken its players off the table.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { loadWords, say } from "../base/words.js";

/** The words for what becomes of a game that someone leaves. @param {import("../api.js").View} view */
export const howItEnds = ({ game }) => `leaves-game.${game?.tally ? "tally" : game?.real_dice ? "real" : "virtual"}`;

/**
 * @param {import("../table/table.js").Table} table
 * @param {{ seat: number, name: string }[]} removed
 */
export async function open({ running, view }, removed) {
  await loadWords("dialogs");
  const isPlayedOut = running && removed.some(({ seat }) => view.game?.seats.includes(seat));
  const name = removed.map((each) => each.name);
  const dialog = openDialog(
    say("page.people.removed-title"),
    h("p", { role: "alert" }, say("page.people.removed", { name })),
    isPlayedOut && h("p", {}, say(`page.people.${howItEnds(view)}`, { name })),
    h("button.button.primary", { onclick: () => dialog.close() }, say("page.ok")),
  );
}
