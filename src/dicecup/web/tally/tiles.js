// A beer mat for each player: a tap on the name is a loss, and a tap on its foot a feat.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { longestLine } from "../between/finale.js";
import { strokes } from "../panels/shared/strokes.js";
import { enterTap, waitingTaps } from "../table/entries.js";
import { dealtIn } from "../table/starting.js";
import { lives } from "../tournament/lives.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../api.js").SeatView} SeatView
 * @typedef {import("../api.js").TallyView} TallyView
 */

/** The most tiles that stand in one column, and that a TV shows in two, three and four. */
const ONE_COLUMN = 3;
const TV_COLUMNS = [3, 10, 18, 32];
/** The most tiles that a small phone has room for with a foot under each. */
const ROOMY = 6;
/** For how long after a game's end a feat is taken for that game's, as on the server. */
const JUST_ENDED_MS = 30_000;

/** Tonight's tab, as it was at this version of the table or later. @type {{ version: number, tab?: import("../api.js").Tab }} */
const tonight = { version: -1 };

/**
 * Between games the tiles are the next game's, since its first entry starts it.
 * @param {Scene} scene
 * @param {TallyView} tally
 * @param {string} part what a tap on a name loses
 */
export function tiles(scene, tally, part) {
  const { table, view, game, running, large } = scene;
  if (!view.tournament) followTab(scene);
  const inGame = game.seats.flatMap((id) => view.seats.filter(({ seat }) => seat === id));
  // A tournament's table that is done can still add a feat to its last game, and its scorer may have no life left.
  const { tournament } = view;
  const seats = running || tournament?.done ? inGame : dealtIn(table);
  const plays = table.you.host || seats.some(({ seat }) => table.you.seats.includes(seat));
  const mayEnter = tournament
    ? table.belongs && !tournament.closed && Boolean(!tournament.done || (game.can_undo && view.loser))
    : plays;
  const columns = large ? TV_COLUMNS.findIndex((most) => seats.length <= most) + 1 : seats.length > ONE_COLUMN ? 2 : 1;
  return h(
    "ul.tiles",
    {
      class: mayEnter && seats.length > ROOMY && "crowd",
      "aria-label": say("page.people.title"),
      tabindex: mayEnter ? undefined : 0,
      style: { "--columns": columns },
    },
    seats.map((seat) => tile(scene, tally, seat, mayEnter && part)),
  );
}

/**
 * @param {Scene} scene
 * @param {TallyView} tally
 * @param {SeatView} seat
 * @param {string | false} part false for someone who only watches
 */
function tile(scene, tally, { seat, name, house }, part) {
  const { table, view, game, running } = scene;
  const waiting = waitingTaps(table);
  const isDone = view.tournament?.done;
  const left = view.tournament?.lives[seat];
  const player = game.seats.indexOf(seat);
  const isSafe = running && !game.order.includes(player);
  const halves = tally.halves.filter((loser) => running && loser === player);
  const feats = tally.entries.filter((entry) => entry.move === "feat" && entry.player === player).length;
  const feat = tally.feat && say(`club.feat.${tally.feat}`);
  const lost = view.tournament?.losses[seat] ?? tonight.tab?.people.find((line) => line.name === name)?.losses ?? 0;
  /** @param {"lost" | "feat"} move */
  const enters = (move) => ({
    "aria-busy": waiting.some(({ body }) => body.move === move && body.seat === seat),
    onclick: () => {
      if (move === "lost") return enterTap(table, { move, seat }, say("tally.waiting.lost", { name }));
      // Naming the game in sight lets a feat count for it just after its end. Waiting taps arrive with no pause.
      const hasPaused = Date.now() - (waiting.at(-1)?.at ?? Infinity) > JUST_ENDED_MS;
      enterTap(table, { move, seat, number: hasPaused ? undefined : game.number }, `${name}: ${feat}`);
    },
  });
  const face = [
    h("bdi.display", { style: { "--letters": longestLine(name), "--length": name.length } }, name),
    h(
      "span.tile-marks",
      {},
      isSafe && [icon("check"), say("page.seat.safe")],
      halves.map(() => h("b.tile-half", { role: "img", "aria-label": say("tally.half") }, "½")),
      left === undefined
        ? lost > 0 && h("span", { role: "img", "aria-label": say("tally.tonight", { count: lost }) }, strokes(lost))
        : left
          ? lives(left)
          : say("tournament.sheet.statuses.out"),
      house && !isSafe && h("small", {}, say("bar.for-the-house")),
    ),
  ];
  const count = feats > 0 && h("b", {}, ` ×${feats}`);
  return h(
    "li.tile",
    { key: seat, class: isSafe && "safe" },
    // Taps that wait may have ended the final, and then anyone can lose next.
    part && (!isSafe || waiting.length) && !isDone
      ? h("button.tile-name", enters("lost"), face)
      : h(".tile-name", {}, face),
    feat && part
      ? h(
          "button.tile-feat",
          enters("feat"),
          icon("star"),
          h("span.unseen", {}, `${name}: `),
          h("span.tile-feat-name", {}, feat),
          count,
        )
      : count && h(".tile-feat", {}, icon("star"), feat, count),
  );
}

/** A tally changes a few times a game, so the tab is simply fetched after each change. @param {Scene} scene */
async function followTab({ table, draw }) {
  const { version } = table.view;
  if (tonight.version === version || !table.online) return;
  tonight.version = version;
  const tab = await table.request("tab").catch(() => undefined);
  if (!tab || tonight.version !== version) return;
  tonight.tab = tab;
  draw();
}
