// Taking the club's data away: spreadsheets of a chosen period, or everything.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { save } from "../base/files.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { queryOf } from "./club.js";
import { periodBar, periodName } from "./period.js";
import { PATIENCE_MS } from "./transfer.js";
import { part } from "./widgets.js";

/** @import { Club } from "./club.js" */
/** @import { Period } from "./period.js" */

/** @param {Club} club */
export function openExport(club) {
  const dialog = openDialog(say("club.export.title"));
  const { overview } = club;
  const choose = async (/** @type {Period} */ period) =>
    dialog.show(part(say("club.export.period"), periodBar({ overview, period, choose })), downloads(club, period));
  choose(club.period);
}

/**
 * @param {Club} club
 * @param {Period} period
 */
function downloads(club, period) {
  const { overview } = club;
  const titles = {
    standings: say("club.standings"),
    results: say("club.results"),
    ...(overview.kitty && { kitty: say("treasurer.title") }),
  };
  const sheets = Object.entries(titles).map(([contents, title]) => {
    const button = (/** @type {string} */ format, /** @type {string} */ label) => {
      const onclick = async () => {
        const file = await club.ask(`/export/${contents}.${format}?${queryOf(period)}`, { patience: PATIENCE_MS });
        const name = [overview.settings.name, title, periodName(period, overview, true)].join(" - ");
        save(file, `${name}.${format}`.replaceAll("/", "-"));
      };
      return h("button.button", { onclick, "aria-label": `${title}: ${label}` }, label);
    };
    return h(".labelled", { key: contents }, h("span.grow", {}, title), button("xlsx", "Excel"), button("csv", "CSV"));
  });
  return [
    sheets,
    club.keepsScore &&
      part(
        say("club.export.all"),
        h("p.muted", {}, say("club.export.all-about")),
        h("button.button", { onclick: () => saveEverything(club) }, icon("download"), say("club.export.everything")),
      ),
  ];
}

/** @param {Club} club */
export async function saveEverything(club) {
  const everything = await club.ask("/export/club.json", { patience: PATIENCE_MS });
  save(new Blob([JSON.stringify(everything)], { type: "application/json" }), `${club.overview.settings.name}.json`);
}
