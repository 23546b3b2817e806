// A table's screen: the bar on top, the seats, the tray, a caption, and the dock under the thumb.

import { h, loadStyle, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { explain, say } from "../base/words.js";
import { playParts } from "../play/play.js";
import { topBar } from "./bar.js";
import { Cues } from "./cues.js";
import { pace } from "./director.js";
import { finaleParts } from "./finale.js";
import { invitation, lobbyParts } from "./lobby.js";
import { Scene } from "./scene.js";
import { seatCards } from "./seats.js";
import { Table } from "./table.js";

/** @typedef {Record<"tray" | "caption" | "dock", import("../base/dom.js").Child>} Parts */

const STYLES = ["table.css", "seats.css", "marks.css", "lobby.css", "../play/play.css"];

/** @param {{ code: string, large: boolean }} address */
export async function open({ code, large }) {
  const styles = large ? [...STYLES, "large.css"] : STYLES;
  await Promise.all(styles.map((name) => loadStyle(new URL(name, import.meta.url))));
  document.documentElement.classList.toggle("large", large);
  const root = document.body.appendChild(h("main.table-screen"));
  const table = new Table(code, { anonymous: large });
  const keepFocus = focusKeeper(root);
  const draw = () => {
    root.style.setProperty("--pace", String(pace()));
    render(root, scene.moment && !table.gone ? screen(scene) : absence(table), connectionNotice(table));
    keepFocus();
  };
  const scene = new Scene(table, { large, draw, cue: () => cues.follow() });
  const cues = new Cues(scene);
  table.watch(() => table.view && arrive(scene));
  draw();
  // The timer counts down, and a stand-in is offered, with no word from the server.
  setInterval(() => table.running && !document.hidden && draw(), 1000);
  redeemTicket(table);
  addEventListener("hashchange", () => redeemTicket(table));
}

/** @param {Scene} scene */
function screen(scene) {
  const inPlay = scene.running || scene.beat === "result";
  const { tray, caption, dock } = (inPlay ? playParts : scene.view.game ? finaleParts : lobbyParts)(scene);
  return [
    topBar(scene),
    seatCards(scene),
    h(
      ".tray.felt",
      { class: scene.isMyTurn && "my-turn", style: { "--dice": scene.view.game?.dice_count ?? 3 } },
      tray,
    ),
    h(".caption", {}, caption),
    scene.large ? scene.view.game && invitation(scene) : h(".dock", {}, dock),
  ];
}

/**
 * Buttons come and go with the turn. Someone at a keyboard is put on the next move when theirs has gone.
 * @param {HTMLElement} root
 */
function focusKeeper(root) {
  let byKeyboard = false;
  addEventListener("keydown", ({ key }) => {
    byKeyboard ||= key === "Tab";
  });
  addEventListener("pointerdown", () => {
    byKeyboard = false;
  });
  return () => {
    if (!byKeyboard || document.activeElement !== document.body) return;
    /** @type {HTMLElement | null} */ (root.querySelector(".key, [data-key=main]"))?.focus();
  };
}

/** Before the first view, or when there is no such table. @param {Table} table */
function absence({ gone, problem, code }) {
  return h(
    ".absence.stack",
    {},
    h(".tray.felt", {}, h(".cup", { "data-state": gone ? "down" : "shaking" })),
    h("h1", {}, gone && problem ? explain(problem) : say("page.table.code", { code })),
    gone && h("a.button.primary.big", { href: "/" }, icon("home"), say("page.menu.home")),
  );
}

/** @param {Table} table */
function connectionNotice({ online, view, problem, gone }) {
  const text = problem ? explain(problem) : view && !online && say("page.table.reconnecting");
  return h(".connection", { role: "status" }, text && !gone && h("p", {}, text));
}

/** What follows from being at a table: home offers the way back, and a game against bots starts. @param {Scene} scene */
function arrive(scene) {
  const { code, belongs, running } = scene.table;
  if (!belongs) return;
  if (!running) remember("last-table", { code, at: Date.now() });
  if (recall("start-at", "") !== code) return;
  remember("start-at", null);
  if (!running) scene.play("start");
}

/** A seat that comes from another phone. Its secret is in the fragment, which no log sees. @param {Table} table */
function redeemTicket(table) {
  const ticket = new URLSearchParams(location.hash.slice(1)).get("ticket");
  if (!ticket || !table.key) return;
  const forget = () => history.replaceState(null, "", location.pathname);
  table.request("seats", { ticket }).then(forget, (error) => {
    if (error.status) forget();
    complain(error);
  });
}
