// From a table whose round is over, the way to its players' next tables. It needs no link to the tournament.

import { tableAddress } from "../base/addresses.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { tableKey } from "../base/storage.js";
import { say } from "../base/words.js";
import { request } from "../link/link.js";

/** @import { Onward } from "../api.js" */
/** @import { Scene } from "../table/scene.js" */

const NEWS_MS = 4000;

/** @type {Onward} */
let onward = { players: [], taken_back: false, over: false };
let isFollowing = false;

/** Asks from now on, as a draw may also be taken back. @param {Scene} scene */
export function followOnward(scene) {
  const { code } = scene.view;
  const look = async () => {
    if (!document.hidden) {
      const fresh = await request(`/api/tables/${code}/onward`, { key: tableKey(code) }).catch(() => onward);
      const isNews = JSON.stringify(fresh) !== JSON.stringify(onward);
      onward = fresh;
      if (isNews) scene.draw();
    }
    if (!onward.over) setTimeout(look, NEWS_MS);
  };
  if (!isFollowing) look();
  isFollowing = true;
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
