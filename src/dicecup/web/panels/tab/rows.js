// The tab's rows: a game that has ended, or an extra round.

import { confirmed } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { complain, toast } from "../../base/toast.js";
import { language, say } from "../../base/words.js";
import { amount } from "../../table/stake.js";
import { gameTitle } from "../shared/panel.js";
import { openRecord } from "../shared/record.js";

/**
 * @typedef {import("../../table/table.js").Table} Table
 * @typedef {import("../../api.js").TabGame} TabGame
 * @typedef {import("../../api.js").TabExtra} TabExtra
 * @typedef {{ isUnsaved: boolean, toggle: (label: string) => unknown }} Ticking
 */

/**
 * @param {TabGame} game
 * @param {Table} table
 * @param {Ticking} ticking
 */
export function gameRow(game, table, ticking) {
  const { number, loser, struck, dice } = game;
  const about = [gameTitle(game), timeOf(game), dice !== "virtual" && say(`tab.${dice}-dice`)];
  const review = async () => (await import("../review.js")).open({ table, number });
  const label = (/** @type {string} */ action) => say("tab.for-game", { action, number });
  return h(
    "li.tab-game",
    { key: number },
    h(
      ".tab-head",
      {},
      h("div", {}, h("small", {}, about.filter(Boolean).join(" · ")), h("p", {}, outcome(game, table))),
      loser !== null && table.you.host && striking(struck, label, () => strikeGame(game, table)),
    ),
    h(
      ".tab-actions",
      {},
      dice !== "tally" && [
        action("tab.record", "list", label, () => openRecord(table, number)),
        action("tab.review", "chart", label, review),
      ],
      loser !== null && !struck && boughtTick(game, label, table.belongs, ticking),
    ),
  );
}

/**
 * @param {TabExtra} extra
 * @param {Table} table
 * @param {Ticking} ticking
 */
export function extraRow(extra, table, ticking) {
  const { number, name, reason, struck } = extra;
  const label = (/** @type {string} */ action) => say("extra.for", { action, number });
  const owed = debt(extra, name, extra.buys_for);
  return h(
    "li.tab-game",
    { key: `extra ${number}` },
    h(
      ".tab-head",
      {},
      h(
        "div",
        {},
        h("small", {}, say("bar.extra"), ` · ${timeOf(extra)} · `, h("bdi", {}, reason)),
        h("p", {}, struck ? [h("s", {}, owed), " ", say("page.tab.struck")] : owed),
      ),
      table.belongs && striking(struck, label, () => send(table, struck ? "restore-extra" : "strike-extra", number)),
    ),
    h(".tab-actions", {}, !struck && boughtTick(extra, label, table.belongs, ticking)),
  );
}

/** @param {{ at: number }} row */
const timeOf = ({ at }) => new Date(at * 1000).toLocaleTimeString(language, { timeStyle: "short" });

/**
 * The way to take something off the tab that is wrongly on it, and to put it back.
 * @param {boolean} struck
 * @param {(action: string) => string} label
 * @param {() => unknown} onclick
 */
function striking(struck, label, onclick) {
  const title = say(struck ? "page.tab.restore" : "page.tab.strike");
  return h("button.icon-button", { "aria-label": label(title), title, onclick }, icon(struck ? "undo" : "bin"));
}

/**
 * @param {TabGame} game
 * @param {Table} table
 */
async function strikeGame({ number, loser: name, struck }, table) {
  const hasClub = table.view.club || table.feedsClub;
  const consequence = say(hasClub ? "page.tab.strike-in-club" : "page.tab.strike-means", { name });
  const question = say("page.tab.strike-question", { number });
  if (struck || (await confirmed(question, say("page.tab.strike"), consequence)))
    await send(table, struck ? "restore" : "strike", number);
}

/**
 * @param {Table} table
 * @param {string} move
 * @param {number} number
 */
const send = (table, move, number) =>
  table.online ? table.send({ move, number }).catch(complain) : toast(say("page.unreachable"));

/**
 * @param {TabGame} game
 * @param {Table} table
 */
function outcome(game, { view }) {
  const { loser: name, players } = game;
  if (name === null) return say(view.tournament ? "tab.by-organiser" : "tab.abandoned");
  if (game.struck) return [h("s", {}, say("page.tab.lost", { name })), " ", say("page.tab.struck")];
  return debt(game, name, players.length);
}

/**
 * @param {TabGame | TabExtra} row
 * @param {string} name
 * @param {number} count
 */
function debt(row, name, count) {
  const who = row.house ? say("tab.house-for", { name }) : name;
  return say(`${stakeWords(row)}.${row.bought ? "paid" : "owed"}`, { name: who, stake: amount(row, count), count });
}

/** A round is bought, but the dishes are not. @param {{ stake: string }} row */
const stakeWords = ({ stake }) => (stake ? "tab.stake" : "tab.round");

/**
 * @param {string} key
 * @param {import("../../base/icons.js").IconName} picture
 * @param {(action: string) => string} label
 * @param {() => Promise<unknown>} act
 */
function action(key, picture, label, act) {
  const onclick = () => act().catch(complain);
  return h("button.button.quiet", { "aria-label": label(say(key)), onclick }, icon(picture), say(key));
}

/**
 * @param {TabGame | TabExtra} row
 * @param {(action: string) => string} label
 * @param {boolean} mayTick those who only watch may not
 * @param {Ticking} ticking
 */
function boughtTick(row, label, mayTick, { isUnsaved, toggle }) {
  const action = say(`${stakeWords(row)}.tick`);
  return h(
    "button.tab-tick",
    {
      role: "checkbox",
      "aria-checked": isUnsaved ? "mixed" : row.bought,
      "aria-label": label(action),
      disabled: !mayTick,
      onclick: () => void toggle(label(action)),
    },
    action,
    h("span.tab-box", {}, isUnsaved ? "…" : row.bought && icon("check")),
  );
}
