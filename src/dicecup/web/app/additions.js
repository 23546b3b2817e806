// What the app adds to the screens that it shares with a server's page.

import { menuRow } from "../base/controls.js";
import { h, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { whenLoaded } from "../base/panels.js";
import { recall } from "../base/storage.js";
import { say } from "../base/words.js";
import { explainHomeScreen, isInSafariTab } from "./home-screen.js";
import { state, watchers } from "./state.js";
import { showWaiting, status, trouble } from "./status.js";

/** @import { Club } from "../club/club.js" */

const DAY_MS = 24 * 60 * 60 * 1000;

const openPhone = () => whenLoaded(import("./phone.js"), (phone) => phone.open());

/** @type {typeof import("../base/addresses.js").appAdditions} */
export const additions = {
  home() {
    const corner = h(".app-corner");
    const draw = () => render(corner, homeCorner());
    watchers.add(draw);
    draw();
    return corner;
  },
  tableMenu: (/** @type {import("../table/table.js").Table} */ table) =>
    table.view.game && table.you.host && nightRow((night) => night.ofTable(table)),
  clubMenu: (/** @type {Club} */ club) => [
    club.overview.nights.length > 0 && nightRow((night) => night.ofClub(club)),
    menuRow("phone", say("app.backup.title"), openPhone),
  ],
  clubReminder: (/** @type {Club} */ club) =>
    needsBackup(club) &&
    h("button.button.app-hint", { onclick: () => openPhone().then(() => club.tell()) }, say("app.backup.remind")),
  coachNote: () => state.missing?.some(({ purpose }) => purpose === "solver") && say("app.status.no-odds"),
};

/** What is said whichever screen opens. */
export function greet() {
  watchers.add(showWaiting);
  showWaiting();
  if (isInSafariTab && !recall("home-screen-explained", false)) explainHomeScreen();
}

/** @param {(night: typeof import("./night.js")) => unknown} open */
const nightRow = (open) => menuRow("next", say("app.night.title"), () => whenLoaded(import("./night.js"), open));

/** It has games that no backup holds, and the last backup is not of today. @param {Club} club */
function needsBackup({ id, overview }) {
  const { at, clubs } = recall("backup", { at: 0, clubs: /** @type {Record<string, number>} */ ({}) });
  return overview.nights.length > 0 && (!clubs[id] || (overview.version > clubs[id] && Date.now() - at > DAY_MS));
}

function homeCorner() {
  const { text, progress } = status();
  return [
    isInSafariTab && h("button.button.app-hint", { onclick: explainHomeScreen }, say("app.home-screen.remind")),
    h(
      "button.button.quiet.app-status",
      { onclick: openPhone, "data-python": state.python, class: trouble() && "trouble" },
      icon("phone"),
      h("span", {}, h("b", {}, say("app.phone.title")), " ", h("small", { role: "status" }, text), progress),
      icon("next"),
    ),
    h("p.muted", {}, say("app.phone.several")),
  ];
}
