// What a file would add, and what of it is left out.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { dayName, figure } from "../format.js";
import { nameList } from "../widgets.js";

/** @import { Note, Preview, SampleGame } from "../../api.js" */

export function example() {
  return sample([
    { night: "2026-01-15", loser: "Ben", players: ["Anna", "Ben", "Kim"] },
    { night: "2026-01-22", loser: "Kim", players: ["Ben", "Kim"] },
  ]);
}

/** @param {Preview} preview */
export function summary({ changes, games, bookings, first, last, sample: rows }) {
  if (!changes) return h("p", { role: "status" }, say("import.preview.nothing"));
  const period = first && last && { first: dayName(first), last: dayName(last) };
  const lines = [
    games && say("import.preview.games", { count: games === 1 ? 1 : figure(games), ...period }),
    bookings && say("import.preview.bookings", { count: bookings }),
  ];
  return [
    h("p", { role: "status" }, h("strong", {}, lines.filter(Boolean).join(" "))),
    games > 0 && sample(rows, games - rows.length),
  ];
}

/** @param {Preview} preview */
export function leftOut({ changes, known, new_people, alike, unused_columns, notes }) {
  const likeness = new Map(Object.entries(alike));
  const names = new_people.map((name) =>
    likeness.has(name) ? say("import.maybe", { name, other: likeness.get(name) }) : name,
  );
  const lines = [
    changes && known && say("import.preview.known", { count: known }),
    names.length && say("import.preview.people", { names }),
    ...notes.map(noteText),
    unused_columns.length && say("import.preview.unused", { names: unused_columns }),
  ];
  return lines.filter(Boolean).map((line) => h("p.muted", {}, line));
}

/** @param {Note} note */
function noteText({ code, facts }) {
  const note = say(`import.note.${code}`, facts);
  return facts.in_sheet ? say("import.preview.in-sheet", { sheet: facts.in_sheet, note }) : note;
}

/**
 * @param {SampleGame[]} games
 * @param {number} more how many are not shown
 */
function sample(games, more = 0) {
  const headings = ["date", "loser", "players"].map((column) => h("th", {}, say(`club.column.${column}`)));
  const row = (/** @type {SampleGame} */ { night, loser, players }) =>
    h("tr", {}, h("td", {}, dayName(night)), h("td", {}, nameList([loser])), h("td", {}, nameList(players)));
  return h(
    ".sample.paper",
    {},
    h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, games.map(row))),
    more > 0 && h("p.muted", {}, say("import.more-games", { count: figure(more) })),
  );
}
