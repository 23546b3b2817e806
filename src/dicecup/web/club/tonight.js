// Starting tonight's table: who is here, and with which dice.

import { appAdditions, go, onPhone, tableAddress } from "../base/addresses.js";
import { choices, menuRow } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { keepTableKey, randomText, remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { addTypedName, playerPicker } from "./picker.js";
import { openRules, rulesName } from "./settings.js";
import { part } from "./widgets.js";

/** @import { Club } from "./club.js" */

/** @param {Club} club */
export function openTonight(club) {
  const dialog = openDialog(say("club.tonight.title"));
  const table = { players: club.overview.here, dice: club.overview.settings.dice, key: randomText() };
  const start = async () => {
    addTypedName(dialog.body);
    const onThisPhone = await appAdditions.clubTable?.(club, table);
    if (onThisPhone) return go(tableAddress(onThisPhone));
    // A club that has a cup of its own should not have to say so every week.
    if (table.dice !== club.overview.settings.dice) await club.ask("", { method: "PATCH", body: { dice: table.dice } });
    const { code, key } = await club.ask("/tables", { body: { ...table, together: true } });
    keepTableKey(code, key);
    remember(`club-of.${code}`, club.link(club.key));
    go(tableAddress(code));
  };
  const set = (/** @type {Partial<typeof table>} */ change) => {
    const { players, dice } = Object.assign(table, change);
    const kinds = /** @type {const} */ (["virtual", "real", "tally"]);
    dialog.show(
      part(
        say("club.tonight.who"),
        playerPicker(club.overview.people, players, (chosen) => set({ players: chosen })),
        h("p.muted", {}, say("club.tonight.order")),
      ),
      menuRow("rules", say("club.settings.rules"), () => openRules(club), rulesName(club.overview.settings)),
      !onPhone() && appAdditions.whereNew?.("choice"),
      h(
        ".dialog-foot",
        {},
        !onPhone() && appAdditions.whereNew?.("table"),
        choices(
          say("club.tonight.dice"),
          kinds.map((kind) => [kind, say(`club.tonight.${kind}`)]),
          dice,
          (chosen) => set({ dice: chosen }),
        ),
        h("button.button.primary.big", { onclick: start }, say("club.tonight.open")),
      ),
    );
  };
  club.watch(() => set({}), dialog.closed);
}
