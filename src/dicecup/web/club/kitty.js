// The kitty as it stands today: the fines to book, who owes what, the latest night, and the latest lines of the book.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { amountField, amountOf } from "./amount-field.js";
import { askWhoPays, fineChips } from "./booking.js";
import { money } from "./money.js";
import { nightRow } from "./night.js";
import { debtText, lineList, openStatement } from "./statement.js";
import { captioned, guardEdits } from "./widgets.js";

/** @import { Club } from "./club.js" */

/** @param {Club} club */
export function kittyView(club) {
  const { kitty, overview } = club;
  if (!kitty) return null;
  return [
    club.keepsScore &&
      h(
        ".fines",
        { role: "group", "aria-label": say("treasurer.fine.title") },
        fineChips(overview.settings.fines?.list ?? {}, overview, (reason, cents) => bookFine(club, reason, cents)),
        h("button.fine", { onclick: () => openOtherFine(club) }, icon("plus"), say("treasurer.fine.other")),
      ),
    kitty.night && nightRow(club, kitty.night),
    balances(club, kitty.balances),
    kitty.lines.length > 0 &&
      h(
        "section.leaf.paper",
        { key: "latest" },
        h("h2", {}, say("treasurer.latest")),
        lineList(club, kitty.lines, true),
      ),
  ];
}

/**
 * @param {Club} club
 * @param {import("../api.js").Accounts} kitty
 */
function balances(club, { people, paid }) {
  const { overview } = club;
  // Regulars who were never charged are there too, since they may pay in advance.
  const square = overview.people.filter(({ name, regular }) => regular && !people.some((each) => each.name === name));
  const everyone = [...people, ...square.map(({ name }) => ({ name, owes: 0 }))].sort(
    (one, other) => other.owes - one.owes,
  );
  const open = people.reduce((sum, { owes }) => sum + Math.max(owes, 0), 0);
  return h(
    "section.leaf.paper",
    { key: "balances" },
    h("h2", {}, say("treasurer.who-owes")),
    !everyone.length && h("p.row", {}, say("treasurer.all-square")),
    everyone.map(({ name, owes }) =>
      h(
        "button.row.debt",
        { key: name, onclick: () => openStatement(club, name) },
        h("span.grow", {}, h("bdi", {}, name)),
        h("span", { class: owes > 0 ? "owing" : "muted" }, debtText(owes, overview)),
        icon("next"),
      ),
    ),
    h("p.muted.totals", {}, say("treasurer.totals", { paid: money(paid, overview), open: money(open, overview) })),
  );
}

/**
 * @param {Club} club
 * @param {string} reason
 * @param {number} cents
 */
function bookFine(club, reason, cents) {
  const { here, people } = club.overview;
  const names = (/** @type {boolean} */ regular) =>
    people.filter((each) => each.regular === regular).map(({ name }) => name);
  const likeliestFirst = [...new Set([...here, ...names(true), ...names(false)])];
  return askWhoPays(club.id, { reason, sum: money(cents, club.overview) }, likeliestFirst, (name, id) =>
    club.change("/bookings", { id, name, kind: "fine", cents, reason }),
  );
}

/** A fine that is not on the list. @param {Club} club */
function openOtherFine(club) {
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const { reason, sum } = /** @type {HTMLFormElement} */ (event.currentTarget);
    const cents = amountOf(sum, club.overview.digits, 1);
    if (cents && (await bookFine(club, reason.value.trim(), cents))) dialog.close();
  };
  const dialog = openDialog(
    say("treasurer.fine.other"),
    h(
      "form.stack",
      { onsubmit },
      captioned(
        say("treasurer.fine.reason"),
        h("input.field", { name: "reason", dir: "auto", required: true, autofocus: true }),
      ),
      captioned(say("treasurer.amount"), amountField({ name: "sum", required: true })),
      h("button.button.primary", {}, say("treasurer.fine.choose")),
    ),
  );
  guardEdits(dialog);
}
