// A night's attendance: who was missing, who is excused, and closing it, which charges the others.

import { toggle } from "../../base/controls.js";
import { openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { say } from "../../base/words.js";
import { nightPeriod, periodName, stepButton } from "../period.js";
import { nameList, part } from "../widgets.js";
import { money } from "./money.js";

/** @import { Attendance } from "../../api.js" */
/** @import { Club } from "../club.js" */

/**
 * @param {Club} club
 * @param {Attendance} attendance
 */
export function nightRow(club, { night, closed, absent }) {
  const state = closed ? say("treasurer.night.closed") : say("treasurer.night.open");
  return h(
    "button.row.felt.night-row",
    { onclick: () => openNight(club, night) },
    icon(closed ? "check" : "people"),
    h(
      "span.grow",
      {},
      periodName(nightPeriod(night), club.overview),
      h("small", {}, state, absent.length > 0 && ` · ${say("treasurer.night.missing", { count: absent.length })}`),
    ),
    icon("next"),
  );
}

/**
 * @param {Club} club
 * @param {string} first
 */
function openNight(club, first) {
  const dialog = openDialog(say("treasurer.night.title"));
  /** @type {(value?: unknown) => void} */
  let leave = () => {};
  const turnTo = (/** @type {string} */ night) => {
    leave();
    const left = new Promise((resolve) => {
      leave = resolve;
    });
    // Tonight is there before its first game, for those who send their excuses ahead.
    const nights = [...new Set([club.overview.tonight, ...club.overview.nights])].sort();
    const step = (/** @type {"back" | "next"} */ way, /** @type {string | undefined} */ to) =>
      stepButton(way, to, turnTo);
    club.follow(`/nights/${night}`, Promise.race([left, dialog.closed]), (attendance) =>
      dialog.show(
        h(
          ".period",
          {},
          step("back", nights[nights.indexOf(night) - 1]),
          h("strong", {}, periodName(nightPeriod(night), club.overview)),
          step("next", nights[nights.indexOf(night) + 1]),
        ),
        rollCall(club, attendance),
        club.keepsScore && closing(club, attendance),
      ),
    );
  };
  turnTo(first);
}

/**
 * @param {Club} club
 * @param {Attendance} attendance
 */
function rollCall(club, { night, closed, cents, present, absent, excused }) {
  const missing = [...new Set([...absent, ...excused])].sort((one, other) => one.localeCompare(other));
  const row = (/** @type {string} */ name) => {
    const isExcused = excused.includes(name);
    const sum = money(cents, club.overview);
    const state = say(`treasurer.night.${isExcused ? "excused" : closed ? "charged" : "will-pay"}`, { sum });
    const excuse = (/** @type {boolean} */ on) => club.change(`/nights/${night}/excuse`, { name, excused: on });
    return club.keepsScore
      ? toggle(say("treasurer.night.excuse", { name }), isExcused, excuse, state)
      : h("p.row", { key: name }, h("span.grow", {}, h("bdi", {}, name), h("small", {}, state)));
  };
  return [
    part(
      say("treasurer.night.present"),
      h("p", {}, present.length ? nameList(present) : say("treasurer.night.no-games")),
    ),
    part(
      say("treasurer.night.absent"),
      missing.length ? h("div", {}, missing.map(row)) : h("p", {}, say("treasurer.night.nobody")),
    ),
  ];
}

/**
 * @param {Club} club
 * @param {Attendance} attendance
 */
function closing(club, { night, closed, present }) {
  const send = (/** @type {"close" | "reopen"} */ action) => () => club.change(`/nights/${night}/${action}`, {});
  return [
    closed && h("button.button.quiet", { onclick: send("reopen") }, icon("undo"), say("treasurer.night.reopen")),
    h(
      ".dialog-foot",
      {},
      closed
        ? h("p.stamped.display", { role: "status" }, icon("check"), say("treasurer.night.closed"))
        : h(
            "button.button.primary",
            { disabled: !present.length, onclick: send("close") },
            say("treasurer.night.close"),
          ),
    ),
  ];
}
