// Each player's chance of losing, throw by throw, with a cursor to drag or step through the game.

import { diceRow } from "../../base/die.js";
import { h, render } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { say } from "../../base/words.js";
import { keptPlaces, whatWasDone } from "./moves.js";
import { chance, Plot } from "./plot.js";

/** The lines can have thousands of points, so moving the cursor redraws only what lies around them. */
export class Chart {
  strip = h("div");
  picture = h("div");
  controls = h(".stack.tight");
  element = h(".chart", {}, this.strip, this.picture, this.controls);
  seat = 0;
  at = 0;

  /**
   * @param {import("../../api.js").TabGame} game
   * @param {import("../../api.js").Review} review
   * @param {import("../../api.js").Mistake[]} mistakes costliest first
   * @param {(seat: number) => void} choose
   */
  constructor(game, review, mistakes, choose) {
    this.game = game;
    this.review = review;
    this.choose = choose;
    this.plot = new Plot(review, mistakes);
    this.element.addEventListener("pointerdown", (event) => this.drag(event));
    this.element.addEventListener("pointermove", (event) => this.drag(event));
  }

  get range() {
    return /** @type {HTMLInputElement} */ (this.element.querySelector("[type=range]"));
  }

  /** @param {number} seat */
  highlight(seat) {
    this.seat = seat;
    render(this.picture, this.plot.picture(seat));
    this.draw();
    // Only once the chart is in the dialog has the strip of players a width.
    queueMicrotask(() => {
      const chip = /** @type {HTMLElement} */ (this.element.querySelectorAll(".chart-player")[seat]);
      const strip = /** @type {HTMLElement} */ (chip.parentElement);
      strip.scrollLeft = chip.offsetLeft - (strip.clientWidth - chip.offsetWidth) / 2;
    });
  }

  /** @param {number} point */
  moveTo(point) {
    this.at = Math.max(0, Math.min(this.review.points.length - 1, point));
    this.draw();
  }

  reveal() {
    this.element.scrollIntoView({ block: "center" });
    this.range.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  drag(event) {
    const plot = /** @type {Element} */ (event.target).closest(".chart-plot");
    if (!plot || !event.buttons) return;
    const { left, width } = plot.getBoundingClientRect();
    this.moveTo(this.plot.nearest((100 * (event.clientX - left)) / width));
  }

  draw() {
    const { plot, seat, at } = this;
    render(this.strip, this.players());
    render(/** @type {Element} */ (this.picture.querySelector(".chart-spots")), plot.spots(seat, at));
    render(this.controls, this.caption(), this.slider(), plot.legend(seat));
    this.range.valueAsNumber = at;
  }

  players() {
    const { players, points } = this.review;
    const label = say("review.chart.whose");
    const chips = players.map((name, seat) =>
      h(
        "label.chart-player",
        {},
        h("input", { type: "radio", name: label, checked: seat === this.seat, onchange: () => this.choose(seat) }),
        h("span", {}, h("bdi", {}, name), " ", h("b", {}, chance(points[this.at].lose[seat]))),
      ),
    );
    return h(".chart-players.choices", { role: "radiogroup", "aria-label": label }, chips);
  }

  /** Where the cursor stands, and what happened there. */
  moment() {
    const { round, player: name, move } = this.review.points[this.at];
    if (!move) return ["", say("review.chart.start")];
    return [
      say("review.chart.at", { round, name }),
      whatWasDone(move, this.review.points[this.at - 1].dice, this.game),
    ];
  }

  caption() {
    const [when, what] = this.moment();
    const { dice, move } = this.review.points[this.at];
    return h(
      ".chart-caption",
      {},
      h("span.grow", {}, h("small", {}, when), h("strong", {}, what)),
      move && dice.length > 0 && diceRow(dice, { marked: keptPlaces(move, dice) }),
    );
  }

  slider() {
    const { players, points } = this.review;
    const { dice, lose } = points[this.at];
    const now = say("review.chart.chance", { name: players[this.seat], chance: chance(lose[this.seat]) });
    /** @type {(by: number, key: string, picture: "back" | "next") => HTMLElement} */
    const step = (by, key, picture) =>
      h("button.button", { "aria-label": say(key), onclick: () => this.moveTo(this.at + by) }, icon(picture));
    return h(
      ".chart-slider",
      {},
      step(-1, "review.chart.earlier", "back"),
      h("input.grow", {
        type: "range",
        max: points.length - 1,
        "aria-label": say("review.chart.slider"),
        "aria-valuetext": `${[...this.moment(), ...dice].join(" ").trim()}. ${now}`,
        oninput: () => this.moveTo(this.range.valueAsNumber),
      }),
      step(1, "review.chart.later", "next"),
    );
  }
}
