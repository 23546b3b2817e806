// At a server's table whose signal has gone, the offer to play on with this phone. It needs none of the app's Python.

import { homeAddress } from "../base/addresses.js";
import { every, h, loadStyle, render } from "../base/dom.js";
import { recall, remember } from "../base/storage.js";
import { loadWords, say } from "../base/words.js";
import { asFed, clubsSeen } from "../club/last-seen.js";
import { canKeep, marked } from "./cache.js";

/** Most gaps in a bar's Wi-Fi are shorter. */
const GONE_AFTER_MS = 2000;

/**
 * @param {import("../table/table.js").Table} table
 * @param {HTMLElement} screen
 */
export async function offerToCarryOn(table, screen) {
  await Promise.all([loadWords("app"), loadStyle(new URL("app.css", import.meta.url))]);
  if (!screen.isConnected) return;
  const offer = document.body.appendChild(h("aside.app-carry-on"));
  let [onlineAt, isPlayable] = [performance.now(), false];
  const draw = async () => {
    if (table.online) {
      onlineAt = performance.now();
      return render(offer);
    }
    isPlayable ||= canKeep && Boolean(await marked("current"));
    const noted = recall("carry-on", /** @type {any} */ ({}));
    const isGone = performance.now() - onlineAt > GONE_AFTER_MS && !table.gone && noted.code === table.code;
    render(offer, isGone && isPlayable && offerFor(noted));
    // A tally's tap is how most find out that the signal has gone, and its notice takes the same place.
    offer.style.marginTop = `${document.querySelector(".queue")?.clientHeight ?? 0}px`;
  };
  table.watch(() => note(table));
  note(table);
  every(250, draw);
}

/** @param {{ code: string, club?: { name: string }, needsLink: boolean }} noted */
const offerFor = ({ code, club, needsLink }) =>
  h(
    "a.button.primary",
    { href: `${homeAddress}?from=${code}` },
    say("app.carry-on.action"),
    h("small", {}, club ? say("app.carry-on.for-club", club) : say(`app.carry-on.${needsLink ? "no-link" : "about"}`)),
  );

/** It is kept, so that the offer outlasts a reload. @param {import("../table/table.js").Table} table */
function note({ code, view, belongs }) {
  if (!view || !belongs || view.tournament) return;
  const seats = view.seats
    .filter(({ left }) => !left)
    .map(({ name, person, bot, sitting_out, house }) => ({ name: person ?? name, bot, sitting_out, house }));
  const club = view.club ? clubOf(code) : undefined;
  const noted = { code, settings: view.settings, seats, club, needsLink: view.club && !club };
  if (JSON.stringify(noted) !== JSON.stringify(recall("carry-on", null))) remember("carry-on", noted);
}

/** If this phone keeps score there. @param {string} code */
function clubOf(code) {
  const link = recall(`club-of.${code}`, "");
  const seen = clubsSeen().find(
    ({ id, overview }) =>
      overview.role === "keep" && (link.includes(id) || overview.tables.some((each) => each.code === code)),
  );
  return seen && asFed(seen);
}
