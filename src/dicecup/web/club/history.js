// Imports and merges: their dated traces, and undoing them.

import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { clockTime } from "./format.js";
import { count } from "./widgets.js";

/** @import { Undoable } from "../api.js" */
/** @import { Club } from "./club.js" */

/** @param {Club} club */
export function openHistory(club) {
  const dialog = openDialog(say("club.history.title"));
  club.follow("/history", dialog.closed, (/** @type {{ deeds: Undoable[] }} */ { deeds: all }) =>
    dialog.show(all.length ? undoableList(club, all) : h("p", {}, say("club.history.none"))),
  );
}

/**
 * @param {Club} club
 * @param {Undoable[]} undoables
 * @param {boolean} [mayUndo] not among a single game's changes, where it would seem to be about that game alone
 */
export function undoableList(club, undoables, mayUndo = club.keepsScore) {
  const when = (/** @type {number} */ at) => clockTime(at, club.overview.settings.zone, { dateStyle: "medium" });
  const entry = (/** @type {Undoable} */ undoable) => {
    const { id, at, games, bookings, undone, replaced_by } = undoable;
    const details = [at && when(at), count("games", games), bookings && count("bookings", bookings)];
    const label = `${say("club.history.undo")}: ${undoableName(undoable)}`;
    return h(
      "li.undoable",
      { key: id },
      h(
        ".grow",
        {},
        h("strong", {}, undoableName(undoable)),
        h(
          "p.muted",
          {},
          details.filter(Boolean).flatMap((text, nth) => [nth > 0 && " · ", h("span", {}, text)]),
        ),
        undone !== null &&
          h(
            "p",
            {},
            say(replaced_by === null ? "club.history.undone" : "club.history.replaced", { when: when(undone) }),
          ),
      ),
      mayUndo &&
        undone === null &&
        h(
          "button.button",
          { "aria-label": label, onclick: () => undo(club, undoable) },
          icon("undo"),
          say("club.history.undo"),
        ),
    );
  };
  return h("ol.trace", { key: "undoables" }, undoables.map(entry));
}

/** @param {Undoable} undoable */
const undoableName = (undoable) =>
  say(`club.history.${undoable.kind === "import" && undoable.file ? "import-of" : undoable.kind}`, undoable);

/**
 * @param {Club} club
 * @param {Undoable} undoable
 */
async function undo(club, undoable) {
  const means = say(`club.history.${undoable.kind}-means`, { ...undoable, games: count("games", undoable.games) });
  if (!(await confirmed(say(`club.history.${undoable.kind}-sure`), say("club.history.undo"), means))) return;
  await club.change(`/history/${undoable.id}/undo`, {});
  toast(say(`club.history.${undoable.kind}-undone`));
}
