// What a file would add, how everyone would stand, and what of it is left out.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { dayName, figure } from "../format.js";
import { money } from "../kitty/money.js";

/** @import { Note, Preview } from "../../api.js" */

export const example = () =>
  paper(
    [say("club.column.date"), say("club.column.loser"), say("club.column.players")],
    [
      [dayName("2026-01-15"), "Ben", "Anna, Ben, Kim"],
      [dayName("2026-01-22"), "Kim", "Ben, Kim"],
    ],
  );

/** @param {Preview} preview */
export function summary({ changes, games, bookings, first, last }) {
  if (!changes) return h("p", { role: "status" }, say("import.preview.nothing"));
  const period = first && last && { first: dayName(first), last: dayName(last) };
  const lines = [
    games && say("import.preview.games", { count: games === 1 ? 1 : figure(games), ...period }),
    bookings && say("import.preview.bookings", { count: bookings }),
  ];
  return h("p", { role: "status" }, h("strong", {}, lines.filter(Boolean).join(" ")));
}

/**
 * Each person's games, losses and debt, over all time.
 * @param {Preview} preview
 * @param {string | null} currency
 */
export function afterwards({ changes, people, bookings, digits }, currency) {
  const hasGames = people.some(({ games }) => games);
  const hasMoney = bookings > 0 || people.some(({ owes }) => owes);
  /** @type {<T>(name: T, games: T, losses: T, owes: T) => T[]} */
  const row = (name, games, losses, owes) => [name, ...(hasGames ? [games, losses] : []), ...(hasMoney ? [owes] : [])];
  const headings = row(say("import.afterwards"), say("club.column.games"), say("import.lost"), say("import.owes"));
  const rows = people.map(({ name, games, losses, owes }) =>
    row(name, figure(games), figure(losses), money(owes, { currency, digits })),
  );
  return changes && people.length > 0 && h(".afterwards", {}, paper(headings, rows));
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
 * @param {string[]} headings
 * @param {string[][]} rows
 */
function paper(headings, rows) {
  /** @type {(tag: string, cells: string[]) => HTMLElement} */
  const row = (tag, cells) => h("tr", {}, ...cells.map((cell) => h(tag, {}, h("bdi", {}, cell))));
  const body = rows.map((cells) => row("td", cells));
  return h(".sample.paper", {}, h("table", {}, h("thead", {}, row("th", headings)), h("tbody", {}, body)));
}
