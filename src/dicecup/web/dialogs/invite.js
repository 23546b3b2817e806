// Bringing others to the table: the QR code, the link, and the view for a TV.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { linkToShare } from "../base/link-to-share.js";
import { publicLink } from "../base/qr.js";
import { say } from "../base/words.js";
import { invitation, toType } from "../between/lobby.js";
import { loadBetweenStyle } from "../table/filling.js";
import { openLiveDialog } from "./live.js";

/** @param {import("../table/scene.js").Scene} scene */
export async function open(scene) {
  const path = `/t/${scene.table.code}`;
  const [link] = await Promise.all([publicLink(path), loadBetweenStyle()]);
  return openLiveDialog(scene, say("page.invite.title"), ({ redraw }) => [
    invitation({ view: scene.view, draw: redraw }),
    scene.view.settings.locked && h("p", {}, say("page.lobby.locked")),
    linkToShare(link),
    h(
      "a.row",
      { href: `${path}/screen`, target: "_blank" },
      icon("tv"),
      h("span.grow", {}, say("page.invite.screen"), h("small", {}, toType(`${link}/screen`))),
    ),
  ]);
}
