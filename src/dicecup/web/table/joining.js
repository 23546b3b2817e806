// Taking a seat: for oneself, for a friend on the same phone, or for a bot.

import { lineForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { say } from "../base/words.js";
import { Refusal } from "../link/link.js";
import { opens } from "./dialogs.js";

/** @typedef {import("./scene.js").Scene} Scene */

/** The seat whose name this phone, which has none, tried to sit down under. @type {number | undefined} */
let namesake;
addEventListener("left", () => {
  namesake = undefined;
});

/** For someone who is not at the table yet. @param {Scene} scene */
export function joining(scene) {
  const { table, view, running } = scene;
  if (table.asleep) return h("p.waiting", {}, say("page.lobby.asleep"));
  if (view.settings.locked)
    return [
      h("p.thumb-bar-note", {}, say("page.lobby.locked")),
      h("button.button", { onclick: opens("people", scene) }, icon("phone"), say("page.own-seat.sit-here")),
    ];
  const regulars = view.seats.filter(({ unclaimed, left }) => unclaimed && !left);
  const own = view.seats.find(({ seat, left }) => seat === namesake && !left);
  return [
    own
      ? h(
          "button.button",
          { onclick: opens("own-seat", scene, own.seat) },
          icon("phone"),
          say("page.own-seat.offer", own),
        )
      : running && h("p.thumb-bar-note", {}, say("page.lobby.next-game")),
    regulars.length > 0 &&
      h(
        ".regulars",
        {},
        regulars.map(({ name }) =>
          h("button.button", { onclick: () => sitDown(scene, name) }, say("page.lobby.i-am", { name })),
        ),
      ),
    nameForm(scene),
  ];
}

/** @param {Scene} scene */
export function nameForm(scene) {
  const isFirst = scene.table.you.seats.length === 0;
  const form = lineForm({
    label: say(isFirst ? "page.lobby.your-name" : "page.lobby.another-name"),
    action: isFirst ? say("page.lobby.sit-down") : [icon("plus"), h("span.unseen", {}, say("page.lobby.add"))],
    value: isFirst ? recall("name", "") : "",
    autocapitalize: "words",
    // The next name need not wait for this one's answer.
    submit: (_, { line }) => void sitDownFrom(scene, line),
  });
  form.classList.toggle("lesser", !isFirst);
  return form;
}

/**
 * @param {Scene} scene
 * @param {HTMLInputElement} field
 */
export async function sitDownFrom(scene, field) {
  const name = field.value;
  const isSeated = await sitDown(scene, name);
  // The next name may be half typed by now.
  if (isSeated) field.value = field.value.replace(name, "");
  return isSeated;
}

/**
 * @param {Scene} scene
 * @param {string} name
 */
export async function sitDown({ table, draw }, name) {
  const isFirst = table.you.seats.length === 0;
  try {
    const { seat } = await table.request("seats", { name });
    if (isFirst) remember("name", name.trim());
    namesake = undefined;
    // The answer can overtake the view that has the new seat, and a start must name that view.
    await until(table, () => table.you.seats.includes(seat));
    return true;
  } catch (error) {
    const taken = error instanceof Refusal && error.code === "name-taken" && error.facts.name;
    namesake = table.view.seats.find((seat) => seat.name === taken && !seat.bot)?.seat;
    draw();
    complain(error);
    return false;
  }
}

/**
 * @param {import("./table.js").Table} table
 * @param {() => boolean} holds
 */
async function until(table, holds) {
  if (holds()) return;
  let unwatch = () => {};
  await new Promise((resolve) => {
    unwatch = table.watch(() => holds() && resolve(undefined));
  });
  unwatch();
}

/** @type {(scene: Scene, level: string) => Promise<unknown>} */
export const addBot = ({ table }, bot) => table.request("seats", { bot });
