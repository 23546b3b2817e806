// The sheet as it is read: its first rows under a role for each column, with the doubts marked where they arise.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { rolePicker, skip } from "./answers.js";

/** @import { Excerpt, ExcerptRow } from "../../api.js" */
/** @import { Doubt, Form } from "./answers.js" */

/**
 * @param {Excerpt} excerpt
 * @param {Doubt[]} doubts
 * @param {Form} form
 */
export function grid({ sheet, labels, rows }, doubts, form) {
  const here = doubts.map(({ facts }) => facts).filter((facts) => (facts.sheet ?? null) === sheet);
  /** @param {string} label */
  const heading = (label) => {
    const isInDoubt = here.some((facts) => !facts.line && (facts.labels ?? [facts.label]).includes(label));
    return h("th", { scope: "col", key: label, class: isInDoubt && "in-doubt" }, h("bdi", {}, label));
  };
  /** @param {ExcerptRow} row */
  const line = ({ line, place, cells, skipped }) => {
    const its = here.filter((facts) => (facts.skip ? facts.skip.includes(place) : facts.line === line));
    /** @type {(cell: string, column: number) => boolean} */
    const isNamed = (cell, column) =>
      its.some(({ value, name, label = name }) =>
        labels.includes(label) ? labels[column] === label : cell === (value ?? name),
      );
    const onclick = () => skip([place], !skipped, form);
    const label = say("import.skip-line", { line });
    return h(
      "tr",
      { key: line, class: [skipped && "skipped", its.some((facts) => facts.skip || facts.place) && "faulty"] },
      h("th", { scope: "row" }, h("button", { "aria-label": label, "aria-pressed": skipped, onclick }, line)),
      cells.map((cell, column) => h("td", { class: isNamed(cell, column) && "in-doubt" }, h("bdi", {}, cell))),
    );
  };
  const roles = labels.map((label) => h("td", { key: label }, rolePicker(label, form)));
  return h(
    ".excerpt.paper",
    { key: sheet ?? "" },
    sheet && h("h3", {}, sheet),
    h(
      ".excerpt-scroll",
      {},
      h(
        "table",
        {},
        h(
          "thead",
          {},
          h("tr", {}, h("td"), roles),
          h("tr", {}, h("th", { scope: "col" }, say("import.line")), labels.map(heading)),
        ),
        h("tbody", {}, rows.map(line)),
      ),
    ),
  );
}

/** A column in doubt may lie beyond the phone's edge. @param {HTMLElement} body */
export function scrollToDoubts(body) {
  for (const scroller of body.querySelectorAll(".excerpt-scroll")) {
    const cell = /** @type {HTMLElement | null} */ (scroller.querySelector(":is(th, td).in-doubt"));
    if (cell) scroller.scrollLeft = cell.offsetLeft + cell.offsetWidth - scroller.clientWidth;
  }
}
