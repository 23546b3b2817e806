// The tournament's two links: the players' to pass on, and the organiser's to keep.

import { go } from "../base/addresses.js";
import { choices, menuRow } from "../base/controls.js";
import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { randomText, remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { linkLine } from "../club/links.js";
import { codeFor, linkFor } from "./codes.js";
import { nextKey } from "./keyring.js";

/** @import { Tournament } from "./tournament.js" */
/** @typedef {"look" | "organiser"} Role */

const ROLES = /** @type {Role[]} */ (["look", "organiser"]);

/**
 * @param {Tournament} tournament
 * @param {Role} [role] the harmless one, unless the other is new and has to be kept
 */
export function openLinks(tournament, role = "look") {
  const title = say("tournament.links.title");
  const dialog = openDialog(title);
  const draw = (wanted = role) => {
    role = wanted;
    const path = tournament.link(role === "organiser" ? tournament.key : tournament.view.look_key);
    const code = codeFor(path, say("club.links.qr"), draw);
    const link = linkFor(path);
    dialog.show(
      tournament.organises &&
        choices(
          title,
          ROLES.map((each) => [each, say(`tournament.links.${each}`)]),
          role,
          draw,
        ),
      h("p", {}, say(`tournament.links.${role}-about`)),
      h(".link-qr", {}, code),
      link && linkLine(link, say(`tournament.links.${role}`)),
      tournament.organises &&
        menuRow("lock", say("club.links.renew"), () => renew(tournament), say("club.links.renew-hint")),
    );
  };
  draw();
}

/** @param {Tournament} tournament */
async function renew(tournament) {
  if (!(await confirmed(say("club.links.renew-sure"), say("club.links.renew"), say("tournament.links.renew-means"))))
    return;
  const key = nextKey(tournament) || randomText(16);
  remember(`tournament-next-key.${tournament.key}`, key);
  remember("tournament-is-new", tournament.id);
  await tournament.ask("/links", { body: { key } });
  go(tournament.link(key), { replace: true });
}
