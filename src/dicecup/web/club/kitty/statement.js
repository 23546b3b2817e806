// What one person owes and why, and their payments.

import { openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { followLines } from "./lines.js";
import { money } from "./money.js";
import { sumForm } from "./sum-form.js";

/** @import { Club } from "../club.js" */

/**
 * @param {Club} club
 * @param {string} name
 */
export function openStatement(club, name) {
  const dialog = openDialog(say("treasurer.statement", { name }));
  const show = () => {
    const { charged = 0, paid = 0, owes = 0 } = club.kitty?.balances.people.find((each) => each.name === name) ?? {};
    const sum = (/** @type {number} */ cents) => money(cents, club.overview);
    dialog.show(
      h(
        ".slip.paper",
        {},
        h(
          "p.verdict.display",
          {},
          say(`treasurer.${owes > 0 ? "owes" : owes < 0 ? "is-ahead" : "is-square"}`, { sum: sum(Math.abs(owes)) }),
        ),
        h("small", {}, say("treasurer.balance", { charged: sum(charged), paid: sum(paid) })),
      ),
      club.keepsScore && payment(owes),
      lines(),
    );
  };
  const payment = sumForm(club, dialog, { kind: "payment", name });
  const lines = followLines(club, { name }, dialog.closed, show);
  show();
}

/**
 * What someone owes, in a word or two.
 * @param {number} owes
 * @param {import("./money.js").Currency} unit
 */
export function debtText(owes, unit) {
  if (owes > 0) return money(owes, unit);
  return owes < 0 ? say("treasurer.credit", { sum: money(-owes, unit) }) : say("treasurer.square");
}
