// Why a file cannot come in yet: a doubt as a question, one at a time, and the rows that are wrong.

import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { explain, hasText, say } from "../../base/words.js";
import { dayName } from "../format.js";
import { part } from "../widgets.js";
import { gameSwitches, MEANINGS, NUMBERS, sheetSwitches } from "./proposal.js";

/** @import { SheetProposal } from "../../api.js" */
/** @import { Choices, Choose } from "./proposal.js" */
/** @typedef {{ code: string, facts: Record<string, any> }} Problem */

const YEARS_ON_BUTTONS = 3;
const YEARS_IN_LIST = 60;

/**
 * @param {Problem} error
 * @param {SheetProposal | null} proposal
 * @param {Choices} choices
 * @param {Choose} choose
 */
export function refusal(error, proposal, choices, choose) {
  /** @type {Problem[]} */
  const all = error.facts.problems ?? [error];
  const doubt = all.find(({ code }) => hasText(`import.question.${code}`));
  if (doubt && proposal) {
    const question = placed(doubt, say(`import.question.${doubt.code}`, doubt.facts));
    const alike = all.filter(({ code }) => code === doubt.code);
    return [h("p.question", { role: "alert" }, h("strong", {}, question)), answers(alike, proposal, choices, choose)];
  }
  const lines = all.map((problem) => h("li", {}, icon("close"), h("span", {}, placed(problem, explain(problem)))));
  const mayTurn = !choices.dates && all.some(({ code }) => code === "sheet-date-turned");
  return [
    part(say("import.refused"), h("div", { role: "alert" }, h("ul.problems", {}, lines))),
    mayTurn && answer(say("import.month-first"), () => choose({ dates: "month-first" })),
  ];
}

/**
 * @param {Problem} problem
 * @param {string} note
 */
const placed = ({ facts }, note) => (facts.sheet ? say("import.preview.in-sheet", { sheet: facts.sheet, note }) : note);

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
const answer = (label, onclick) => h("button.button", { key: label, onclick }, label);

/**
 * @param {Problem[]} doubts of one kind, of which the first is asked
 * @param {SheetProposal} proposal
 * @param {Choices} choices
 * @param {Choose} choose
 */
function answers(doubts, proposal, choices, choose) {
  const [{ code, facts }] = doubts;
  /** @param {(typeof MEANINGS)[number]} meaning */
  const mark = (meaning) =>
    answer(say(`import.meaning.${meaning}`), () =>
      choose({ marks: { ...choices.marks, [facts.mark ?? ""]: meaning } }),
    );
  switch (code) {
    case "sheet-date-ambiguous":
      return days(facts.value, choose);
    case "sheet-date-no-year":
      return years(choose);
    case "sheet-mark":
      return h(".answers", {}, MEANINGS.map(mark));
    case "sheet-empty-cell":
      return h(".answers", {}, mark("played"), mark("absent"));
    case "sheet-numbers":
      return h(
        ".answers",
        {},
        NUMBERS.map((numbers) => answer(say(`import.numbers.${numbers}`), () => choose({ numbers }))),
      );
    case "sheet-person":
      return personOrNot(
        doubts.map((doubt) => doubt.facts.label),
        choices,
        choose,
      );
    case "sheet-which-games":
      return several("games", (keep) => gameSwitches(proposal, keep), choose);
    default:
      return several("sheets", (keep) => sheetSwitches(proposal, keep), choose);
  }
}

/**
 * @param {string[]} labels the column that is asked about, and those that would be next
 * @param {Choices} choices
 * @param {Choose} choose
 */
function personOrNot(labels, choices, choose) {
  /** @type {(words: string, role: string, columns: string[]) => HTMLElement} */
  const option = (words, role, columns) =>
    answer(say(`import.stranger.${words}`, { names: columns }), () =>
      choose({ columns: { ...choices.columns, ...Object.fromEntries(columns.map((label) => [label, role])) } }),
    );
  return h(
    ".answers",
    {},
    option("person", "person", [labels[0]]),
    option("other", "unused", [labels[0]]),
    labels.length > 1 && option("all", "person", labels),
  );
}

/**
 * Switches, whose first change is the answer, and a button to take them as they are.
 * @param {"games" | "sheets"} what
 * @param {(choose: Choose) => { rows: HTMLElement[], on: string[] }} switches
 * @param {Choose} choose
 */
function several(what, switches, choose) {
  const { rows, on } = switches(choose);
  return [h("div", {}, rows), on.length > 0 && answer(say("import.these"), () => choose({ [what]: on }))];
}

/**
 * @param {string} written
 * @param {Choose} choose
 */
function days(written, choose) {
  const [one, other] = (written.normalize("NFKC").match(/\d+/g) ?? []).map((digits) => digits.padStart(2, "0"));
  const option = (/** @type {Choices["dates"]} */ dates, /** @type {string} */ day) =>
    answer(dayName(`2000-${day}`, { day: "numeric", month: "long" }), () => choose({ dates }));
  return [
    h(".button-row", {}, option("day-first", `${other}-${one}`), option("month-first", `${one}-${other}`)),
    h("p.muted", {}, say("import.all-alike")),
  ];
}

/** @param {Choose} choose */
function years(choose) {
  const all = Array.from({ length: YEARS_IN_LIST }, (_, ago) => new Date().getFullYear() - ago);
  const onchange = (/** @type {Event} */ event) =>
    choose({ year: Number(/** @type {HTMLSelectElement} */ (event.currentTarget).value) });
  const earlier = all.slice(YEARS_ON_BUTTONS).map((year) => h("option", {}, year));
  const label = say("import.other-year");
  return [
    h(
      ".button-row",
      {},
      all.slice(0, YEARS_ON_BUTTONS).map((year) => answer(`${year}`, () => choose({ year }))),
    ),
    h("select.field", { "aria-label": label, onchange }, h("option", { value: "", disabled: true }, label), earlier),
  ];
}
