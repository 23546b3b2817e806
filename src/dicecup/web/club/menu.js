// All that is not wanted every night.

import { appAdditions, go, onPhone, pageAddress } from "../base/addresses.js";
import { languageChoices, lineForm, menuRow } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { legalLink } from "../base/legal.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { openExport, saveEverything } from "./export.js";
import { openHistory } from "./history.js";
import { openImport } from "./import/import.js";
import { forgetClub } from "./keyring.js";
import { openPrices } from "./kitty/prices.js";
import { openLinks } from "./links.js";
import { openRules, openSettings, rulesName } from "./settings.js";
import { openRanking } from "./standings/ranking.js";
import { openTonight } from "./tonight.js";

/** @import { Club } from "./club.js" */

/**
 * @param {Club} club
 * @param {() => void} showKitty
 */
export function openMenu(club, showKitty) {
  const [{ settings }, { tables }] = [club.overview, club];
  const instead = (/** @type {(club: Club) => unknown} */ open) => async () => {
    dialog.close();
    await open(club);
  };
  const prices = instead(() => openPrices(club, showKitty));
  const dialog = openDialog(
    say("club.menu.title"),
    h(
      "div",
      {},
      !onPhone() && menuRow("qr", say("club.links.title"), instead(openLinks)),
      appAdditions.clubMenu?.(club),
      menuRow("download", say("club.export.title"), instead(openExport)),
      club.keepsScore && [
        menuRow("list", say("club.import.title"), instead(openImport)),
        menuRow("undo", say("club.history.title"), instead(openHistory)),
        tables.length > 0 && menuRow("die", say("club.tonight.another"), instead(openTonight)),
        menuRow("rules", say("club.settings.rules"), instead(openRules), rulesName(settings)),
        menuRow("chart", say("club.ranking.title"), instead(openRanking), say(`club.ranking.${settings.ranking}.name`)),
        club.kitty
          ? menuRow("coin", say("treasurer.prices.title"), prices)
          : menuRow("coin", say("treasurer.prices.start"), prices, say("treasurer.prices.start-hint")),
        menuRow("edit", say("club.settings.title"), instead(openSettings)),
        menuRow("close", say("club.delete.title"), instead(openDeletion)),
      ],
      h("a.row", { href: pageAddress("club") }, icon("tab"), say("club.menu.clubs")),
    ),
    languageChoices(),
    legalLink(),
  );
}

/** Years of results go for good, so it takes more than a slip of the thumb. @param {Club} club */
function openDeletion(club) {
  const word = say("club.delete.word");
  const submit = async (/** @type {string} */ text) => {
    if (text.trim().toLowerCase() !== word) return toast(say("club.delete.type", { word }));
    await club.ask("", { method: "DELETE" });
    forgetClub(club);
    go(pageAddress("club"), { replace: true });
  };
  openDialog(
    say("club.delete.title"),
    h("p", {}, say("club.delete.means", { name: club.overview.settings.name })),
    h("button.button", { onclick: () => saveEverything(club) }, icon("download"), say("club.export.everything")),
    lineForm({ label: say("club.delete.type", { word }), action: say("club.delete.action"), submit }),
  );
}
