// The tap after a fine's: on whoever has to pay. For several, they are ticked and then booked as one.

import { choices } from "../../base/controls.js";
import { openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { complain } from "../../base/toast.js";
import { say } from "../../base/words.js";
import { sayBooked } from "./booking.js";
import { dateField, dateOf } from "./date-field.js";

/**
 * @typedef {object} Payers
 * @property {string[]} names
 * @property {(night?: string) => Promise<string[]>} everyone those of them who are there, or were on an earlier night
 * @property {(names: string[], label: string, night?: string) => Promise<import("../../link/queue.js").Outcome>} book
 * @property {string} [tonight] where a fine can be given an earlier date
 */

const WAYS = /** @type {const} */ (["one", "several", "all-but"]);

/**
 * @param {{ reason: string, sum: string }} fine
 * @param {Payers} payers
 * @returns {Promise<boolean>} whether anyone was chosen
 */
export async function askWhoPays(fine, { names, everyone, book, tonight }) {
  const dialog = openDialog(say("treasurer.fine.who", fine));
  /** @type {{ way: (typeof WAYS)[number], ticked: string[] }} */
  const state = { way: "one", ticked: [] };
  let isChosen = false;
  /** Undefined for tonight, and null if the field objects. */
  const earlierNight = () => {
    const night = tonight && dateOf(/** @type {HTMLInputElement} */ (dialog.body.querySelector("[type=date]")));
    return night === tonight ? undefined : night;
  };
  const pay = async (/** @type {string[]} */ payers) => {
    const night = earlierNight();
    if (night === null) return;
    isChosen = true;
    dialog.close();
    const label = say("treasurer.booking", { ...fine, name: payers });
    if ((await book(payers, label, night)) === "stored")
      sayBooked(say("treasurer.fine.booked", { ...fine, count: payers.length, names: payers }), night);
  };
  const chooseWay = async (/** @type {typeof state.way} */ way) => {
    set({ way, ticked: [] });
    const night = way === "all-but" ? earlierNight() : null;
    const there = night !== null && (await everyone(night).catch(complain));
    if (there && state.way === way) set({ ticked: there });
  };
  const person = (/** @type {string} */ name) => {
    const { way, ticked } = state;
    const onclick = () => {
      if (way === "one") pay([name]);
      else set({ ticked: names.filter((each) => ticked.includes(each) !== (each === name)) });
    };
    const pressed = way === "one" ? null : ticked.includes(name);
    return h("button.button", { key: name, "aria-pressed": pressed, onclick }, h("bdi", {}, name));
  };
  const set = (/** @type {Partial<typeof state>} */ change) => {
    const { way, ticked } = Object.assign(state, change);
    const onchange = () => way === "all-but" && chooseWay(way);
    dialog.show(
      tonight && h("label.labelled", { onchange }, say("club.column.date"), dateField(tonight, tonight)),
      names.length > 1 &&
        choices(
          say("treasurer.fine.choose"),
          WAYS.map((each) => [each, say(`treasurer.fine.${each}`)]),
          way,
          chooseWay,
        ),
      names.length ? h(".payers", {}, names.map(person)) : h("p", {}, say("treasurer.fine.nobody")),
      way !== "one" &&
        h(
          ".dialog-foot.stack",
          {},
          h(
            "button.button.primary",
            { disabled: !ticked.length, onclick: () => pay(ticked) },
            say("treasurer.fine.book", { count: ticked.length, sum: fine.sum }),
          ),
        ),
    );
  };
  set({});
  await dialog.closed;
  return isChosen;
}
