// Why a file cannot come in yet: every doubt with its cause, and under it the way on.

import { choices as oneOf } from "../../base/controls.js";
import { h } from "../../base/dom.js";
import { explain, say } from "../../base/words.js";
import { dayName } from "../format.js";
import * as answers from "./answers.js";

/** @import { Child } from "../../base/dom.js" */
/** @import { Doubt, Form } from "./answers.js" */

const MOST_SHOWN = 20;
/** @type {Record<string, keyof typeof answers.ANSWERS>} */
const ANSWERED_BY = {
  "sheet-numbers": "numbers",
  "sheet-running": "totals",
  "sheet-unit": "unit",
  "sheet-struck": "struck",
  "sheet-earlier": "earlier",
};

/**
 * @param {Doubt[]} doubts
 * @param {number} count how many rows are in doubt
 * @param {Form} form
 */
export function questions(doubts, count, form) {
  const cards = doubts.slice(0, MOST_SHOWN).map(({ code, facts }) => {
    const key = [code, facts.sheet, facts.line, facts.label, facts.mark].join(" ");
    const cause = explain({ code, facts });
    const text = facts.sheet ? say("import.preview.in-sheet", { sheet: facts.sheet, note: cause }) : cause;
    const leaveOut =
      (facts.skip && button(say("import.skip"), () => answers.skip(facts.skip, true, form))) ||
      (facts.column && button(say("import.skip"), () => form.choose({ columns: { [facts.column]: "unused" } })));
    return h("li.doubt", { key }, h("p", {}, text), wayOn({ code, facts }, text, form), leaveOut);
  });
  const all = () => answers.skip(["all"], true, form);
  return [
    h("ul.doubts", {}, cards),
    doubts.filter(({ facts }) => facts.skip).length > 1 && button(say("import.skip-all", { count }), all),
  ];
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const button = (label, onclick) => h("button.button", { key: label, onclick }, label);

/**
 * @param {Doubt} doubt
 * @param {string} text
 * @param {Form} form
 * @returns {Child}
 */
function wayOn({ code, facts }, text, form) {
  const { proposal, said, choices, choose } = form;
  /** @type {(key: string, options: [string, string][]) => HTMLElement} */
  const plain = (key, options) => oneOf(text, options, said[key], (value) => choose({ [key]: value }));
  /** @type {(key: string, of: string[], options: [string, string][]) => HTMLElement} */
  const each = (key, of, options) =>
    oneOf(text, options, answers.own(said[key], of[0]), (value) =>
      choose({ [key]: Object.fromEntries(of.map((name) => [name, value])) }),
    );
  if (code in ANSWERED_BY) return plain(ANSWERED_BY[code], answers.answersFor(ANSWERED_BY[code]));
  if (facts.options) return each("marks", [facts.mark], answers.meaningsOf(facts.options));
  switch (code) {
    case "sheet-column":
    case "sheet-column-twice":
    case "sheet-whose":
    case "sheet-currencies":
      return answers.rolePicker(facts.label, form);
    case "sheet-person":
      return [
        each("columns", facts.labels, [
          ["person", say("import.all-people", { count: facts.count })],
          ["unused", say("import.none-people", { count: facts.count })],
        ]),
        facts.count > 1 && h("p.muted", {}, say("import.one-by-one")),
      ];
    case "sheet-total-column":
      return each("columns", [facts.label], [["unused", say("import.rows-only")]]);
    case "sheet-all-alone":
      return each("marks", [""], answers.meaningsOf(["played"]));
    case "sheet-same-person":
      return each(
        "people",
        [facts.name],
        [
          [facts.other, say("import.same-as", { name: facts.other })],
          [facts.name, say("import.somebody-else")],
        ],
      );
    case "sheet-no-loser":
    case "sheet-no-players":
      return h("p.muted", {}, say("import.where-to-say"));
    case "sheet-encoding":
      return plain("encoding", answers.encodingsOf(proposal));
    case "sheet-date-ambiguous": {
      const [one, other] = facts.value.normalize("NFKC").match(/\d+/g);
      return plain("dates", [
        ["day-first", day(other, one)],
        ["month-first", day(one, other)],
      ]);
    }
    case "sheet-dates-swapped":
      return plain("dates", [
        [facts.typed, dayName(facts.turned)],
        [facts.other, dayName(facts.value)],
      ]);
    case "sheet-date-turned":
      return !choices.dates && plain("dates", answers.answersFor("dates").slice(1));
    case "sheet-date-no-year":
      return answers.yearPicker(form);
    case "sheet-no-date":
    case "sheet-date-missing":
      return answers.dateField(form);
    case "sheet-which-games":
    case "sheet-unlike-sheets":
    case "sheet-which-sheets": {
      const key = code === "sheet-which-games" ? "games" : "sheets";
      const { rows, on } = answers.switches(key, form);
      return [h("div", {}, rows), on.length > 0 && button(say("import.these"), () => choose({ [key]: on }))];
    }
    default:
      return null;
  }
}

/**
 * @param {string} month
 * @param {string} number
 */
const day = (month, number) =>
  dayName(`2000-${month.padStart(2, "0")}-${number.padStart(2, "0")}`, { day: "numeric", month: "long" });
