// "This phone": whether the app is all here, the backup, and the way back to earlier tables.

import { tableAddress } from "../base/addresses.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall } from "../base/storage.js";
import { toast } from "../base/toast.js";
import { hasText, isolate, language, say } from "../base/words.js";
import { request } from "../link/link.js";
import { backupPart } from "./backup.js";
import { ownRelease } from "./downloads.js";
import { open as openLicences } from "./licences.js";
import { state, watchers } from "./state.js";
import { reloadButton, status } from "./status.js";
import { takeOver } from "./updates.js";

/** @typedef {{ code: string, game: string, names: string[], played: number }} EarlierTable */

const TABLES_SHOWN = 5;

/** Settles when it is closed. */
export async function open() {
  const [{ version }, isPersistent] = await Promise.all([
    ownRelease(),
    navigator.storage?.persisted?.().catch(() => {}),
  ]);
  const dialog = openDialog(say("app.phone.title"));
  /** @type {EarlierTable[]} */
  let tables = [];
  let shown = TABLES_SHOWN;
  const showAll = () => {
    shown = tables.length;
    draw();
  };
  const draw = () =>
    dialog.show(
      h("p", {}, h("b", {}, status().text), h("br"), say(`app.storage.${isPersistent ? "persistent" : "best-effort"}`)),
      reloadButton(),
      state.hasUpdate && h("button.button.primary", { onclick: updateNow }, say("app.phone.update")),
      backupPart(draw),
      tables.length > 0 &&
        h(
          "section",
          {},
          h("h3", {}, say("app.phone.tables")),
          tables.slice(0, shown).map(tableRow),
          tables.length > shown && h("button.button.quiet", { onclick: showAll }, say("app.phone.more")),
        ),
      h(
        "button.row",
        { onclick: openLicences },
        h("span.grow", {}, say("app.phone.licences"), h("small", {}, say("app.phone.version", { version }))),
        icon("next"),
      ),
    );
  watchers.add(draw);
  draw();
  request("/app/tables").then((/** @type {EarlierTable[]} */ stored) => {
    // Without its key it is a tournament's, and was never opened.
    tables = stored.filter(({ code }) => recall(`key.${code}`, ""));
    draw();
  }, console.warn);
  await dialog.closed;
  watchers.delete(draw);
}

async function updateNow() {
  if (!(await takeOver(() => true, true))) toast(say("app.phone.other-tabs"));
}

/** @param {EarlierTable} table */
function tableRow({ code, game, names, played }) {
  const day = new Date(played * 1000).toLocaleDateString(language, { dateStyle: "medium" });
  return h(
    "a.row",
    { href: tableAddress(code) },
    h(
      "span.grow",
      {},
      hasText(`game.${game}.name`) ? `${say(`game.${game}.name`)} · ${day}` : day,
      h("small", {}, names.map(isolate).join(", ") || say("app.phone.empty-table")),
    ),
    icon("next"),
  );
}
