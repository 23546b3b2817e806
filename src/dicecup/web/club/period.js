// Choosing what the standings cover: a night, a season, all time, or any dates.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain, toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { dayName, nightName } from "./format.js";
import { dateField, dateOf } from "./kitty/date-field.js";
import { captioned, part } from "./widgets.js";

/** @import { ClubView } from "../api.js" */
/** @typedef {{ kind: "night" | "season" | "all" | "dates", first: string, last: string }} Period */
/** @typedef {{ overview: ClubView, period: Period, choose: (period: Period) => Promise<unknown> }} Chooser */

/** @type {Period} */
const ALL_TIME = { kind: "all", first: "", last: "" };
const NIGHTS_OFFERED = 4;

/** @param {ClubView} overview @returns {Period[]} */
const seasonsOf = ({ seasons }) => seasons.map(({ first, last }) => ({ kind: "season", first, last }));

/** @param {string} night @returns {Period} */
export const nightPeriod = (night) => ({ kind: "night", first: night, last: night });

/** @param {ClubView} overview */
const nightsOf = ({ nights }) => nights.map(nightPeriod);

/** The latest night that has games or was closed, but never one that lies ahead. @param {ClubView} overview */
export const latestNight = ({ nights, tonight }) => nights.find((night) => night <= tonight) ?? tonight;

/** @type {(one: Period, other: Period) => boolean} */
export const isSame = (one, other) => one.first === other.first && one.last === other.last;

/** The season of the latest night: a later one has only dues so far. @param {ClubView} overview */
export const firstPeriod = (overview) =>
  seasonsOf(overview).find(({ first }) => first <= latestNight(overview)) ?? ALL_TIME;

/**
 * @param {Period} period
 * @param {ClubView} overview
 * @param {boolean} [lasting] for a picture or a file, in which "tonight" would be wrong tomorrow
 */
export function periodName({ kind, first, last }, { seasons, tonight }, lasting = false) {
  const season = seasons.find((each) => each.first === first && each.last === last);
  if (season) return say("club.period.season", { name: season.name });
  if (kind === "night") return first === tonight && !lasting ? say("club.period.tonight") : nightName(first);
  if (first && last) return `${dayName(first)} – ${dayName(last)}`;
  if (first) return say("club.period.since", { day: dayName(first) });
  return last ? say("club.period.until", { day: dayName(last) }) : say("club.period.all");
}

/**
 * @template T
 * @param {"back" | "next"} way
 * @param {T | undefined} to
 * @param {(to: T) => unknown} go
 */
export const stepButton = (way, to, go) =>
  h(
    "button.icon-button",
    { key: way, "aria-label": say(`club.period.${way}`), "aria-disabled": !to, onclick: () => to && go(to) },
    icon(way),
  );

/** The period's name, between steps to the one before and the one after. @param {Chooser} chooser */
export function periodBar(chooser) {
  const { period, overview } = chooser;
  const alike = { night: nightsOf, season: seasonsOf, all: () => [], dates: () => [] }[period.kind](overview);
  const step = (/** @type {"back" | "next"} */ way, /** @type {Period | undefined} */ to) =>
    stepButton(way, to, (chosen) => chooser.choose(chosen).catch(complain));
  const earlier = alike.find(({ first }) => first < period.first);
  const later = alike.filter(({ first }) => first > period.first).at(-1);
  return h(
    ".period",
    {},
    step("back", earlier),
    h("button.button.quiet", { onclick: () => openPeriods(chooser) }, periodName(period, overview), icon("down")),
    step("next", later),
  );
}

/** @param {Chooser} chooser */
function openPeriods(chooser) {
  const { overview, period } = chooser;
  const choose = (/** @type {Period} */ chosen) => chooser.choose(chosen).then(dialog.close, complain);
  const chips = (/** @type {Period[]} */ periods) =>
    h(
      ".chips",
      {},
      periods.map((each) =>
        h(
          "button.chip",
          { "aria-pressed": isSame(each, period), onclick: () => choose(each) },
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
    const [first, last] = [dateOf(form.first, true), dateOf(form.last, true)];
    if (first === null || last === null) return;
    if (first && last && first > last) return toast(say("error.period-backwards"));
    choose({ kind: first && first === last ? "night" : "dates", first, last });
  };
  const field = (/** @type {"first" | "last"} */ name) =>
    captioned(say(`club.period.${name}`), dateField(period[name], undefined, name));
  return h(
    "form.stack",
    { onsubmit, novalidate: true },
    h(".pair", {}, field("first"), field("last")),
    h("button.button", {}, say("club.period.show")),
  );
}
