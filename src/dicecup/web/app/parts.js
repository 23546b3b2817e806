// What the app adds to the screens that it shares with a server's page.

import { menuRow } from "../base/controls.js";
import { h, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { whenLoaded } from "../base/panels.js";
import { recall, remember } from "../base/storage.js";
import { toast } from "../base/toast.js";
import { language, percent, say } from "../base/words.js";
import { explainHomeScreen, isInSafariTab } from "./home-screen.js";
import { state, watchers } from "./state.js";

/** @import { Club } from "../club/club.js" */

const DAY_MS = 24 * 60 * 60 * 1000;
/** A quick start needs no word. */
const PATIENT_FOR_MS = 400;

const openPhone = () => whenLoaded(import("./phone.js"), (phone) => phone.open());

/** @type {typeof import("../base/addresses.js").appParts} */
export const parts = {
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
    h("button.button.hint", { onclick: () => openPhone().then(() => club.tell()) }, say("app.backup.remind")),
};

/** Once the screen is there. */
export function greet() {
  if (recall("restored", false)) {
    remember("restored", null);
    toast(say("app.backup.restored"));
  }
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
    isInSafariTab && h("button.button", { onclick: explainHomeScreen }, say("app.home-screen.remind")),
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

/** Why no game can be played at all. */
const trouble = () =>
  state.storage ? say(`app.storage.${state.storage}`) : state.python === "cannot-run" && say("app.status.cannot-run");

/** The one thing most worth knowing about the app. */
export function status() {
  const { python, progress, unkept, missing, hasUpdate } = state;
  if (trouble()) return { text: trouble() };
  if (python === "loading" || python === "no-signal") {
    const text = say(`app.status.${python}`, { percent: percent(progress) });
    return { text, progress: h("progress", { value: progress, "aria-hidden": true }) };
  }
  if (unkept) return { text: say(`app.status.${unkept}`) };
  if (!missing || (missing.length && python === "starting")) return { text: say("app.status.starting") };
  if (!missing.length) return { text: say(hasUpdate ? "app.status.update" : "app.status.ready") };
  const names = new Set(missing.map(({ purpose }) => (["solver", "sheets"].includes(purpose) ? purpose : "game")));
  const megabytes = Math.max(0.1, missing.reduce((sum, { size }) => sum + size, 0) / 1e6);
  return {
    text: say(names.has("game") ? "app.status.missing" : "app.status.playable", {
      parts: [...names].map((name) => say(`app.part.${name}`)),
      megabytes: megabytes.toLocaleString(language, { maximumFractionDigits: 1 }),
    }),
  };
}

/** Whoever has asked for something before Python runs is shown how far it is, on any screen. */
const waiting = h("p.toast.app-waiting", { role: "status" });

function showWaiting() {
  if (!state.awaited || (state.python === "running" && !trouble())) return waiting.remove();
  const { text, progress } = state.python === "starting" && !trouble() ? {} : status();
  // A table says this much by itself.
  if (!text && document.querySelector(".table-screen")) return waiting.remove();
  render(waiting, text || say("app.status.starting"), progress);
  const front = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  if (waiting.parentNode !== front) front.append(waiting);
}

watchers.add(() => (waiting.isConnected ? showWaiting() : state.awaited && setTimeout(showWaiting, PATIENT_FOR_MS)));
