// What one person owes and why, their payments, and taking back a wrong booking.

import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { amountField, amountOf } from "./amount-field.js";
import { bookingProblem, bookingSender, bookLine } from "./booking.js";
import { dayName } from "./format.js";
import { fieldText, money } from "./money.js";
import { once, part } from "./widgets.js";

/** @import { KittyLine, Statement } from "../api.js" */
/** @import { Club } from "./club.js" */

const LINES_A_PAGE = 30;

/**
 * @param {Club} club
 * @param {string} name
 */
export function openStatement(club, name) {
  const dialog = openDialog(say("treasurer.statement", { name }));
  const send = bookingSender(club.id);
  /** @type {Statement | undefined} */
  let book;
  let due = 0;
  /** @type {unknown} */
  let problem = null;
  const route = (skip = 0) =>
    `/kitty/lines?${new URLSearchParams({ name, skip: `${skip}`, count: `${LINES_A_PAGE}` })}`;
  const pay = once(async (/** @type {number} */ cents) => {
    try {
      due = cents;
      // Whatever the sum, so that changing it after a lost answer does not make a second payment unseen.
      const payment = (/** @type {string} */ id) => club.change("/bookings", { id, name, kind: "payment", cents });
      if (!(await send(["payment", name], payment))) return;
      dialog.close();
      toast(say("treasurer.payment.booked", { name, sum: money(cents, club.overview) }));
    } catch (error) {
      problem = error;
      show();
      club.load().catch(() => {});
    }
  });
  const showEarlier = once(async () => {
    const shown = book;
    const { lines, more } = await club.ask(route(shown?.lines.length));
    if (shown && shown === book) book = { lines: [...shown.lines, ...lines], more };
    show();
  });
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
      problem !== null && bookingProblem(problem, dialog),
      club.keepsScore && paymentForm(due || owes, club.overview.digits, pay),
      book && book.lines.length > 0 && part(say("treasurer.why"), lineList(club, book.lines, false)),
      book?.more && h("button.button", { onclick: showEarlier }, say("treasurer.earlier")),
    );
  };
  show();
  club.follow(route(), dialog.closed, (fresh) => {
    book = fresh;
    show();
  });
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

/**
 * @param {number} due the sum that it starts with
 * @param {number} digits
 * @param {(cents: number) => unknown} pay
 */
function paymentForm(due, digits, pay) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const cents = amountOf(/** @type {HTMLFormElement} */ (event.currentTarget).sum, digits, 1);
    if (cents) pay(cents);
  };
  const label = say("treasurer.amount");
  return h(
    "form.line-form",
    { onsubmit },
    amountField({
      name: "sum",
      value: fieldText(due, digits),
      "aria-label": label,
      placeholder: label,
      required: true,
    }),
    h("button.button.primary", {}, say("treasurer.payment.book")),
  );
}

/**
 * @param {Club} club
 * @param {KittyLine[]} lines
 * @param {boolean} withNames
 */
export function lineList(club, lines, withNames) {
  const entry = (/** @type {KittyLine} */ line, /** @type {number} */ nth) => {
    const { night, name, kind, cents, reason, booking, struck } = line;
    const what = reason || say(`kitty.kind.${kind}`);
    const sum = money(cents, club.overview);
    return bookLine(
      {
        key: booking ?? `line ${nth}`,
        what: withNames ? [h("bdi", {}, name), ": ", h("bdi", {}, what)] : h("bdi", {}, what),
        detail: dayName(night),
        sum: kind === "payment" ? `−${sum}` : cents ? sum : "",
        struck,
      },
      club.keepsScore &&
        (booking === null ? h("span.icon-button") : takeBackButton(club, line, { name, reason: what, sum })),
    );
  };
  return h("ol.book", {}, lines.map(entry));
}

/**
 * @param {Club} club
 * @param {KittyLine} line
 * @param {{ name: string, reason: string, sum: string }} facts
 */
function takeBackButton(club, { booking, struck }, facts) {
  const action = say(struck ? "treasurer.count-again" : "treasurer.take-back");
  const booked = say("treasurer.booking", facts);
  const onclick = once(async () => {
    if (!(await confirmed(booked, action))) return;
    await club.change(`/bookings/${booking}`, { struck: !struck }, { method: "PATCH" });
  });
  return h("button.icon-button", { onclick, "aria-label": `${action}: ${booked}` }, icon(struck ? "plus" : "undo"));
}
