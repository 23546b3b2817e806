// Choosing what the standings cover: a night, a season, all time, or any dates.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/toast.js";
import { say } from "../base/words.js";
import { dayName, nightName } from "./format.js";
import { captioned, part } from "./parts.js";

/** @import { ClubView } from "../api.js" */
/** @typedef {{ kind: "night" | "season" | "all" | "dates", first: string, last: string }} Period */
/** @import { Club } from "./club.js" */

/** @type {Period} */
const ALL_TIME = { kind: "all", first: "", last: "" };
const NIGHTS_OFFERED = 4;

/** @param {ClubView} overview @returns {Period[]} */
const seasonsOf = ({ seasons }) => seasons.map(({ first, last }) => ({ kind: "season", first, last }));

/** @param {ClubView} overview @returns {Period[]} */
const nightsOf = ({ nights }) => nights.map((night) => ({ kind: "night", first: night, last: night }));

/** The latest season with games. @param {ClubView} overview */
export const firstPeriod = (overview) => seasonsOf(overview)[0] ?? ALL_TIME;

/**
 * @param {Period} period
 * @param {ClubView} overview
 */
export function periodName({ kind, first, last }, { seasons, tonight }) {
  const season = seasons.find((each) => each.first === first && each.last === last);
  if (season) return say("club.period.season", { name: season.name });
  if (kind === "night") return first === tonight ? say("club.period.tonight") : nightName(first);
  if (first && last) return `${dayName(first)} – ${dayName(last)}`;
  if (first) return say("club.period.since", { day: dayName(first) });
  return last ? say("club.period.until", { day: dayName(last) }) : say("club.period.all");
}

/** The period's name, between steps to the one before and the one after. @param {Club} club */
export function periodBar(club) {
  const { period, overview } = club;
  const alike = { night: nightsOf, season: seasonsOf, all: () => [], dates: () => [] }[period.kind](overview);
  const step = (/** @type {"back" | "next"} */ way, /** @type {Period | undefined} */ to) =>
    h(
      "button.icon-button",
      {
        key: way,
        "aria-label": say(`club.period.${way}`),
        "aria-disabled": !to,
        onclick: () => to && club.choose(to).catch(complain),
      },
      icon(way),
    );
  const earlier = alike.find(({ first }) => first < period.first);
  const later = alike.filter(({ first }) => first > period.first).at(-1);
  return h(
    ".period",
    {},
    step("back", earlier),
    h("button.button.quiet", { onclick: () => openPeriods(club) }, periodName(period, overview), icon("down")),
    step("next", later),
  );
}

/** @param {Club} club */
function openPeriods(club) {
  const { overview, period } = club;
  const choose = (/** @type {Period} */ chosen) => club.choose(chosen).then(dialog.close, complain);
  const chips = (/** @type {Period[]} */ periods) =>
    h(
      ".chips",
      {},
      periods.map((each) =>
        h(
          "button.chip",
          { "aria-pressed": each.first === period.first && each.last === period.last, onclick: () => choose(each) },
          periodName(each, overview),
        ),
      ),
    );
  const dialog = openDialog(
    say("club.period.title"),
    part(say("club.period.seasons"), chips([ALL_TIME, ...seasonsOf(overview)])),
    part(say("club.period.nights"), chips(nightsOf(overview).slice(0, NIGHTS_OFFERED))),
    part(say("club.period.dates"), datesForm(period, choose)),
  );
}

/**
 * @param {Period} period
 * @param {(period: Period) => unknown} choose
 */
function datesForm(period, choose) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (event.currentTarget);
    const [first, last] = [form.first.value, form.last.value];
    choose({ kind: first && first === last ? "night" : "dates", first, last });
  };
  const field = (/** @type {"first" | "last"} */ name) =>
    captioned(say(`club.period.${name}`), h("input.field", { type: "date", name, value: period[name] }));
  return h(
    "form.stack",
    { onsubmit },
    h(".pair", {}, field("first"), field("last")),
    h("button.button", {}, say("club.period.show")),
  );
}
