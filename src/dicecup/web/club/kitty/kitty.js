// The kitty as it stands today: the box, the fines to book, who owes what, the latest night, and the latest lines of the book.

import { openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { say } from "../../base/words.js";
import { captioned } from "../widgets.js";
import { amountField, amountOf } from "./amount-field.js";
import { fineChips } from "./booking.js";
import { boxRow } from "./box.js";
import { lineList } from "./lines.js";
import { money } from "./money.js";
import { nightRow } from "./night.js";
import { debtText, openStatement } from "./statement.js";
import { reasonField, reasonOf } from "./sum-form.js";
import { askWhoPays } from "./who-pays.js";

/** @import { Club } from "../club.js" */

/** @param {Club} club */
export function kittyView(club) {
  const { kitty, overview } = club;
  if (!kitty) return null;
  const countsAbsence = Boolean(overview.settings.fines?.absent || kitty.balances.kinds.absent);
  return [
    boxRow(club, kitty.balances.cash),
    club.keepsScore &&
      h(
        ".fines",
        { role: "group", "aria-label": say("treasurer.fine.title") },
        fineChips(overview.settings.fines?.list ?? {}, overview, (reason, cents) => bookFine(club, reason, cents)),
        h("button.fine", { onclick: () => openOtherFine(club) }, icon("plus"), say("treasurer.fine.other")),
      ),
    countsAbsence && nightRow(club, kitty.night),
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
 * @param {import("../../api.js").Accounts} kitty
 */
function balances(club, { people }) {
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
    h("p.muted.totals", {}, say("treasurer.totals", { open: money(open, overview) })),
  );
}

/**
 * @param {Club} club
 * @param {string} reason
 * @param {number} cents
 */
function bookFine(club, reason, cents) {
  const [{ here, people, tonight }, { tables }] = [club.overview, club];
  const [regulars, guests] = [true, false].map((kind) =>
    people.filter(({ regular }) => regular === kind).map(({ name }) => name),
  );
  // Those who sit at a table are there before their first game has ended.
  const seated = tables.flatMap(({ players }) => players).filter((name) => people.some((each) => each.name === name));
  const there = [...new Set([...here, ...seated])];
  return askWhoPays(
    { reason, sum: money(cents, club.overview) },
    {
      tonight,
      names: [...new Set([...there, ...regulars, ...guests])],
      everyone: async (night) => {
        const present = night ? (await club.ask(`/nights/${night}`)).present : there;
        return present.length ? present : regulars;
      },
      book: (names, label, night) => club.enter("/bookings", { names, kind: "fine", cents, reason, night }, label),
    },
  );
}

/** A fine that is not on the list. @param {Club} club */
function openOtherFine(club) {
  /** @param {SubmitEvent} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    const { reason, sum } = /** @type {HTMLFormElement} */ (event.currentTarget);
    const why = reasonOf(reason);
    const cents = why && amountOf(sum, club.overview.digits, 1);
    if (cents && (await bookFine(club, why, cents))) dialog.close();
  };
  const dialog = openDialog(
    say("treasurer.fine.other"),
    h(
      "form.stack",
      { onsubmit },
      reasonField(),
      captioned(say("treasurer.amount"), amountField({ name: "sum" })),
      h("button.button.primary", {}, say("treasurer.fine.choose")),
    ),
  );
  dialog.guard();
}
