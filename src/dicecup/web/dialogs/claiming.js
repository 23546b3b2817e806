// Carrying on without a phone that has gone: taking its place, taking a place back, or going on at a copy.

import { go, tableAddress } from "../base/addresses.js";
import { asked } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { keepTableKey, recall } from "../base/storage.js";
import { complain, toast } from "../base/toast.js";
import { loadWords, say } from "../base/words.js";

/** @typedef {import("../table/table.js").Table} Table */

/**
 * For the place of that seat's phone, or else for the host's role. A phone that was replaced gets its own back.
 * @param {Table} table
 * @param {number} [seat]
 */
export async function claim(table, seat) {
  let wasShown = false;
  const unwatch = table.watch(() => {
    const isGranted = seat ? table.you.seats.includes(seat) : table.you.host;
    const isAnswered = wasShown && !table.view.claim && !isGranted;
    if (isAnswered) toast(say("page.claim.answered"));
    if (isAnswered || isGranted) unwatch();
    wasShown = Boolean(table.view.claim);
  });
  const dialogs = document.querySelectorAll("dialog");
  const clubKey = recall(`club-of.${table.code}`, "").split(".").at(-1);
  await table.request("claims", { seat, club_key: clubKey }).catch((error) => {
    unwatch();
    throw error;
  });
  // What happens next is on the table's screen.
  for (const dialog of dialogs) dialog.close();
}

/**
 * @param {Table} table
 * @param {number} [seat] the player's own
 */
export async function carryOnAtCopy(table, seat) {
  const { view, running } = table;
  const notes = ["about", running && !view.game?.real_dice && "begins-again", view.club && "no-club"];
  const about = notes.flatMap((note) => (note ? say(`page.copy.${note}`) : [])).join(" ");
  const goesOn = await asked(say("page.copy.action"), about, [
    { label: say("page.cancel"), answer: false },
    { label: say("page.copy.confirm"), answer: true, kind: "primary" },
  ]);
  if (!goesOn) return;
  const { code, key } = await table.request("copies", { seat });
  keepTableKey(code, key);
  go(tableAddress(code));
}

/** @param {Table} table */
export async function offerToTakeBack(table) {
  await loadWords("dialogs");
  const takesBack = await asked(say("page.claim.replaced"), say("page.claim.replaced-about"), [
    { label: say("page.ok"), answer: false },
    { label: say("page.people.take-back"), answer: true },
  ]);
  if (takesBack && table.you.replaced) await claim(table).catch(complain);
}

/** Over the bar, so that no button moves. @param {import("../table/scene.js").Scene} scene */
export function claimNotice(scene) {
  const { view, you, now, gone } = scene.table;
  const seat = view?.seats.find(({ seat }) => seat === view.claim?.seat);
  if (!seat || !view.claim || gone) return undefined;
  const left = Math.max(0, Math.ceil(view.claim.at - now));
  return h(
    ".claim",
    {},
    h("span", { role: "alert" }, say("page.claim.host", seat)),
    h("b", {}, `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`),
    you.host && h("button.button", { onclick: () => scene.ask({ move: "reopen" }) }, say("page.claim.refuse")),
  );
}
