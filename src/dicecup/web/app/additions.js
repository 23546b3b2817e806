// What the app adds to the screens that it shares with a plain server's page.

import { hasServer, livesOnPhone, onPhone } from "../base/addresses.js";
import { menuRow } from "../base/controls.js";
import { h, render, whenLeft } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { whenLoaded } from "../base/panels.js";
import { recall, recallAll } from "../base/storage.js";
import { say } from "../base/words.js";
import { explainHomeScreen, isInSafariTab } from "./home-screen.js";
import { tableOpensOnPhone } from "./routing.js";
import { state, watchers } from "./state.js";
import { showWaiting, status, trouble } from "./status.js";
import { phoneChip, whereNew } from "./whereabouts.js";

/** @import { Club } from "../club/club.js" */
/** @typedef {typeof additions} Additions */

const DAY_MS = 24 * 60 * 60 * 1000;
/** As long as a table stays awake. */
const NIGHT_SECONDS = 12 * 60 * 60;

const openPhone = () => whenLoaded(import("./phone.js"), (phone) => phone.open());
const openMove = (/** @type {Club} */ club) => whenLoaded(import("./moving.js"), (moving) => moving.openMove(club));

export const additions = {
  whereNew,
  phoneChip,
  home() {
    const corner = h(".app-corner");
    const draw = () => render(corner, homeCorner());
    watchers.add(draw);
    whenLeft(() => watchers.delete(draw));
    draw();
    return corner;
  },
  tableMenu: (/** @type {import("../table/table.js").Table} */ table) =>
    onPhone() && table.view.game && table.you.host && nightRow((night) => night.ofTable(table)),
  clubMenu: (/** @type {Club} */ club) =>
    onPhone() && [
      hasServer && menuRow("share", say("app.move.title"), () => openMove(club)),
      club.overview.nights.length > 0 && nightRow((night) => night.ofClub(club)),
      menuRow("phone", say("app.backup.title"), openPhone),
    ],
  clubReminder,
  /** Opens a server's club's table on this phone, if that is where it belongs, and gives its code. */
  clubTable: async (/** @type {Club} */ club, /** @type {{ players: string[], dice: string }} */ table) =>
    !onPhone() && (await tableOpensOnPhone()) && (await import("./own-table.js")).openForClub(club, table),
  /** Those of tonight, newest first. @returns {import("../api.js").OpenTable[]} */
  clubTables: (/** @type {Club} */ { id }) =>
    recallAll("feed.")
      .filter(({ club, at }) => club.id === id && Date.now() / 1000 - at < NIGHT_SECONDS)
      .sort((one, other) => other.at - one.at),
  coachNote: () => onPhone() && state.missing?.some(({ purpose }) => purpose === "solver") && say("app.status.no-odds"),
};

/** What is said whichever screen opens. */
export function greet() {
  watchers.add(showWaiting);
  showWaiting();
  if (isInSafariTab && !hasServer && !recall("home-screen-explained", false)) explainHomeScreen();
}

/** @param {(night: typeof import("./night.js")) => unknown} open */
const nightRow = (open) => menuRow("next", say("app.night.title"), () => whenLoaded(import("./night.js"), open));

/** @param {Club} club */
function clubReminder(club) {
  /** @type {(text: string, onclick: () => unknown) => HTMLElement} */
  const hint = (text, onclick) => h("button.button.app-hint", { class: isInSafariTab && "danger", onclick }, text);
  if (!onPhone())
    return (
      isInSafariTab &&
      club.isStale &&
      club.waiting.length > 0 &&
      hint(say("app.home-screen.send-soon"), explainHomeScreen)
    );
  if (hasServer) return hint(say(isInSafariTab ? "app.move.out-of-safari" : "app.move.remind"), () => openMove(club));
  if (isInSafariTab) return hint(say("app.home-screen.get-it-out"), explainHomeScreen);
  return needsBackup(club) && hint(say("app.backup.remind"), () => openPhone().then(() => club.tell()));
}

/** It has games that no backup holds, and the last backup is not of today. @param {Club} club */
function needsBackup({ id, overview }) {
  const { at, clubs } = recall("backup", { at: 0, clubs: /** @type {Record<string, number>} */ ({}) });
  return overview.nights.length > 0 && (!clubs[id] || (overview.version > clubs[id] && Date.now() - at > DAY_MS));
}

function homeCorner() {
  const { text, progress } = status();
  const clubs = recall("clubs", /** @type {{ id: string }[]} */ ([]));
  const hasMuchToLose = !hasServer || clubs.some(({ id }) => livesOnPhone(`/api/clubs/${id}`));
  return [
    isInSafariTab &&
      hasMuchToLose &&
      h("button.button.app-hint", { onclick: explainHomeScreen }, say("app.home-screen.remind")),
    h(
      "button.button.quiet.app-status",
      { onclick: openPhone, "data-python": state.python, class: trouble() && "trouble" },
      icon("phone"),
      h("span", {}, h("b", {}, say("app.phone.title")), " ", h("small", { role: "status" }, text), progress),
      icon("next"),
    ),
    !hasServer && h("p.muted", {}, say("app.phone.several")),
  ];
}
