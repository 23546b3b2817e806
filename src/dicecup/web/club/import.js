// Bringing in the club's old spreadsheet: choose the file, see what it would add, and say yes.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { toast } from "../base/toast.js";
import { explain, say } from "../base/words.js";
import { Refusal } from "../link/link.js";
import { PATIENCE_MS } from "./export.js";
import { dayName, figure } from "./format.js";
import { nameList, once, part } from "./parts.js";

/** @import { OutcomeView, Preview } from "../api.js" */
/** @import { Club } from "./club.js" */

const MOST_BYTES = 20_000_000;

/** @param {Club} club */
export function openImport(club) {
  const dialog = openDialog(say("club.import.title"));
  /**
   * @param {Blob} file
   * @param {string} dates whether the day or the month comes first, if that was asked
   */
  const preview = async (file, dates = "") => {
    dialog.show(h("p.working", { role: "status" }, say("club.import.reading")));
    try {
      if (file.size > MOST_BYTES) throw new Refusal({ code: "sheet-too-big" });
      const query = dates && `?dates=${dates}`;
      /** @type {Preview} */
      const found = await club.ask(`/import/preview${query}`, { body: file, patience: PATIENCE_MS });
      const take = once(async () => {
        const { games } = await club.change(`/import${query}`, file, { patience: PATIENCE_MS });
        dialog.close();
        toast(say("club.preview.done", { count: games }));
      });
      const yes = h("button.button.primary", { onclick: take }, say("club.import.take", { count: found.games }));
      dialog.show(summary(found), found.games ? h(".dialog-foot", {}, yes) : chooser(preview, "another"));
    } catch (error) {
      const isAmbiguous = error instanceof Refusal && error.code === "sheet-date-ambiguous";
      dialog.show(
        isAmbiguous
          ? dateQuestion(error, (order) => preview(file, order))
          : [problems(error), chooser(preview, "another")],
      );
    }
    dialog.body.focus();
  };
  dialog.show(
    h("p", {}, say("club.import.about")),
    example(),
    h("p.muted", {}, say("club.import.more")),
    chooser(preview, "choose"),
  );
}

/**
 * @param {(file: Blob) => unknown} chosen
 * @param {"choose" | "another"} words
 */
function chooser(chosen, words) {
  const onchange = (/** @type {Event} */ event) => {
    const [file] = /** @type {HTMLInputElement} */ (event.currentTarget).files ?? [];
    if (file) chosen(file);
  };
  return h("label.button.primary.file", {}, say(`club.import.${words}`), h("input", { type: "file", onchange }));
}

function example() {
  return sample([
    { night: "2026-01-15", loser: "Ben", players: ["Anna", "Ben", "Kim"] },
    { night: "2026-01-22", loser: "Kim", players: ["Ben", "Kim"] },
  ]);
}

/** @param {OutcomeView[]} games */
function sample(games) {
  const headings = ["date", "loser", "players"].map((column) => h("th", {}, say(`club.column.${column}`)));
  const row = (/** @type {OutcomeView} */ { night, loser, players }) =>
    h("tr", {}, h("td", {}, dayName(night)), h("td", {}, nameList([loser])), h("td", {}, nameList(players)));
  return h(".sample.paper", {}, h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, games.map(row))));
}

/** @param {Preview} preview */
function summary({ games, known, first, last, new_people, sample: rows, sheets, unused_columns, rows_without_game }) {
  if (!first || !last) return h("p", { role: "status" }, say("club.preview.nothing"));
  const facts = { count: games === 1 ? 1 : figure(games), first: dayName(first), last: dayName(last) };
  const notes = [
    known && say("club.preview.known", { count: known }),
    new_people.length && say("club.preview.people", { names: new_people }),
    sheets.length && say("club.preview.sheets", { names: sheets }),
    unused_columns.length && say("club.preview.unused", { names: unused_columns }),
    rows_without_game && say("club.preview.passed", { count: rows_without_game }),
  ];
  return [
    h("p", { role: "status" }, h("strong", {}, say("club.preview.games", facts))),
    sample(rows),
    notes.filter(Boolean).map((note) => h("p.muted", {}, note)),
  ];
}

/**
 * @param {Refusal} refusal
 * @param {(order: string) => unknown} answer
 */
function dateQuestion({ facts }, answer) {
  const [one, other] = facts.value.match(/\d+/g).map((/** @type {string} */ part) => part.padStart(2, "0"));
  const option = (/** @type {string} */ order, /** @type {string} */ day) =>
    h("button.button", { onclick: () => answer(order) }, dayName(`2000-${day}`, { day: "numeric", month: "long" }));
  return [
    h("p", { role: "alert" }, say("club.import.which-day", facts)),
    h(".button-row", {}, option("day-first", `${other}-${one}`), option("month-first", `${one}-${other}`)),
    h("p.muted", {}, say("club.import.all-alike")),
  ];
}

/** @param {unknown} error */
function problems(error) {
  /** @type {{ code: string, facts: Record<string, any> }[]} */
  const all = (error instanceof Refusal && error.facts.problems) || [error];
  const sentence = (/** @type {(typeof all)[0]} */ problem) =>
    problem.facts?.sheet ? say("error.in-sheet", { ...problem.facts, cause: explain(problem) }) : explain(problem);
  return part(
    say("club.import.refused"),
    h(
      "div",
      { role: "alert" },
      h(
        "ul.problems",
        {},
        all.map((problem) => h("li", {}, icon("close"), h("span", {}, sentence(problem)))),
      ),
    ),
  );
}
