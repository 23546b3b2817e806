// Who sits where, and room for more.

import { menuRow } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { opens } from "../table/dialogs.js";
import { addBot, nameForm } from "../table/joining.js";
import { hostSeat, isAway } from "../table/seats.js";
import { carryOnAtCopy, claim } from "./claiming.js";
import { openLiveDialog } from "./live.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../api.js").SeatView} SeatView
 */

const BOT_LEVELS = ["easy", "regular", "best"];

/** @param {Scene} scene */
export function open(scene) {
  const { table } = scene;
  return openLiveDialog(scene, say("page.people.title"), () => {
    const seats = table.view.seats.filter(({ left }) => !left);
    const mayAdd = table.belongs && !table.view.tournament;
    return [
      seats.length > 0 &&
        h(
          "ol.people",
          {},
          seats.map((seat) => person(scene, seat, seats)),
        ),
      table.running && mayAdd && h("p.muted", {}, say("page.people.from-next-game")),
      takeOver(scene),
      mayAdd && h("section.stack.tight", {}, h("h3", {}, say("page.people.on-this-phone")), nameForm(scene)),
      mayAdd && table.you.host && table.view.settings.dice === "virtual" && bots(scene),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 * @param {SeatView[]} seats
 */
function person(scene, seat, seats) {
  const place = seats.indexOf(seat);
  /** @type {(way: "up" | "down", to: number) => HTMLElement} */
  const shift = (way, to) => {
    const order = seats.filter((other) => other !== seat).map((other) => other.seat);
    order.splice(to, 0, seat.seat);
    const onclick = () => to in seats && scene.ask({ move: "reorder", order });
    const label = say(`page.people.${way}`, { name: seat.name });
    return h("button.icon-button", { "aria-label": label, "aria-disabled": !(to in seats), onclick }, icon(way));
  };
  return h(
    "li.row.person",
    { key: seat.seat },
    h(
      "button.row",
      { onclick: opens("seat", scene, seat.seat) },
      icon(seat.bot ? "bot" : "edit"),
      h("span.grow", {}, h("bdi", {}, seat.name), " ", h("small", {}, about(scene, seat))),
    ),
    scene.table.belongs && [shift("up", place - 1), shift("down", place + 1)],
  );
}

/**
 * @param {Scene} scene
 * @param {SeatView} seat
 */
function about(scene, seat) {
  const keys = [
    scene.table.you.seats.includes(seat.seat) && "page.people.here",
    hostSeat(scene.table.view) === seat && "page.seat.host",
    seat.bot && `page.bot.${seat.bot}`,
    seat.house && "bar.for-the-house",
    seat.sitting_out && "page.seat.sitting-out",
    seat.stand_in && "page.people.has-stand-in",
    isAway(scene, seat) && "page.seat.away",
  ];
  return keys.flatMap((key) => (key ? say(key) : [])).join(" · ");
}

/** @param {Scene} scene */
function takeOver({ table }) {
  const { you, view } = table;
  if (view.tournament || !(you.replaced || (table.belongs && !you.host))) return undefined;
  const key = you.replaced ? "page.people.take-back" : "page.people.take-over";
  const isKnown = you.replaced || table.isTrusted;
  return [
    (isKnown || view.club) && menuRow("star", say(key), () => claim(table), say(`${key}-about`)),
    !isKnown &&
      menuRow("phone", say("page.copy.action"), () => carryOnAtCopy(table, you.seats[0]), say("page.copy.when")),
  ];
}

/**
 * @param {Scene} scene
 */
function bots(scene) {
  const add = (/** @type {string} */ bot) =>
    h("button.button", { onclick: () => addBot(scene, bot) }, say(`page.people.level.${bot}`));
  return h(
    "section.stack.tight",
    {},
    h("h3", {}, say("page.people.add-bot")),
    h(".button-row", {}, BOT_LEVELS.map(add)),
  );
}
