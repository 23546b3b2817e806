// Getting a club off this phone: to the server, or at least out of a Safari tab.

import { go, pageAddress } from "../base/addresses.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { remember } from "../base/storage.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { clubFrom } from "../club/founding.js";
import { forgetClub } from "../club/keyring.js";
import { isReachable, request as overHttp } from "../link/http.js";
import { request } from "../link/link.js";

const PATIENCE_MS = 4000;

/** @param {import("../club/club.js").Club} club */
export function openMove(club) {
  const move = async () => {
    if (!(await isReachable(PATIENCE_MS))) return toast(say("app.move.needs-signal"));
    await club.load();
    const views = await Promise.all(club.overview.tables.map(({ code }) => request(`/api/tables/${code}`)));
    if (views.some(({ game, over }) => game && !over)) return toast(say("app.move.under-way"));
    const file = new File([JSON.stringify(await club.ask("/export/club.json"))], club.id);
    const { id, key } = await clubFrom(file, overHttp);
    // Whoever has given up waiting may have entered more since, which the server's copy lacks.
    if (!dialog.body.isConnected) return overHttp(`/api/clubs/${id}`, { method: "DELETE", key }).catch(() => {});
    // With links that nobody has, the book that stays behind takes no more entries, from its tables either.
    await club.ask("/links", { body: {} });
    forgetClub(club);
    remember("club-is-new", id);
    go(pageAddress("club", `${id}.${key}`), { replace: true });
  };
  const dialog = openDialog(
    say("app.move.title"),
    h("p", {}, say("app.move.about", { host: location.host })),
    h("button.button.primary.big", { onclick: move }, say("app.move.action")),
  );
}
