// The club's fines, at one of its tables: the host books them for anyone, and everyone else for themselves.

import { openDialog } from "../base/dialog.js";
import { h, loadStyle } from "../base/dom.js";
import { isolate, loadWords, say } from "../base/words.js";
import { bookLine, fineChips, takeBackButton } from "../club/kitty/booking.js";
import { money } from "../club/kitty/money.js";
import { askWhoPays } from "../club/kitty/who-pays.js";
import { request } from "../link/link.js";
import { enqueue } from "../link/queue.js";

/** @import { BookingView, TableFines } from "../api.js" */
/** @import { Scene } from "../table/scene.js" */

const NEWS_MS = 5000;

/** @param {Scene} scene */
export async function open({ table }) {
  /** @type {(route?: string, options?: Parameters<typeof request>[1]) => Promise<TableFines>} */
  const ask = (route = "", options = {}) =>
    request(`/api/tables/${table.code}/fines${route}`, { key: table.key, ...options });
  const style = loadStyle(new URL("../club/kitty/kitty.css", import.meta.url));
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
      const seatsOf = (/** @type {string[]} */ payers) => payers.map((name) => seats[names.indexOf(name)].seat);
      askWhoPays(
        { reason, sum: money(cents, fines) },
        {
          names,
          everyone: async () => names,
          book: async (payers, label) => {
            const body = { reason, seats: seatsOf(payers) };
            const outcome = await enqueue({ place: table.path, route: "/fines", key: table.key, body, label });
            changes += 1;
            look();
            return outcome;
          },
        },
      );
    };
    const line = (/** @type {BookingView} */ { id, names, reason, cents, struck }) => {
      const booking = { sum: money(cents, fines), struck, shared: names.length };
      const flip = () => change(`/${id}`, { method: "PATCH", body: { struck: !struck } });
      return bookLine(
        { ...booking, key: id, what: [h("bdi", {}, names.map(isolate).join(", ")), ": ", h("bdi", {}, reason)] },
        table.you.host && takeBackButton({ ...booking, name: names, reason }, flip),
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
