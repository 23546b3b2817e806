// The tap after a fine's: on whoever has to pay. For several, they are ticked and then booked as one.

import { choices } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { complain } from "../base/toast.js";
import { say } from "../base/words.js";
import { bookingProblem, bookingSender, sayBooked } from "./booking.js";
import { dateField, dateOf } from "./date-field.js";

/**
 * @typedef {object} Payers
 * @property {string[]} names
 * @property {(night?: string) => Promise<string[]>} everyone those of them who are there, or were on an earlier night
 * @property {(id: string, names: string[], night?: string) => Promise<unknown>} book
 * @property {string} [tonight] where a fine can be given an earlier date
 */

const WAYS = /** @type {const} */ (["one", "several", "all-but"]);

/**
 * @param {string} place the club's id or the table's code
 * @param {{ reason: string, sum: string }} fine
 * @param {Payers} payers
 * @returns {Promise<boolean>} whether it was booked
 */
export async function askWhoPays(place, fine, { names, everyone, book, tonight }) {
  const dialog = openDialog(say("treasurer.fine.who", fine));
  const send = bookingSender(place);
  /** @type {{ way: (typeof WAYS)[number], ticked: string[], isSending: boolean, problem: unknown }} */
  const state = { way: "one", ticked: [], isSending: false, problem: null };
  let isBooked = false;
  /** Undefined for tonight, and null if the field objects. */
  const earlierNight = () => {
    const night = tonight && dateOf(/** @type {HTMLInputElement} */ (dialog.body.querySelector("[type=date]")));
    return night === tonight ? undefined : night;
  };
  const pay = async (/** @type {string[]} */ payers) => {
    const night = earlierNight();
    if (state.isSending || night === null) return;
    set({ isSending: true, problem: null });
    try {
      // For several, whoever they are, so that another tick after a lost answer does not fine the rest twice.
      isBooked = await send(["fine", fine.reason, state.way === "one" && payers[0]], (id) => book(id, payers, night));
      dialog.close();
      if (isBooked) sayBooked(say("treasurer.fine.booked", { ...fine, count: payers.length, names: payers }), night);
    } catch (problem) {
      set({ isSending: false, problem });
    }
  };
  const chooseWay = async (/** @type {typeof state.way} */ way) => {
    set({ way, ticked: [] });
    const night = way === "all-but" ? earlierNight() : null;
    const there = night !== null && (await everyone(night).catch(complain));
    if (there && state.way === way) set({ ticked: there });
  };
  const person = (/** @type {string} */ name) => {
    const { way, ticked, isSending } = state;
    const onclick = () => {
      if (way === "one") pay([name]);
      else set({ ticked: names.filter((each) => ticked.includes(each) !== (each === name)) });
    };
    const pressed = way === "one" ? null : ticked.includes(name);
    return h(
      "button.button",
      { key: name, "aria-disabled": isSending, "aria-pressed": pressed, onclick },
      h("bdi", {}, name),
    );
  };
  const set = (/** @type {Partial<typeof state>} */ change) => {
    const { way, ticked, isSending, problem } = Object.assign(state, change);
    const onchange = () => way === "all-but" && chooseWay(way);
    const notice = problem !== null && bookingProblem(problem, dialog);
    dialog.show(
      way === "one" && notice,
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
          notice,
          h(
            "button.button.primary",
            { disabled: !ticked.length, "aria-disabled": isSending, onclick: () => pay(ticked) },
            say("treasurer.fine.book", { count: ticked.length, sum: fine.sum }),
          ),
        ),
    );
  };
  set({});
  await dialog.closed;
  return isBooked;
}
