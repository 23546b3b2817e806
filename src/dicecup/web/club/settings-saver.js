// Saving a club's settings from a form, without writing unseen over what another phone has saved since it opened.

import { asked } from "../base/dialog.js";
import { explain, say } from "../base/words.js";

/**
 * @param {import("./club.js").Club} club
 * @param {import("../base/dialog.js").Dialog} dialog
 * @param {() => unknown} reopen opens the form afresh
 * @returns {(change: object) => Promise<import("../api.js").ClubView | undefined>} gives nothing unless it has saved
 */
export function settingsSaver(club, dialog, reopen) {
  let seen = club.overview.settings;
  return async function save(change) {
    const was = Object.fromEntries(Object.entries(seen).filter(([name]) => name in change));
    try {
      const saved = await club.change("", { ...change, was }, { method: "PATCH" });
      seen = saved.settings;
      return saved;
    } catch (error) {
      if (/** @type {{ code?: string }} */ (error).code !== "club-settings-changed") throw error;
      await club.load();
      const replaces = await asked(say("club.changed.title"), explain(error), [
        { label: say("club.changed.replace"), answer: true },
        { label: say("club.changed.look"), answer: false, kind: "primary" },
      ]);
      if (replaces) {
        seen = club.overview.settings;
        return save(change);
      }
      if (replaces === false) {
        dialog.close();
        reopen();
      }
    }
  };
}
