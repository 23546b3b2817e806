// Tonight's tab: who played, who lost, who still owes, and every game and extra round.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { whenLoaded } from "../base/panels.js";
import { say } from "../base/words.js";
import { enter, waitingEntries } from "../table/entries.js";
import { follow, staleLine } from "./shared/follow.js";
import { Fold, fetchTab, openPanel, ownNames, section } from "./shared/panel.js";
import { saveLink } from "./shared/record.js";
import { MOST_STROKES, strokes } from "./shared/strokes.js";
import { extraRow, gameRow } from "./tab/rows.js";

/**
 * @typedef {import("../table/table.js").Table} Table
 * @typedef {import("../api.js").Tab} Tab
 * @typedef {import("../api.js").TabGame | import("../api.js").TabExtra} Row
 */

const PAUSE_MS = 500;

/** @param {{ table: Table }} context */
export async function open({ table }) {
  const dialog = await openPanel(() => say("tab.title"), "tab.css");
  /** @type {import("./shared/follow.js").Followed<Tab>} */
  let latest;
  /** A tick that the server took shows until the tab has caught up. @type {Map<string, { bought: boolean, until: number }>} */
  const saved = new Map();

  /** @param {Row} fetched */
  const drawRow = (fetched) => {
    const { number } = fetched;
    const [ticks, unticks] = "reason" in fetched ? ["extra-bought", "extra-not-bought"] : ["bought", "not-bought"];
    const known = saved.get(ticks + number);
    const row = known && latest.version < known.until ? { ...fetched, bought: known.bought } : fetched;
    const unsaved = waitingEntries(table).filter(
      ({ body }) => body.number === number && [ticks, unticks].includes(body.move),
    );
    const toggle = async (/** @type {string} */ what) => {
      const bought = unsaved.length ? unsaved[unsaved.length - 1].body.move !== ticks : !row.bought;
      const label = bought ? what : say("page.tab.unticked", { what });
      const outcome = await enter(table, { move: bought ? ticks : unticks, number }, label);
      if (outcome === "stored") saved.set(ticks + number, { bought, until: table.view.version });
      draw();
    };
    const ticking = { isUnsaved: unsaved.length > 0, toggle };
    return "reason" in row ? extraRow(row, table, ticking) : gameRow(row, table, ticking);
  };

  const addExtra = () => whenLoaded(import("../dialogs/extra.js"), (extra) => extra.open({ table }));

  const draw = () => {
    const { games, extras = [] } = latest.fetched;
    const all = [...games, ...extras].sort((one, other) => one.at - other.at).reverse();
    const rows = recent.head(all).map(drawRow);
    dialog.show(
      latest.isStale && staleLine(),
      tallyMat(latest.fetched, ownNames(table), people),
      table.belongs && h("button.button", { onclick: addExtra }, icon("plus"), say("bar.extra")),
      rows.length > 0 && section(say("tab.games"), h("ol.tab-games", {}, rows), recent.button(all)),
      games.some(({ dice }) => dice !== "tally") && saveLink(table.code),
      h("p.muted", {}, say("tab.no-money")),
    );
  };
  const people = new Fold(5, Infinity, draw);
  const recent = new Fold(10, 20, draw);

  await follow(table, dialog, {
    fetch: () => fetchTab(table),
    draw: (followed) => {
      latest = followed;
      draw();
    },
    pause: PAUSE_MS,
    ignores: isOneThrow,
  });
  // Going offline, or becoming the host, changes the rows and not the tab.
  dialog.closed.then(table.watch(() => latest && draw()));
}

/**
 * @param {import("../api.js").View} before
 * @param {import("../api.js").View} after
 */
const isOneThrow = (before, after) =>
  !after.game?.tally &&
  after.version === before.version + 1 &&
  !before.over &&
  !after.over &&
  after.game?.moved_at !== before.game?.moved_at;

/**
 * @param {Tab} tab
 * @param {string[]} own
 * @param {Fold} fold
 */
function tallyMat(tab, own, fold) {
  /** @param {Tab["people"][number]} line */
  const isOwn = ({ name }) => own.length === 1 && own[0] === name;
  const lines = [...tab.people].sort((one, other) => other.losses - one.losses || +isOwn(other) - +isOwn(one));
  const headings = ["player", "played", "lost", "owes"].map((name) => h("th", { scope: "col" }, say(`tab.${name}`)));
  const rows = fold.head(lines).map((line) => tallyRow(line, isOwn(line)));
  return h(
    ".tab-mat.paper.panel-mat",
    {},
    h("p.tab-state", { role: "status" }, owed(tab)),
    rows.length > 0 && h("table.panel-table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows)),
    fold.button(lines),
  );
}

/** @param {Tab} tab */
function owed({ games, extras = [], house_owes }) {
  const charged = [...games.filter(({ loser }) => loser !== null), ...extras];
  const unpaid = charged.filter(({ bought, struck }) => !bought && !struck);
  if (!unpaid.length) return say(games.length + extras.length ? "tab.settled" : "tab.empty");
  const kind = unpaid.every(({ stake }) => !stake) ? "round" : unpaid.some((row) => "reason" in row) ? "debt" : "stake";
  const open = say(`tab.${kind}.open`, { count: unpaid.length });
  return house_owes ? `${open} ${say("tab.house-owes", { count: house_owes })}` : open;
}

/**
 * @param {Tab["people"][number]} line
 * @param {boolean} isOwn
 */
function tallyRow({ name, games, losses, owes }, isOwn) {
  return h(
    "tr",
    { key: name },
    h("th", { scope: "row" }, h("bdi", {}, name), isOwn && h("small", {}, ` (${say("panel.you")})`)),
    h("td", {}, games),
    h("td", {}, losses && losses <= MOST_STROKES ? [strokes(losses), h("span.unseen", {}, losses)] : losses),
    h("td", {}, owes ? h("span.tab-owes.display", {}, owes) : 0),
  );
}
