// Imports and merges: their dated traces, and undoing them.

import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { clockTime } from "./format.js";
import { count, once } from "./widgets.js";

/** @import { Deed } from "../api.js" */
/** @import { Club } from "./club.js" */

/** @param {Club} club */
export function openHistory(club) {
  const dialog = openDialog(say("club.history.title"));
  club.follow("/history", dialog.closed, (/** @type {{ deeds: Deed[] }} */ { deeds }) =>
    dialog.show(deeds.length ? deedList(club, deeds) : h("p", {}, say("club.history.none"))),
  );
}

/**
 * @param {Club} club
 * @param {Deed[]} deeds
 * @param {boolean} [mayUndo] not among a single game's changes, where it would seem to be about that game alone
 */
export function deedList(club, deeds, mayUndo = club.keepsScore) {
  const when = (/** @type {number} */ at) => clockTime(at, club.overview.settings.zone, { dateStyle: "medium" });
  const entry = (/** @type {Deed} */ deed) => {
    const { id, at, games, bookings, undone } = deed;
    const details = [at && when(at), count("games", games), bookings && count("bookings", bookings)];
    const label = `${say("club.history.undo")}: ${deedName(deed)}`;
    return h(
      "li.deed",
      { key: id },
      h(
        ".grow",
        {},
        h("strong", {}, deedName(deed)),
        h(
          "p.muted",
          {},
          details.filter(Boolean).flatMap((text, nth) => [nth > 0 && " · ", h("span", {}, text)]),
        ),
        undone !== null && h("p", {}, say("club.history.undone", { when: when(undone) })),
      ),
      mayUndo &&
        undone === null &&
        h(
          "button.button",
          { "aria-label": label, onclick: once(() => undo(club, deed)) },
          icon("undo"),
          say("club.history.undo"),
        ),
    );
  };
  return h("ol.trace", { key: "deeds" }, deeds.map(entry));
}

/** @param {Deed} deed */
const deedName = (deed) => say(`club.history.${deed.kind === "import" && deed.file ? "import-of" : deed.kind}`, deed);

/**
 * @param {Club} club
 * @param {Deed} deed
 */
async function undo(club, deed) {
  const means = say(`club.history.${deed.kind}-means`, { ...deed, games: count("games", deed.games) });
  if (!(await confirmed(say(`club.history.${deed.kind}-sure`), say("club.history.undo"), means))) return;
  await club.change(`/history/${deed.id}/undo`, {});
  toast(say(`club.history.${deed.kind}-undone`));
}
