// Before a game that someone seems to have left: whoever starts it says who plays.

import { toggle } from "../base/controls.js";
import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { isAway } from "../table/seats.js";
import { dealtIn, doubtful, FEWEST_PLAYERS } from "../table/starting.js";
import { openLiveDialog } from "./live.js";

/** @param {import("../table/scene.js").Scene} scene */
export function open(scene) {
  /** The seats that play although they seem to have gone. @type {Set<number>} */
  const vouchedFor = new Set();
  return openLiveDialog(scene, say("page.start.roll-call"), ({ close, redraw }) => {
    if (scene.table.running) close();
    const asked = doubtful(scene);
    const out = asked.filter(({ seat }) => !vouchedFor.has(seat));
    const row = (/** @type {import("../api.js").SeatView} */ seat) => {
      const set = (/** @type {boolean} */ on) => {
        vouchedFor[on ? "add" : "delete"](seat.seat);
        redraw();
      };
      const why = say(isAway(scene, seat) ? "page.start.away" : "page.start.idle");
      return toggle(say("page.start.deal-in", seat), vouchedFor.has(seat.seat), set, why);
    };
    const onclick = () => {
      close();
      scene.play("start", { without: out.map(({ seat }) => seat) });
    };
    const label = out.length
      ? say("page.start.without", { count: out.length, name: out[0].name })
      : say("page.lobby.start");
    return [
      h("p.muted", {}, say(asked.length ? "page.start.can-lose" : "page.start.all-here")),
      h("div", {}, asked.map(row)),
      dealtIn(scene.table).length - out.length < FEWEST_PLAYERS
        ? h("p.waiting", {}, say("page.lobby.waiting"))
        : h("button.button.primary.big.roll-call", { onclick }, label),
    ];
  });
}
