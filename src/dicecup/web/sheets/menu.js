// Everything that is not the game itself.

import { choices, languageChoices, menuRow, toggle } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { confirmed } from "../base/sheet.js";
import { remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { pace } from "../table/director.js";
import { clubOf } from "../table/finale.js";
import { opens, opensPanel } from "../table/sheets.js";
import { allowSound, soundIsOn } from "../table/sound.js";
import { openLiveSheet } from "./live.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {(picture: import("../base/icons.js").IconName, key: string, action: () => unknown) => HTMLElement} Row
 */

const TIMERS = [0, 15, 30, 60];
const QUICK_PACE = 0.5;

/** @param {Scene} scene */
export function open(scene) {
  return openLiveSheet(scene, say("page.menu.title"), ({ close, redraw }) => {
    /** @type {Row} */
    const row = (picture, key, action) =>
      menuRow(picture, say(key), () => {
        close();
        action();
      });
    return [
      h("div", {}, lookUp(scene, row)),
      thisPhone(redraw),
      scene.table.you.host && hosting(scene, row),
      h(
        "div",
        {},
        clubOf(scene) && h("a.row", { href: clubOf(scene) }, icon("star"), say("page.menu.club")),
        h("a.row", { href: "/" }, icon("home"), say("page.menu.home")),
      ),
    ];
  });
}

/**
 * @param {Scene} scene
 * @param {Row} row
 */
function lookUp(scene, row) {
  const { game, settings } = scene.table.view;
  return [
    row("people", "page.people.title", opens("people", scene)),
    game && row("list", "page.rounds.title", opens("rounds", scene)),
    row("rules", "card.title", opensPanel("rule-card", scene)),
    row("tab", "page.finale.tab", opensPanel("tab", scene)),
    settings.dice === "virtual" && row("die", "page.menu.fair-dice", opensPanel("fair-dice", scene)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Row} row
 */
function hosting(scene, row) {
  const { view, running } = scene.table;
  const { coach, locked, timer, dice } = view.settings;
  /** @param {Partial<import("../protocol.js").Settings>} settings */
  const set = (settings) => scene.ask({ move: "set", settings });
  const abandon = async () => {
    const words = ["question", "action", "consequence"].map((part) => say(`page.abandon.${part}`));
    if (await confirmed(words[0], words[1], words[2])) scene.ask({ move: "abandon", version: view.version });
  };
  const timerLabel = (/** @type {number} */ seconds) =>
    seconds ? say("page.play.seconds", { seconds }) : say("page.menu.off");
  return h(
    "section",
    {},
    h("h3", {}, say("page.menu.hosting")),
    !running && row("edit", "page.menu.change-rules", opens("rules", scene)),
    toggle(say("page.coach.name"), coach, (on) => set({ coach: on }), say("page.coach.about")),
    toggle(say("page.menu.lock"), locked, (on) => set({ locked: on }), say("page.menu.lock-about")),
    dice === "virtual" && [
      h("p.row", {}, h("span", {}, say("page.menu.timer"), h("small", {}, say("page.menu.timer-about")))),
      choices(
        say("page.menu.timer"),
        [...new Set([...TIMERS, timer])].map((seconds) => [seconds, timerLabel(seconds)]),
        timer,
        (seconds) => set({ timer: seconds }),
      ),
    ],
    running && row("close", "page.abandon.action", abandon),
  );
}

/** @param {() => void} redraw */
function thisPhone(redraw) {
  /** @type {(name: string, value: unknown) => void} */
  const keep = (name, value) => {
    remember(name, value);
    allowSound();
    redraw();
  };
  return h(
    "section",
    {},
    h("h3", {}, say("page.menu.this-phone")),
    toggle(say("page.menu.sound"), soundIsOn(), (on) => keep("sound", on)),
    toggle(say("page.menu.quick"), pace() < 1, (on) => keep("pace", on ? QUICK_PACE : 1)),
    languageChoices(),
  );
}
