// A table's screen: the bar on top, the seats, the tray, a caption, and the thumb bar at the foot.

import { hasApp, homeAddress, isBuilt, onPhone } from "../base/addresses.js";
import { every, h, listen, loadStyle, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { whenLoaded } from "../base/panels.js";
import { recall, remember } from "../base/storage.js";
import { explain, say } from "../base/words.js";
import { topBar } from "./bar.js";
import { Cues } from "./cues.js";
import { opens } from "./dialogs.js";
import { between, claiming, fetchAhead, partsOf } from "./filling.js";
import { loadGames } from "./games.js";
import { followNews } from "./news.js";
import { pace } from "./playback.js";
import { Scene } from "./scene.js";
import { seatCards } from "./seats.js";
import { Table } from "./table.js";
import { redeemTicket } from "./tickets.js";

const STYLES = ["table.css", "seats.css", "marks.css"];

/** @param {{ code: string, large: boolean }} address */
export async function open({ code, large }) {
  const styles = large ? [...STYLES, "large.css"] : STYLES;
  const games = loadGames();
  await Promise.all(styles.map((name) => loadStyle(new URL(name, import.meta.url))));
  document.documentElement.classList.toggle("large", large);
  const root = document.body.appendChild(h("main.table-screen"));
  render(root, absence({ code, gone: false }));
  await games;
  const table = new Table(code, { anonymous: large });
  const keepFocus = focusKeeper(root);
  const draw = () => {
    if (!root.isConnected) return;
    root.style.setProperty("--pace", String(pace() * (scene.moment?.tempo ?? 1)));
    const parts = scene.moment && !table.gone && (partsOf(scene) ?? (root.querySelector(".bar") && cupAlone()));
    const notice = table.view?.claim && claiming(scene)?.claimNotice(scene);
    render(root, parts ? screen(scene, parts) : absence(table), connectionNotice(table), notice);
    keepFocus();
  };
  const scene = new Scene(table, { large, draw, cue: () => root.isConnected && cues.follow() });
  const cues = new Cues(scene);
  table.watch(() => (table.gone ? depart(table) : table.view && arrive(scene)));
  fetchAhead(scene);
  followNews(table);
  if (recall("shake", false) && !large) whenLoaded(import("../play/shake.js"), (shake) => shake.listen(scene));
  // Release 1.1.0 kept the tab's unsent ticks here.
  const ticks = recall(`ticks.${code}`, /** @type {import("./table.js").Command[]} */ ([]));
  if (ticks.length && !large)
    Promise.all(ticks.map((tick) => scene.ask(tick))).then(() => remember(`ticks.${code}`, null));
  draw();
  // The timer and a claim count down, and a stand-in is offered, with no word from the server.
  every(1000, () => (table.running || table.view?.claim) && !document.hidden && draw());
  if (isBuilt && (hasApp || navigator.serviceWorker?.controller) && !onPhone() && !large)
    import("../app/server-table.js").then((app) => app.offerToCarryOn(table, root)).catch(console.warn);
  redeemTicket(table);
  listen("hashchange", () => redeemTicket(table));
}

/** In place of parts that are on their way. */
const cupAlone = () => ({ diceTray: h(".cup", { "data-state": "shaking" }), caption: undefined, thumbBar: undefined });

/**
 * @param {Scene} scene
 * @param {import("./filling.js").Parts} parts
 */
function screen(scene, { seats, diceTray, caption, thumbBar, heading }) {
  return [
    topBar(scene, heading),
    seats ?? seatCards(scene),
    h(
      ".dice-tray.felt",
      { class: scene.isMyTurn && "my-turn", style: { "--dice": scene.view.game?.dice_count ?? 3 } },
      diceTray,
    ),
    h(".caption", {}, caption),
    scene.large ? scene.view.game && between(scene)?.invitation(scene) : h(".thumb-bar", {}, thumbBar),
  ];
}

/**
 * Buttons come and go with the turn. Someone at a keyboard is put on the next move when theirs has gone.
 * @param {HTMLElement} root
 */
function focusKeeper(root) {
  let byKeyboard = false;
  listen("keydown", ({ key }) => {
    byKeyboard ||= key === "Tab";
  });
  listen("pointerdown", () => {
    byKeyboard = false;
  });
  return () => {
    if (!byKeyboard || document.activeElement !== document.body) return;
    /** @type {HTMLElement | null} */ (root.querySelector(".key, [data-key=main]"))?.focus();
  };
}

/** Before the first view, or when there is no such table. @param {Partial<Table>} table */
function absence({ gone, hasLostTouch, problem, code, view }) {
  const isDeleted = gone && view && (!problem || problem.code === "no-such-table");
  const why = isDeleted ? say("page.table.deleted") : gone && problem && explain(problem);
  return h(
    ".absence.stack",
    {},
    h(".dice-tray.felt", {}, h(".cup", { "data-state": gone ? "down" : "shaking" })),
    h("h1", {}, why || say("page.table.code", { code })),
    hasLostTouch && h("a.button.primary.big", { href: homeAddress }, icon("home"), say("page.menu.home")),
  );
}

/** @param {Table} table */
function connectionNotice({ online, hasLostTouch, problem, gone }) {
  const text = problem ? explain(problem) : hasLostTouch && !online && say("page.table.reconnecting");
  return h(".connection", { role: "status" }, text && !gone && h("p", {}, text));
}

/** What follows from being at a table: home offers the way back, and a game that was asked for starts. @param {Scene} scene */
function arrive(scene) {
  const { code, belongs, running, view } = scene.table;
  if (!belongs) return;
  remember("last-table", { code, at: Date.now() });
  if (recall("start-at", "") !== code) return;
  remember("start-at", null);
  if (running) return;
  if (view.settings.dice === "real") opens("opener", scene)();
  else scene.play("start");
}

/** Nothing leads to a table that is no more. @param {Table} table */
function depart({ code }) {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  if (recall("last-table", { code: "" }).code === code) remember("last-table", null);
}
