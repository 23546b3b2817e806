// Tonight's tab: who played, who lost, who still owes, and every game that has ended.

import { confirmed } from "../base/dialog.js";
import { h, svg } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain, toast } from "../base/toast.js";
import { language, say } from "../base/words.js";
import { tick, unsavedTicks } from "../table/ticks.js";
import { follow, staleLine } from "./parts/follow.js";
import { Fold, fetchTab, gameTitle, openPanel, ownNames, section } from "./parts/panel.js";
import { openRecord, saveLink } from "./parts/record.js";

/**
 * @typedef {import("../table/table.js").Table} Table
 * @typedef {import("../api.js").Tab} Tab
 * @typedef {import("../api.js").TabGame} TabGame
 */

const STROKES = ["M3 2l.5 16", "M8 2.5l-.4 15", "M12.5 2l.3 16", "M17.5 2.5l-.5 15", "M1 14.5l19-9"];
const MOST_STROKES = 10;
const PAUSE_MS = 500;

/** @param {{ table: Table }} context */
export async function open({ table }) {
  const dialog = await openPanel(() => say("tab.title"), "tab.css");
  if (!dialog) return;
  /** @type {import("./parts/follow.js").Followed<Tab>} */
  let latest;
  /** A tick that the server took shows until the tab has caught up. @type {Map<number, { bought: boolean, until: number }>} */
  const saved = new Map();

  /** @param {TabGame} game */
  const withTick = (game) => {
    const known = saved.get(game.number);
    return known && latest.version < known.until ? { ...game, bought: known.bought } : game;
  };

  /** @param {TabGame} game */
  const toggle = async ({ number, bought: was }) => {
    const unsaved = unsavedTicks(table).filter((each) => each.number === number);
    const bought = unsaved.length ? unsaved[unsaved.length - 1].move !== "bought" : !was;
    const answer = tick(table, number, bought);
    draw();
    if (await answer) saved.set(number, { bought, until: table.view.version });
    draw();
  };

  const draw = () => {
    const games = latest.fetched.games.map(withTick).reverse();
    const rows = recent.head(games).map((game) => gameRow(game, table, () => toggle(game)));
    dialog.show(
      latest.isStale && staleLine(),
      tallyMat(latest.fetched, ownNames(table), people),
      rows.length > 0 && [
        section(say("tab.games"), h("ol.tab-games", {}, rows), recent.button(games)),
        saveLink(table.code),
      ],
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
  after.version === before.version + 1 && !before.over && !after.over && after.game?.moved_at !== before.game?.moved_at;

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
function owed({ games }) {
  const unpaid = games.filter(({ loser, bought, struck }) => loser !== null && !bought && !struck);
  if (!unpaid.length) return say(games.length ? "tab.settled" : "tab.empty");
  return say(unpaid.some(({ stake }) => stake) ? "tab.stake.open" : "tab.round.open", { count: unpaid.length });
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

/** As the bar keeps count on a beer mat: in bundles of five. @param {number} count */
function strokes(count) {
  return Array.from({ length: Math.ceil(count / STROKES.length) }, (_, bundle) => {
    const drawn = STROKES.slice(0, count - bundle * STROKES.length);
    const width = Math.min(drawn.length * 4.8 + 1, 21);
    return svg(
      "svg.tab-strokes",
      { viewBox: `0 0 ${width} 20`, "aria-hidden": true },
      svg("path", { d: drawn.join("") }),
    );
  });
}

/**
 * @param {TabGame} game
 * @param {Table} table
 * @param {() => void} toggle
 */
function gameRow(game, table, toggle) {
  const { number, loser, struck } = game;
  const isUnsaved = unsavedTicks(table).some((each) => each.number === number);
  const time = new Date(game.at * 1000).toLocaleTimeString(language, { timeStyle: "short" });
  const about = [gameTitle(game), time, game.dice === "real" && say("tab.real-dice")].filter(Boolean).join(" · ");
  const review = async () => (await import("./review.js")).open({ table, number });
  return h(
    "li.tab-game",
    { key: number },
    h(
      ".tab-head",
      {},
      h("div", {}, h("small", {}, about), h("p", {}, outcome(game))),
      loser !== null && table.you.host && striking(game, table),
    ),
    h(
      ".tab-actions",
      {},
      action("tab.record", "list", number, () => openRecord(table, number)),
      action("tab.review", "chart", number, review),
      loser !== null && !struck && boughtTick(game, table.belongs, isUnsaved, toggle),
    ),
    isUnsaved && h("small.tab-unsaved", { role: "status" }, say(table.online ? "page.tab.saving" : "page.tab.unsaved")),
  );
}

/**
 * The host's way to take a wrongly booked loss off the tab, and to put it back.
 * @param {TabGame} game
 * @param {Table} table
 */
function striking({ number, loser: name, struck }, table) {
  const action = say(struck ? "page.tab.restore" : "page.tab.strike");
  const onclick = async () => {
    const consequence = say(table.view.club ? "page.tab.strike-in-club" : "page.tab.strike-means", { name });
    if (!struck && !(await confirmed(say("page.tab.strike-question", { number }), action, consequence))) return;
    if (!table.online) return toast(say("page.unreachable"));
    await table.send({ move: struck ? "restore" : "strike", number }).catch(complain);
  };
  const label = say("tab.for-game", { action, number });
  return h("button.icon-button", { "aria-label": label, title: action, onclick }, icon(struck ? "undo" : "bin"));
}

/** @param {TabGame} game */
function outcome(game) {
  const { loser: name, stake, players, bought } = game;
  if (name === null) return say("tab.abandoned");
  if (game.struck) return [h("s", {}, say("page.tab.lost", { name })), " ", say("page.tab.struck")];
  return say(`${stakeWords(game)}.${bought ? "paid" : "owed"}`, { name, stake, count: players.length });
}

/** A round is bought, but the dishes are not. @param {TabGame} game */
const stakeWords = ({ stake }) => (stake ? "tab.stake" : "tab.round");

/**
 * @param {string} key
 * @param {import("../base/icons.js").IconName} picture
 * @param {number} number
 * @param {() => Promise<unknown>} act
 */
function action(key, picture, number, act) {
  return h(
    "button.button.quiet",
    { "aria-label": say("tab.for-game", { action: say(key), number }), onclick: () => act().catch(complain) },
    icon(picture),
    say(key),
  );
}

/**
 * @param {TabGame} game
 * @param {boolean} mayTick those who only watch may not
 * @param {boolean} isUnsaved
 * @param {() => void} onclick
 */
function boughtTick(game, mayTick, isUnsaved, onclick) {
  const { number, bought } = game;
  const action = say(`${stakeWords(game)}.tick`);
  const label = say("tab.for-game", { action, number });
  return h(
    "button.tab-tick",
    {
      role: "checkbox",
      "aria-checked": isUnsaved ? "mixed" : bought,
      "aria-label": label,
      disabled: !mayTick,
      onclick,
    },
    action,
    h("span.tab-box", {}, isUnsaved ? "…" : bought && icon("check")),
  );
}
