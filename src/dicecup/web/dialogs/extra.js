// An extra round on someone's tab: who, and what for.

import { choices, lineForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { hasText, loadWords, say } from "../base/words.js";
import { keepAndSend } from "../table/ticks.js";
import { openLiveDialog } from "./live.js";

const LONGEST_REASON = 60;

/**
 * @param {Pick<import("../table/scene.js").Scene, "table">} scene
 * @param {number} [seat]
 */
export async function open({ table }, seat) {
  await loadWords("panels");
  let isSent = false;
  return openLiveDialog({ table }, say("bar.extra"), ({ close, redraw }) => {
    /** @param {string} reason */
    const charge = async (reason) => {
      if (isSent || seat === undefined) return;
      isSent = true;
      redraw();
      const name = table.view.seats.find((each) => each.seat === seat)?.name;
      isSent = await keepAndSend(table, { move: "extra", seat, reason });
      if (!isSent) return redraw();
      close();
      // The table's own word of it has gone with this dialog.
      toast(say("bar.charged", { name, reason }));
    };
    const choose = (/** @type {number | undefined} */ chosen) => {
      seat = chosen;
      redraw();
    };
    const seats = table.view.seats.filter(({ left }) => !left);
    const usual = ["extra.reason.off-the-table", `extra.reason.${table.view.settings.game}`].filter(hasText);
    return [
      h("h3", {}, say("extra.who")),
      choices(
        say("extra.who"),
        seats.map((each) => [each.seat, h("bdi", {}, each.name)]),
        seat,
        choose,
      ),
      seat !== undefined && [
        h("h3", { key: "why" }, say("extra.why")),
        usual.map((key) =>
          h("button.button", { key, "aria-disabled": isSent, onclick: () => charge(say(key)) }, say(key)),
        ),
        lineForm({ label: say("extra.other"), action: say("extra.add"), maxlength: LONGEST_REASON, submit: charge }),
      ],
      h("small", { role: "status" }, isSent && say(table.online ? "page.tab.saving" : "page.tab.unsaved")),
    ];
  });
}
