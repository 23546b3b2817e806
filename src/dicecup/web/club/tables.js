// The ways to the tables that were opened tonight.

import { hasServer, livesOnPhone, tableAddress } from "../base/addresses.js";
import { menuRow } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { clockTime } from "./format.js";
import { openTonight } from "./tonight.js";
import { nameList } from "./widgets.js";

/** @import { Club } from "./club.js" */

const isOnPhone = (/** @type {string} */ code) => livesOnPhone(`/api/tables/${code}`);

/** Starts the first table, leads to the only one, or lists them. @param {Club} club */
export function tablesButton(club) {
  const { tables } = club;
  if (tables.length === 1) {
    const [{ code }] = tables;
    return h(
      "a.button.primary.big",
      linkTo(club, code),
      say(isOnPhone(code) ? "club.tonight.back-here" : "club.tonight.back", { code }),
    );
  }
  const [open, words] = tables.length ? [openTables, "tables"] : [openTonight, "start"];
  return h("button.button.primary.big", { onclick: () => open(club) }, say(`club.tonight.${words}`));
}

/**
 * @param {Club} club
 * @param {string} code
 */
const linkTo = (club, code) => ({
  href: tableAddress(code),
  onclick: () => remember(`club-of.${code}`, club.link(club.key)),
});

/** @param {Club} club */
function openTables(club) {
  const dialog = openDialog(say("club.tonight.tables"));
  const another = () => {
    dialog.close();
    openTonight(club);
  };
  club.watch(() => {
    const [{ tables }, { settings }] = [club, club.overview];
    dialog.show(
      tables.map(({ code, at, players, old_rules }) =>
        h(
          "a.row.paper.table-mat",
          { key: code, ...linkTo(club, code) },
          h(
            "span.grow",
            {},
            h(
              "span.display",
              {},
              say(isOnPhone(code) && hasServer ? "app.phone.title" : "club.tonight.table", { code }),
            ),
            old_rules && [" ", h("span.tag", {}, say("club.tonight.old-rules"))],
            h("small", {}, clockTime(at, settings.zone), players.length > 0 && " · ", nameList(players)),
          ),
          icon("next"),
        ),
      ),
      menuRow("plus", say("club.tonight.another"), another),
    );
  }, dialog.closed);
}
