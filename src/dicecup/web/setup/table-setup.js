// What a table plays and for what: the same controls for a new table and between games.

import { choices, toggle } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { rulePicker } from "./rule-picker.js";

/** @typedef {Pick<import("../api.js").TableSettings, "game" | "rules" | "house" | "dice" | "stake" | "per_head" | "together">} Setup */

/**
 * @param {import("../api.js").GameInfo[]} games
 * @param {Setup} setup
 * @param {(change: Partial<Setup>) => void} change
 * @param {{ anyGame?: boolean }} [options]
 */
export function setupControls(games, { game, rules, house, dice, stake, per_head, together }, change, options) {
  /** @param {{ currentTarget: HTMLInputElement }} event */
  const oninput = ({ currentTarget }) => change({ stake: currentTarget.value });
  return [
    rulePicker(
      games,
      { game, preset: rules, house },
      ({ preset, ...rest }) => change({ rules: preset, ...rest }),
      options,
    ),
    choices(
      say("page.setup.dice"),
      [
        ["virtual", [icon("phone"), say("page.setup.virtual")]],
        ["real", [icon("die"), say("page.setup.real")]],
        ["tally", [icon("tab"), say("bar.tally")]],
      ],
      dice,
      (chosen) => change({ dice: /** @type {Setup["dice"]} */ (chosen) }),
    ),
    dice === "tally" && h("p.muted", {}, say("bar.tally-about")),
    dice === "virtual" &&
      toggle(
        say("page.setup.together"),
        Boolean(together),
        (on) => change({ together: on }),
        say("page.setup.together-about"),
      ),
    h(
      "label.labelled",
      {},
      say("page.setup.stake"),
      h("input.field", {
        value: stake,
        placeholder: say("page.setup.a-round"),
        dir: "auto",
        autocomplete: "off",
        oninput,
      }),
    ),
    stake.trim() &&
      choices(
        say("bar.how-much"),
        [
          [false, say("bar.once")],
          [true, say("bar.per-head")],
        ],
        Boolean(per_head),
        (chosen) => change({ per_head: chosen }),
      ),
  ];
}
