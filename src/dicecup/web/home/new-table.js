// Opening a table, for friends or against bots.

import { appAdditions, go, tableAddress } from "../base/addresses.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { openPanel } from "../base/panels.js";
import { keepTableKey, randomText, recall, remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { request } from "../link/link.js";
import { bookOf, presetRules } from "../setup/rule-picker.js";
import { setupControls } from "../setup/table-setup.js";

/** @typedef {import("../setup/table-setup.js").Setup} Setup */

const OPPONENTS = ["regular", "best"];

/**
 * @param {import("../api.js").GameInfo[]} games
 * @param {string} game
 * @param {import("../setup/rule-words.js").Rules} [linked] in place of the rules of the last time
 */
export function openNewTable(games, game, linked) {
  const { preset, house } = presetRules(bookOf(games, game));
  // A bar plays the same way every night.
  const before = recall(`setup.${game}`, {});
  /** @type {Setup} */
  const setup = { game, rules: preset, house, dice: "virtual", stake: "", per_head: false, together: true, ...before };
  if (linked) Object.assign(setup, { rules: linked.preset, house: linked.house });
  setup.house = { ...house, ...setup.house };
  const key = randomText();
  const dialog = openDialog(say(`game.${game}.name`));

  /** @param {(setup: Setup, key: string) => Promise<string>} create */
  const opens = (create) => async () => {
    const code = await create(setup, key);
    remember(`setup.${game}`, setup);
    go(tableAddress(code));
    // The way back finds this page as it was left.
    addEventListener("pageshow", dialog.close, { once: true });
  };
  const teach = () => openPanel("how-to-play", { game, preset: setup.rules, house: setup.house, stake: setup.stake });
  const show = () =>
    dialog.show(
      setupControls(games, setup, (change) => {
        Object.assign(setup, change);
        show();
      }),
      appAdditions.whereNew?.("choice"),
      h(
        ".dialog-foot.stack",
        {},
        appAdditions.whereNew?.("table"),
        h("button.button.primary.big", { onclick: opens(createTable) }, say("page.setup.open")),
        h(
          ".button-row",
          {},
          h("button.button", { onclick: opens(createWithBots) }, icon("bot"), say("page.setup.bots")),
          h("button.button", { onclick: teach }, icon("help"), say("page.menu.how-to-play")),
        ),
      ),
    );
  show();
}

/**
 * @param {Setup & { coach?: boolean }} setup
 * @param {string} key
 * @returns {Promise<string>} the table's code
 */
async function createTable(setup, key) {
  const { code } = await request("/api/tables", { body: setup, key });
  keepTableKey(code, key);
  return code;
}

/**
 * The table's own page starts the game, once this phone has added its randomness to the dice.
 * @param {Setup} setup
 * @param {string} key
 */
async function createWithBots(setup, key) {
  const code = await createTable({ ...setup, dice: "virtual", coach: recall("coach-with-bots", true) }, key);
  const joinings = [{ name: recall("name", say("page.setup.guest")) }, ...OPPONENTS.map((bot) => ({ bot }))];
  // A second try finds the same table, with the seats that the first one got.
  const { seats } = await request(`/api/tables/${code}`, { key });
  for (const body of joinings.slice(seats.length)) await request(`/api/tables/${code}/seats`, { body, key });
  remember("start-at", code);
  remember("bots-at", code);
  return code;
}
