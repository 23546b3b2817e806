// For whoever doubts the dice: the faces so far, and what this phone can check of each game.

import { die } from "../base/die.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { checkGames, stateOf } from "./fair-dice/checks.js";
import { follow, staleLine } from "./shared/follow.js";
import { Fold, fetchTab, gameTitle, openPanel, section } from "./shared/panel.js";
import { fetchRecord, recordFile, saveLink } from "./shared/record.js";

/**
 * @typedef {import("../table/table.js").Table} Table
 * @typedef {import("../api.js").Faces} Faces
 * @typedef {import("./fair-dice/checks.js").CheckedGame} CheckedGame
 */

const PAUSE_MS = 3000;
const SIGNS = /** @type {const} */ ({ passed: "check", failed: "close", partly: "help" });

/** @param {{ table: Table }} context */
export async function open({ table }) {
  const dialog = await openPanel(() => say("fair.title"), "fair-dice.css");
  /** @type {import("./shared/follow.js").Followed<[Faces, CheckedGame[]]>} */
  let latest;
  const draw = () => {
    const [faces, games] = latest.fetched;
    const count = games.filter((game) => stateOf(game) === "failed").length;
    const rows = [sealedRow(table), ...fold.head(games).map((game) => checkedRow(table.code, game))].filter(Boolean);
    dialog.show(
      latest.isStale && staleLine(),
      count > 0 && h("p.fair-alarm", { role: "alert" }, say("fair.alarm", { count })),
      section(say("fair.faces"), faceCounts(faces)),
      section(
        say("fair.checks"),
        h("p", {}, say("fair.how")),
        rows.length ? h("ul.fair-games", {}, rows) : h("p.muted", {}, say("fair.real-dice")),
        fold.button(games),
      ),
      section(say("fair.proves"), h("p", {}, say("fair.proves-text"))),
      section(say("fair.proves-not"), h("p", {}, say("fair.proves-not-text"))),
    );
  };
  const fold = new Fold(5, 20, draw);
  const checked = checker(table);
  await follow(table, dialog, {
    fetch: () => Promise.all([table.request("faces"), checked()]),
    draw: (followed) => {
      latest = followed;
      draw();
    },
    pause: PAUSE_MS,
  });
}

/**
 * The ended games' checks: those that fail, then the newest. The records are fetched again only when a game has ended.
 * @param {Table} table
 */
function checker(table) {
  /** @type {{ ended: number, games: CheckedGame[] } | undefined} */
  let known;
  return async () => {
    const ended = upcoming(table).number - 1;
    if (known?.ended !== ended) {
      // In this order, so that every game of the tab has ended in the record too.
      const { games } = await fetchTab(table);
      const checked = checkGames(games, games.length ? await fetchRecord(table) : "", table.commitments);
      /** @param {CheckedGame} game */
      const fails = (game) => Number(stateOf(game) === "failed");
      known = { ended, games: checked.reverse().sort((one, other) => fails(other) - fails(one)) };
    }
    return known.games;
  };
}

/** The game under way, or else the next. @param {Table} table */
function upcoming({ view: { game, settings }, running }) {
  if (game && running) {
    return { number: game.number, label: "fair.running", isVirtual: !game.real_dice };
  }
  return { number: (game?.number ?? 0) + 1, label: "fair.next", isVirtual: settings.dice === "virtual" };
}

/** @param {Faces} faces */
function faceCounts({ counts, least, most }) {
  const count = counts.reduce((sum, each) => sum + each, 0);
  if (!count) return h("p", {}, say("fair.no-dice"));
  const side = (/** @type {number} */ times) => (times > most ? "above" : times < least ? "below" : null);
  const outside = counts.flatMap((times, at) => (side(times) ? [at + 1] : []));
  const top = Math.max(most, ...counts) * 1.08;
  const columns = counts.map((times, at) => {
    const beyond = side(times);
    const label = [say("fair.face", { face: at + 1, count: times }), beyond && say(`fair.${beyond}`)];
    return h(
      ".fair-face",
      { role: "img", "aria-label": label.filter(Boolean).join(", "), class: beyond && "outside" },
      h("span.fair-track", {}, h("span", { style: { height: `${(100 * times) / top}%` } })),
      die(at + 1),
      h("b", {}, beyond && icon(beyond === "above" ? "up" : "down"), times),
    );
  });
  return [
    h(
      "p.fair-verdict",
      {},
      outside.length ? say("fair.outside", { faces: outside, count: outside.length }) : say("fair.within"),
    ),
    h(
      ".fair-chart.felt.panel-felt",
      { style: { "--least": `${(100 * least) / top}%`, "--most": `${(100 * most) / top}%` } },
      h(".fair-faces", {}, columns),
      h("p.fair-range", {}, say("fair.range", { count, least, most })),
    ),
  ];
}

/** @param {Table} table */
function sealedRow(table) {
  const { number, label, isVirtual } = upcoming(table);
  const { commitment } = table.view;
  if (!isVirtual || !commitment) return null;
  return gameRow(
    number,
    "lock",
    say(label, { number }),
    "sealed",
    say("fair.sealed"),
    digest("fair.commitment", commitment),
  );
}

/**
 * @param {string} code
 * @param {CheckedGame} game
 */
function checkedRow(code, game) {
  const state = stateOf(game);
  const seal = game.seen ?? game.recorded;
  const command = ["dicecup verify", recordFile(code, game.number), ...(game.seen ? ["--commitment", game.seen] : [])];
  const findings = game.findings.map(({ key, state }) =>
    h("li", { "data-state": state }, icon(SIGNS[state]), h("span", {}, say(key))),
  );
  return gameRow(
    game.number,
    SIGNS[state],
    gameTitle(game),
    state,
    say(`fair.state.${state}`),
    h("ul.fair-findings", {}, findings),
    seal && digest(game.seen ? "fair.seal-seen" : "fair.seal-record", seal),
    game.recorded && game.recorded !== seal && digest("fair.seal-record", game.recorded),
    h("p.muted", {}, say("fair.verify")),
    h(
      "code.fair-command",
      {},
      command.map((word, at) => [at > 0 && " ", h("span", {}, word)]),
    ),
    saveLink(code, game.number),
  );
}

/**
 * @param {number} number
 * @param {import("../base/icons.js").IconName} sign
 * @param {string} title
 * @param {string} state
 * @param {string} stateInWords
 * @param {...import("../base/dom.js").Child} details
 */
function gameRow(number, sign, title, state, stateInWords, ...details) {
  const label = h("span.grow", {}, title, h("small", {}, stateInWords));
  return h(
    "li",
    { key: number },
    h(
      "details",
      { open: state === "failed" },
      h("summary.row", { "data-state": state }, icon(sign), label, icon("down")),
      h(".fair-details", {}, ...details),
    ),
  );
}

/**
 * In groups of eight, so that two phones can be compared by eye.
 * @param {string} key
 * @param {string} hex
 */
const digest = (key, hex) =>
  h(
    "p.fair-digest",
    {},
    h("small", {}, say(key)),
    h(
      "code",
      {},
      hex.match(/.{1,8}/g)?.map((group) => h("span", {}, group)),
    ),
  );
