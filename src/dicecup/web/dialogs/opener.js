// Real dice are rolled off faster than they are tapped in, so the table may just say who opens.

import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { dealtIn } from "../table/starting.js";
import { openLiveDialog } from "./live.js";

/** @param {import("../table/scene.js").Scene} scene */
export function open(scene) {
  return openLiveDialog(scene, say("page.real.who-opens"), ({ close }) => {
    if (scene.table.running) close();
    const start = (/** @type {number | undefined} */ seat) => () => {
      close();
      scene.play("start", { seat });
    };
    const players = dealtIn(scene.table);
    return [
      h(
        ".openers",
        {},
        players.map(({ seat, name }) => h("button.button.primary", { onclick: start(seat) }, h("bdi", {}, name))),
      ),
      !scene.table.view.no_roll_off &&
        h("button.button", { onclick: start(undefined) }, icon("die"), say("page.real.roll-off")),
    ];
  });
}
