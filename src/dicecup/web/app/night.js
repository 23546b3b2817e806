// A night's games as a file, for a club on a server to import.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { language, say } from "../base/words.js";
import { sendButtons } from "./sending.js";

/** @param {import("../table/table.js").Table} table */
export function ofTable(table) {
  const name = `dicecup-${new Date().toLocaleDateString("sv")}-${table.code}`;
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  open().show(
    about(),
    sendButtons("app.night", name, () => table.request(`night.json?${new URLSearchParams({ zone: timeZone })}`)),
  );
}

/** @param {import("../club/club.js").Club} club */
export function ofClub(club) {
  const dialog = open();
  const { nights } = club.overview;
  /** @param {string} night */
  const option = (night) =>
    h("option", { value: night }, new Date(`${night}T12:00`).toLocaleDateString(language, { dateStyle: "full" }));
  /** @param {{ currentTarget: HTMLSelectElement }} event */
  const onchange = ({ currentTarget }) => show(currentTarget.value);
  /** @param {string} night */
  const show = (night) =>
    dialog.show(
      about(),
      h("select.field", { "aria-label": say("app.night.night"), onchange }, nights.map(option)),
      sendButtons("app.night", `${club.overview.settings.name.replaceAll("/", "-")} ${night}`, () =>
        club.ask(`/export/night.json?night=${night}`),
      ),
    );
  show(nights[0]);
}

const open = () => openDialog(say("app.night.title"));
const about = () => h("p", {}, say("app.night.about"));
