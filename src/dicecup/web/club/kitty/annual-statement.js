// The kitty's statement for a season or any other period, to print for the annual meeting.

import { openDialog } from "../../base/dialog.js";
import { h, render } from "../../base/dom.js";
import { complain } from "../../base/toast.js";
import { say } from "../../base/words.js";
import { MOST_AT_ONCE, queryOf } from "../club.js";
import { dayName, locale } from "../format.js";
import { periodBar, periodName } from "../period.js";
import { money } from "./money.js";

/** @import { Accounts, KittyLine } from "../../api.js" */
/** @import { Club } from "../club.js" */
/** @import { Period } from "../period.js" */
/** @typedef {[label: string, ...sums: number[]]} Row */

/** @param {Club} club */
export function openAnnualStatement(club) {
  const dialog = openDialog(say("treasurer.annual.title"));
  // A dialog does not break into pages, so it is a copy behind it that is printed.
  const printout = h(".printout");
  document.body.prepend(printout);
  // Browsers print the address at the foot of each page, and this one holds the club's key.
  history.replaceState(history.state, "", location.pathname);
  dialog.closed.then(() => {
    printout.remove();
    history.replaceState(history.state, "", club.link(club.key));
  });
  const choose = async (/** @type {Period} */ period) => {
    const [accounts, lines] = await Promise.all([club.ask(`/kitty?${queryOf(period)}`), boxLines(club, period)]);
    render(printout, sheet(club, period, accounts, lines));
    dialog.show(
      periodBar({ overview: club.overview, period, choose }),
      sheet(club, period, accounts, lines),
      h(".dialog-foot", {}, h("button.button.primary", { onclick: () => print() }, say("treasurer.annual.print"))),
    );
  };
  choose(club.period).catch((error) => {
    dialog.close();
    complain(error);
  });
}

/**
 * Those that count, oldest first.
 * @param {Club} club
 * @param {Period} period
 */
async function boxLines(club, period) {
  /** @type {KittyLine[]} */
  const all = [];
  for (let more = true; more; ) {
    const page = await club.ask(`/kitty/lines?box=true&${queryOf(period)}&skip=${all.length}&count=${MOST_AT_ONCE}`);
    all.push(...page.lines);
    more = page.more;
  }
  return all.filter(({ struck }) => !struck).reverse();
}

/**
 * @param {Club} club
 * @param {Period} period
 * @param {Accounts} accounts
 * @param {KittyLine[]} lines
 */
function sheet({ overview }, period, accounts, lines) {
  const { cash, cash_carried, paid, income, expenses, charged, kinds } = accounts;
  const total = say("treasurer.annual.total");
  /** @type {(headings: string[], rows: Row[], last: Row) => false | HTMLElement} */
  const table = (headings, rows, last) => rows.length > 0 && sumTable(headings, rows, last, overview);
  /** @type {(isSpent: boolean) => Row[]} */
  const listed = (isSpent) =>
    lines
      .filter(({ kind }) => (kind === "expense") === isSpent)
      .map(({ night, kind, reason, cents }) => [`${dayName(night)} · ${reason || say(`kitty.kind.${kind}`)}`, cents]);
  /** @type {Row[]} */
  const people = accounts.people
    .sort((one, other) => one.name.localeCompare(other.name, locale))
    .map(({ name, carried, charged, paid }) => [name, carried, charged, paid, carried + charged - paid]);
  const carried = accounts.people.reduce((sum, each) => sum + each.carried, 0);
  const last = period.last && period.last < overview.tonight ? period.last : overview.tonight;
  return h(
    "article.annual",
    {},
    h("h2", { dir: "auto" }, overview.settings.name),
    h("p", {}, say("treasurer.annual.covers", { period: periodName(period, overview, true), day: dayName(last) })),
    table(
      [say("treasurer.annual.box"), say("treasurer.amount")],
      [
        [say("treasurer.annual.start"), cash_carried],
        [say("treasurer.annual.payments"), paid],
        [say("treasurer.income.title"), income],
        [say("treasurer.annual.expenses"), 0 - expenses],
      ],
      [say("treasurer.annual.end"), cash],
    ),
    table([say("treasurer.income.title"), say("treasurer.amount")], listed(false), [total, income]),
    table([say("treasurer.annual.expenses"), say("treasurer.amount")], listed(true), [total, expenses]),
    table(
      [say("treasurer.annual.charged"), say("treasurer.amount")],
      Object.entries(kinds).flatMap(([kind, cents]) => (cents ? [[say(`kitty.kind.${kind}`), cents]] : [])),
      [total, charged],
    ),
    table(
      [
        say("club.column.name"),
        say("kitty.kind.carried"),
        say("treasurer.annual.charged"),
        say("treasurer.annual.paid"),
        say("treasurer.annual.owing"),
      ],
      people,
      [total, carried, charged, paid, carried + charged - paid],
    ),
    people.some(([, ...sums]) => Math.min(...sums) < 0) && h("p", {}, say("treasurer.annual.ahead")),
    h(".signatures", {}, h("p", {}, say("treasurer.annual.treasurer")), h("p", {}, say("treasurer.annual.auditor"))),
  );
}

/**
 * @param {string[]} headings
 * @param {Row[]} rows
 * @param {Row} last what they come to
 * @param {import("./money.js").Currency} unit
 */
function sumTable(headings, rows, last, unit) {
  const row = (/** @type {Row} */ [label, ...sums]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, h("bdi", {}, label)),
      sums.map((cents) => h("td", {}, money(cents, unit))),
    );
  const head = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, [...rows, last].map(row)));
}
