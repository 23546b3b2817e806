// On the players' link: say once who you are, and from then on see your table and your place.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { matches, searchField } from "./fields.js";
import { lives } from "./lives.js";
import { tableName } from "./texts.js";

/** @import { Tournament } from "./tournament.js" */

const OFFERED = 8;

let sought = "";
addEventListener("left", () => {
  sought = "";
});

/** @param {Tournament} tournament */
export function ownPlace(tournament) {
  const { view, id } = tournament;
  const search = (/** @type {string} */ text) => {
    sought = text;
    tournament.tell();
  };
  const choose = (/** @type {number | null} */ player) => {
    remember(`tournament-me.${id}`, player);
    search("");
  };
  // Release 1.1.0 kept the name.
  const own = recall(`tournament-me.${id}`, /** @type {number | string} */ (""));
  const me = view.ranking.find((each) => each.id === own || each.name === own);
  if (me && own !== me.id) remember(`tournament-me.${id}`, me.id);
  if (!me) {
    const found = sought.trim() ? view.ranking.filter(({ name }) => matches(name, sought)) : [];
    const chips = found
      .sort((one, other) => one.name.length - other.name.length)
      .slice(0, OFFERED)
      .map(({ id, name }) => h("button.chip", { key: name, onclick: () => choose(id) }, h("bdi", {}, name)));
    return h(
      ".finder.stack.tight",
      {},
      searchField(say("tournament.me.search"), sought, search),
      h(".chips", {}, chips),
      sought.trim() && !found.length && h("p.muted", { role: "status" }, say("tournament.ranking.nobody")),
    );
  }
  const table = me.table && !view.winner && me.status !== "dropped" ? view.tables[me.table - 1] : undefined;
  const isWaiting = me.status === "in" || (me.status === "through" && !table);
  const status = view.winner && me.place === 2 && me.status === "out" ? "runner-up" : me.status;
  const state = say(isWaiting ? "tournament.me.waiting" : `tournament.sheet.statuses.${status}`);
  const place = say("tournament.me.place", { place: me.place, players: view.ranking.length });
  const points = view.schedule.rounds > 0 && ` · ${say("tournament.points", { count: me.points })}`;
  const isSeated = table && !table.done && table.lives[me.name] !== 0;
  return h(
    "section.own-place.felt",
    { role: "status" },
    h("bdi", {}, me.name, " ", me.lives ? lives(me.lives) : null),
    h("b.display", { class: !isSeated && "lesser" }, isSeated ? tableName(table.number) : state),
    isSeated && h("p", {}, say("tournament.me.with", { names: table.players.filter((name) => name !== me.name) })),
    view.round > 0 && h("b", {}, place, points),
    h("button.icon-button", { "aria-label": say("tournament.me.other"), onclick: () => choose(null) }, icon("close")),
  );
}
