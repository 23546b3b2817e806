// The club's private links, to pass on and to keep.

import { choices, menuRow } from "../base/controls.js";
import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { fetchQr, publicLink, qrCode } from "../base/qr.js";
import { randomText, remember } from "../base/storage.js";
import { complain, toast } from "../base/toast.js";
import { say } from "../base/words.js";

/** @import { Club } from "./club.js" */
/** @typedef {"keep" | "look"} Role */

/**
 * @param {Club} club
 * @param {Role} [first] the harmless one, unless the other is new and has to be kept
 */
export async function openLinks(club, first = "look") {
  const dialog = openDialog(say("club.links.title"));
  const roles = /** @type {Role[]} */ (["look", "keep"]);
  let wanted = first;
  const show = async (/** @type {Role} */ role) => {
    wanted = role;
    const link = await publicLink(club.link(role === "keep" ? club.key : club.overview.look_key));
    const rows = await fetchQr(link);
    if (role !== wanted) return;
    dialog.show(
      club.keepsScore &&
        choices(
          say("club.links.title"),
          roles.map((each) => [each, say(`club.links.${each}`)]),
          role,
          (chosen) => show(chosen).catch(complain),
        ),
      h("p", {}, say(`club.links.${role}-about`)),
      h(".link-qr", {}, qrCode(rows, say("club.links.qr"))),
      linkLine(link, say(`club.links.${role}`)),
      club.keepsScore &&
        menuRow(
          "lock",
          say("club.links.renew"),
          async () => (await renew(club)) && show("keep"),
          say("club.links.renew-hint"),
        ),
    );
  };
  await show(first).catch(complain);
}

/**
 * @param {string} link
 * @param {string} label
 */
export function linkLine(link, label) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    /** @type {HTMLFormElement} */ (event.currentTarget).link.select();
    // On plain http there is no clipboard object, but the old command still works.
    if (document.execCommand("copy")) toast(say("club.links.copied"));
  };
  return h(
    "form.line-form",
    { onsubmit, key: link },
    h("input.field", { name: "link", readonly: true, value: link, "aria-label": label }),
    h("button.button.primary", {}, say("club.links.copy")),
  );
}

/** @param {Club} club */
async function renew(club) {
  const code = club.overview.tables[0]?.code;
  const means = [
    say("club.links.renew-means"),
    code ? say("club.links.renew-cuts-off", { code }) : say("club.links.renew-tables"),
  ];
  if (!(await confirmed(say("club.links.renew-sure"), say("club.links.renew"), means.join(" ")))) return false;
  // If an earlier try arrived unanswered, its key is now the only one that works, and must be taken up first.
  await club.load();
  const key = randomText(16);
  remember(`club-next-key.${club.id}`, key);
  await club.ask("/links", { body: { key } });
  await club.load();
  return true;
}
