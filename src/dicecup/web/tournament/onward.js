// From a table whose round is over, the way to its players' next tables. It needs no link to the tournament.

import { tableAddress } from "../base/addresses.js";
import { h, whenLeft } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { tableKey } from "../base/storage.js";
import { say } from "../base/words.js";
import { request } from "../link/link.js";

/** @import { Onward } from "../api.js" */
/** @import { Scene } from "../table/scene.js" */

const NEWS_MS = 4000;

/** @type {Onward} */
const NO_NEWS = { players: [], taken_back: false, over: false };
let onward = NO_NEWS;
/** @type {Scene | undefined} */
let followed;

/** Asks from now on, as a draw may also be taken back. @param {Scene} scene */
export function followOnward(scene) {
  if (followed === scene) return;
  const { code } = scene.view;
  const look = async () => {
    if (!document.hidden && followed === scene) {
      const fresh = await request(`/api/tables/${code}/onward`, { key: tableKey(code) }).catch(() => onward);
      if (followed === scene && JSON.stringify(fresh) !== JSON.stringify(onward)) {
        onward = fresh;
        scene.draw();
      }
    }
    if (!onward.over && followed === scene) setTimeout(look, NEWS_MS);
  };
  followed = scene;
  whenLeft(() => {
    [followed, onward] = [undefined, NO_NEWS];
  });
  look();
}

/** Where everyone sits now, or else why this table is closed, if there is anything to say. */
export function onwardNews() {
  if (onward.over) return say("tournament.at-table.over");
  const tables = [...new Set(onward.players.map(({ table }) => table ?? 0))].filter(Boolean);
  const seated = tables.map((table) => {
    const names = onward.players.filter((seat) => seat.table === table).map(({ name }) => name);
    return say("tournament.at-table.now-at", { table, names });
  });
  return seated.join(" · ") || (onward.taken_back && say("tournament.at-table.taken-back"));
}

/** One for each player whose seat this phone holds. */
export function onwardButtons() {
  const own = onward.over ? [] : onward.players.filter(({ code }) => code);
  return own.map((seat) =>
    h(
      "a.button.primary",
      { key: seat.name, href: tableAddress(seat.code ?? "") },
      say(`tournament.at-table.${own.length > 1 ? "on-to-with" : "on-to"}`, seat),
      icon("next"),
    ),
  );
}
