// The cash box: what should be in it, and the money that went in or out in nobody's name.

import { menuRow } from "../../base/controls.js";
import { openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { say } from "../../base/words.js";
import { openAnnualStatement } from "./annual-statement.js";
import { followLines } from "./lines.js";
import { money } from "./money.js";
import { sumForm } from "./sum-form.js";

/** @import { Club } from "../club.js" */

/**
 * @param {Club} club
 * @param {number} cash
 */
export const boxRow = (club, cash) =>
  h(
    "button.row.paper.box-row",
    { onclick: () => openBox(club) },
    h("span.grow", {}, say("treasurer.box.title")),
    h("span.display", {}, money(cash, club.overview)),
    icon("next"),
  );

/** @param {Club} club */
function openBox(club) {
  const dialog = openDialog(say("treasurer.box.title"));
  const entry = (/** @type {"expense" | "income"} */ kind) =>
    h("button.button", { onclick: () => openEntry(club, kind) }, say(`treasurer.${kind}.title`));
  const show = () => {
    if (!club.kitty) return dialog.close();
    const { cash, paid, income, expenses } = club.kitty.balances;
    const sum = (/** @type {number} */ cents) => money(cents, club.overview);
    dialog.show(
      h(
        ".slip.paper",
        {},
        h("p.verdict.display", {}, sum(cash)),
        h("small", {}, say("treasurer.box.balance", { paid: sum(paid), income: sum(income), expenses: sum(expenses) })),
      ),
      club.keepsScore && h(".button-row", {}, entry("expense"), entry("income")),
      menuRow("rules", say("treasurer.annual.title"), () => openAnnualStatement(club), say("treasurer.annual.hint")),
      lines(),
    );
  };
  const lines = followLines(club, { box: "true" }, dialog.closed, show);
  show();
}

/**
 * @param {Club} club
 * @param {"expense" | "income"} kind
 */
function openEntry(club, kind) {
  const dialog = openDialog(say(`treasurer.${kind}.title`));
  const show = () => dialog.show(h("p.muted", {}, say(`treasurer.${kind}.about`)), form());
  const form = sumForm(club, dialog, { kind });
  dialog.guard();
  show();
  dialog.body.querySelector("input")?.focus();
}
