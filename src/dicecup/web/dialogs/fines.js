// The club's fines, at one of its tables: the host books them for anyone, and everyone else for themselves.

import { confirmed, openDialog } from "../base/dialog.js";
import { h, loadStyle } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/toast.js";
import { loadWords, say } from "../base/words.js";
import { askWhoPays, bookLine, fineChips } from "../club/booking.js";
import { money } from "../club/money.js";
import { request } from "../link/link.js";

/** @import { BookingView, TableFines } from "../api.js" */
/** @import { Scene } from "../table/scene.js" */

const NEWS_MS = 5000;

/** @param {Scene} scene */
export async function open({ table }) {
  /** @type {(route?: string, options?: Parameters<typeof request>[1]) => Promise<TableFines>} */
  const ask = (route = "", options = {}) =>
    request(`/api/tables/${table.code}/fines${route}`, { key: table.key, ...options });
  const style = loadStyle(new URL("../club/kitty.css", import.meta.url));
  const [first] = await Promise.all([ask(), loadWords("club", "kitty", "treasurer"), style]);
  const dialog = openDialog(say("treasurer.fine.title"));
  let changes = 0;
  /** @type {(route: string, options: Parameters<typeof request>[1]) => Promise<void>} */
  const change = async (route, options) => {
    const fines = await ask(route, options);
    changes += 1;
    show(fines);
  };
  const show = (/** @type {TableFines} */ fines) => {
    const book = (/** @type {string} */ reason, /** @type {number} */ cents) => {
      const { you, view } = table;
      const seats = view.seats.filter(({ seat, bot, left }) => !bot && !left && (you.host || you.seats.includes(seat)));
      const names = seats.map(({ name }) => name);
      askWhoPays(table.code, { reason, sum: money(cents, fines) }, names, (name, id) =>
        change("", { body: { id, reason, seat: seats[names.indexOf(name)].seat } }),
      );
    };
    const line = (/** @type {BookingView} */ { id, name, reason, cents, struck }) => {
      const sum = money(cents, fines);
      const [action, booked] = [
        say(struck ? "treasurer.count-again" : "treasurer.take-back"),
        say("treasurer.booking", { name, reason, sum }),
      ];
      const onclick = async () => {
        if (await confirmed(booked, action))
          change(`/${id}`, { method: "PATCH", body: { struck: !struck } }).catch(complain);
      };
      return bookLine(
        { key: id, what: [h("bdi", {}, name), ": ", h("bdi", {}, reason)], sum, struck },
        table.you.host &&
          h("button.icon-button", { onclick, "aria-label": `${action}: ${booked}` }, icon(struck ? "plus" : "undo")),
      );
    };
    const chips = fineChips(fines.list, fines, book);
    dialog.show(
      fines.booked.length > 0 &&
        h(
          "section.paper.booked",
          { tabindex: 0, "aria-label": say("treasurer.latest") },
          h("ol.book", {}, fines.booked.map(line)),
        ),
      chips.length ? h(".fines", {}, chips) : h("p", {}, say("treasurer.fine.none")),
    );
  };
  show(first);
  // What others book is not in the table's own news. An answer from before this phone's latest booking is stale.
  const look = async () => {
    const before = changes;
    const fines = await ask().catch(() => null);
    if (fines && before === changes) show(fines);
  };
  const timer = setInterval(look, NEWS_MS);
  dialog.closed.then(() => clearInterval(timer));
}
