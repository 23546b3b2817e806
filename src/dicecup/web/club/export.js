// Taking the club's data away: spreadsheets of the period, or everything.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { save } from "../base/files.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { queryOf } from "./club.js";
import { once, part } from "./parts.js";
import { periodName } from "./period.js";

/** @import { Club } from "./club.js" */

export const PATIENCE_MS = 180_000;

/** @param {Club} club */
export function openExport(club) {
  const period = periodName(club.period, club.overview);
  const button = (/** @type {string} */ contents, /** @type {string} */ format, /** @type {string} */ label) => {
    const what = say(`club.${contents}`);
    const onclick = once(async () => {
      const file = await club.ask(`/export/${contents}.${format}?${queryOf(club.period)}`, { patience: PATIENCE_MS });
      save(file, `${club.overview.settings.name} - ${what} - ${period}.${format}`.replaceAll("/", "-"));
    });
    return h("button.button", { onclick, "aria-label": `${what}: ${label}` }, icon("download"), label);
  };
  openDialog(
    say("club.export.title"),
    ["standings", "results"].map((contents) =>
      part(
        `${say(`club.${contents}`)} · ${period}`,
        h(".button-row", {}, button(contents, "xlsx", "Excel"), button(contents, "csv", "CSV")),
      ),
    ),
    club.keepsScore &&
      part(
        say("club.export.all"),
        h("p.muted", {}, say("club.export.all-about")),
        h(
          "button.button",
          { onclick: once(() => saveEverything(club)) },
          icon("download"),
          say("club.export.everything"),
        ),
      ),
  );
}

/** @param {Club} club */
export async function saveEverything(club) {
  const everything = await club.ask("/export/club.json", { patience: PATIENCE_MS });
  save(new Blob([JSON.stringify(everything)], { type: "application/json" }), `${club.overview.settings.name}.json`);
}
