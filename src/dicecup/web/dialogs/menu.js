// Everything that is not the game itself.

import { appAdditions, homeAddress, onPhone } from "../base/addresses.js";
import { choices, languageChoices, menuRow, toggle } from "../base/controls.js";
import { confirmed } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { legalLink } from "../base/legal.js";
import { recall, remember } from "../base/storage.js";
import { complain, toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { clubOf } from "../between/finale.js";
import { inBrief } from "../between/next-game.js";
import { request } from "../link/link.js";
import { canFeelShaking, listen, mayFeelShaking } from "../play/shake.js";
import { opens, opensPanel } from "../table/dialogs.js";
import { pace } from "../table/playback.js";
import { changedRules, shownSettings } from "../table/settings.js";
import { allowSound, soundIsOn } from "../table/sound.js";
import { finesRow } from "./fines-row.js";
import { openLiveDialog } from "./live.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {(picture: import("../base/icons.js").IconName, key: string, action: () => unknown) => HTMLElement} Row
 */

const TIMERS = [0, 15, 30, 60];
const QUICK_PACE = 0.5;

/** @param {Scene} scene */
export function open(scene) {
  return openLiveDialog(scene, say("page.menu.title"), ({ close, redraw }) => {
    /** @type {Row} */
    const row = (picture, key, action) =>
      menuRow(picture, say(key), () => {
        close();
        return action();
      });
    return [
      rulesChanged(scene),
      h("div", {}, finesRow(scene, row, redraw), lookUp(scene, row), appAdditions.tableMenu?.(scene.table)),
      thisPhone(scene, redraw),
      scene.table.you.host && hosting(scene, row),
      h(
        "div",
        {},
        clubOf(scene) && h("a.row", { href: clubOf(scene) }, icon("podium"), say("page.menu.club")),
        h("a.row", { href: homeAddress }, icon("home"), say("page.menu.home")),
      ),
    ];
  });
}

/**
 * For whoever has come in mid-game, and never saw the line under the felt.
 * @param {Scene} scene
 */
function rulesChanged({ table }) {
  const settings = shownSettings(table.view);
  return changedRules(settings).length > 0 && h("p.muted", {}, inBrief(settings));
}

/**
 * @param {Scene} scene
 * @param {Row} row
 */
function lookUp(scene, row) {
  const { view, commitments } = scene.table;
  const { game, settings } = view;
  const hasPhoneDice =
    [settings, shownSettings(view)].some(({ dice }) => dice === "virtual") || commitments.some(({ shaken }) => shaken);
  return [
    row("people", "page.people.title", opens("people", scene)),
    game && !game.tally && row("list", "page.rounds.title", opens("rounds", scene)),
    row("rules", "page.menu.rule-card", opensPanel("rule-card", scene)),
    settings.dice !== "tally" && row("star", "page.menu.openings", opensPanel("openings", scene)),
    row("tab", "page.finale.tab", opensPanel("tab", scene)),
    hasPhoneDice && row("die", "page.menu.fair-dice", opensPanel("fair-dice", scene)),
  ];
}

/**
 * @param {Scene} scene
 * @param {Row} row
 */
function hosting(scene, row) {
  const { view, running } = scene.table;
  const isFree = !view.tournament;
  const { coach, locked, timer, dice, together = false, loser_opens = false } = view.settings;
  /** @param {Partial<import("../api.js").TableSettings>} settings */
  const set = (settings) => scene.ask({ move: "set", settings });
  const setCoach = async (/** @type {boolean} */ on) => {
    if ((await set({ coach: on })) && recall("bots-at", "") === view.code) remember("coach-with-bots", on);
  };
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
    isFree && !running && row("edit", "page.menu.change-rules", opens("rules", scene)),
    isFree && dice !== "tally" && toggle(say("page.coach.name"), coach, setCoach, say("page.coach.about")),
    dice === "virtual" &&
      toggle(say("page.setup.together"), together, (on) => set({ together: on }), say("page.setup.together-about")),
    dice !== "tally" &&
      toggle(
        say("page.menu.loser-opens"),
        loser_opens,
        (on) => set({ loser_opens: on }),
        say("page.menu.loser-opens-about"),
      ),
    !onPhone() && toggle(say("page.menu.lock"), locked, (on) => set({ locked: on }), say("page.menu.lock-about")),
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
    isFree && row("bin", "page.delete.action", () => deleteTable(scene)),
  );
}

/** @param {Scene} scene */
async function deleteTable({ table }) {
  const { code, key, view, feedsClub } = table;
  const hasClub = view.club || view.cut_off || feedsClub;
  const consequence = say(hasClub ? "page.delete.club-keeps" : "page.delete.consequence");
  if (!(await confirmed(say("page.delete.question", { code }), say("page.delete.action"), consequence))) return;
  // Every phone, this one too, hears of it from the table.
  await request(`/api/tables/${code}`, { method: "DELETE", key }).catch((error) => table.gone || complain(error));
}

/**
 * @param {Scene} scene
 * @param {() => void} redraw
 */
function thisPhone(scene, redraw) {
  const { dice } = shownSettings(scene.table.view);
  /** @type {(name: string, value: unknown) => void} */
  const keep = (name, value) => {
    remember(name, value);
    allowSound();
    redraw();
    scene.draw();
  };
  const setShake = async (/** @type {boolean} */ on) => {
    if (on && !(await mayFeelShaking())) return toast(say("page.menu.shake-refused"));
    keep("shake", on);
    listen(scene);
  };
  const mayCover = scene.game?.calls?.some(({ covered }) => covered) || recall("note-covered", false);
  return h(
    "section",
    {},
    h("h3", {}, say("page.menu.this-phone")),
    toggle(say("page.menu.sound"), soundIsOn(), (on) => keep("sound", on)),
    toggle(say("page.menu.quick"), pace() < 1, (on) => keep("pace", on ? QUICK_PACE : 1)),
    dice === "virtual" && canFeelShaking() && toggle(say("page.menu.shake"), recall("shake", false), setShake),
    dice === "real" &&
      mayCover &&
      toggle(
        say("page.real.note-covered"),
        recall("note-covered", false),
        (on) => keep("note-covered", on),
        say("page.real.note-covered-about"),
      ),
    languageChoices(),
    legalLink(),
  );
}
