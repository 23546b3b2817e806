// An extra round on someone's tab: who, and what for.

import { choices, lineForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { hasText, loadWords, say } from "../base/words.js";
import { enter } from "../table/entries.js";
import { openLiveDialog } from "./live.js";

const LONGEST_REASON = 60;

/**
 * @param {Pick<import("../table/scene.js").Scene, "table">} scene
 * @param {number} [seat]
 */
export async function open({ table }, seat) {
  await loadWords("panels");
  return openLiveDialog({ table }, say("bar.extra"), ({ close, redraw }) => {
    /** @param {string} reason */
    const charge = async (reason) => {
      const name = table.view.seats.find((each) => each.seat === seat)?.name;
      const label = say("bar.charged", { name, reason });
      const outcome = await enter(table, { move: "extra", seat, reason }, label);
      if (outcome !== "refused") close();
      // The table's own word of it may have gone with this dialog.
      if (outcome === "stored") toast(label);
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
        usual.map((key) => h("button.button", { key, onclick: () => charge(say(key)) }, say(key))),
        lineForm({ label: say("extra.other"), action: say("extra.add"), maxlength: LONGEST_REASON, submit: charge }),
      ],
    ];
  });
}
