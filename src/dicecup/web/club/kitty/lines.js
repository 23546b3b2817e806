// The lines of the kitty's book, as the club's page lists them.

import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { dayName } from "../format.js";
import { part } from "../widgets.js";
import { bookLine, takeBackButton } from "./booking.js";
import { money } from "./money.js";

/** @import { KittyLine, Statement } from "../../api.js" */
/** @import { Club } from "../club.js" */

const LINES_A_PAGE = 30;

/**
 * Keeps one person's lines, or the box's, up to date while a dialog is open.
 * @param {Club} club
 * @param {{ name: string } | { box: "true" }} whose
 * @param {Promise<unknown>} until
 * @param {() => void} redraw
 * @returns {() => import("../../base/dom.js").Child} draws them
 */
export function followLines(club, whose, until, redraw) {
  /** @type {Statement} */
  let book = { lines: [], more: false };
  const route = (skip = 0) =>
    `/kitty/lines?${new URLSearchParams({ ...whose, skip: `${skip}`, count: `${LINES_A_PAGE}` })}`;
  const showEarlier = async () => {
    const shown = book;
    const { lines, more } = await club.ask(route(shown.lines.length));
    if (shown === book) book = { lines: [...shown.lines, ...lines], more };
    redraw();
  };
  club.follow(route(), until, (fresh) => {
    book = fresh;
    redraw();
  });
  return () => [
    book.lines.length > 0 && part(say("treasurer.why"), lineList(club, book.lines, false)),
    book.more && h("button.button", { onclick: showEarlier }, say("treasurer.earlier")),
  ];
}

/**
 * @param {Club} club
 * @param {KittyLine[]} lines
 * @param {boolean} withNames
 */
export function lineList(club, lines, withNames) {
  const entry = (/** @type {KittyLine} */ line, /** @type {number} */ nth) => {
    const { night, kind, cents, reason, booking, struck, shared } = line;
    const kindName = say(`kitty.kind.${kind}`);
    const [name, what] = [line.name ?? kindName, reason || kindName];
    const sum = money(cents, club.overview);
    const strike = () => club.change(`/bookings/${booking}`, { struck: !struck }, { method: "PATCH" });
    return bookLine(
      {
        key: booking === null ? `line ${nth}` : `${booking} ${name}`,
        what: [withNames && name !== what && [h("bdi", {}, name), ": "], h("bdi", {}, what)],
        detail: dayName(night, kind === "dues" ? { month: "long", year: "numeric" } : undefined),
        sum: kind === "payment" || kind === "expense" ? `−${sum}` : sum,
        struck,
        shared,
      },
      club.keepsScore &&
        (booking === null
          ? h("span.icon-button")
          : takeBackButton({ name, reason: what, sum, struck, shared }, strike)),
    );
  };
  return h("ol.book", {}, lines.map(entry));
}
