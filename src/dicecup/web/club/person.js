// One person: their figures for the period, and for whoever keeps score, their name and standing in the club.

import { lineForm, menuRow, toggle } from "../base/controls.js";
import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { dayName, figure, signed } from "./format.js";
import { undoableList } from "./history.js";
import { dateField, dateOf } from "./kitty/date-field.js";
import { debtText, openStatement } from "./kitty/statement.js";
import { periodName } from "./period.js";
import { chart } from "./standings/chart.js";
import { filledColumns } from "./standings/ranking.js";
import { captioned, part } from "./widgets.js";

/** @import { Undoable, PersonView, Standing } from "../api.js" */
/** @import { Club } from "./club.js" */

/**
 * @param {Club} club
 * @param {string} name
 */
export function openPerson(club, name) {
  const dialog = openDialog(name);
  /** @type {Undoable[]} */
  let undoables = [];
  const draw = () => {
    const person = club.overview.people.find((each) => each.name === name);
    if (!person) return dialog.close();
    const standing = club.standings.people.find((each) => each.name === name);
    const own = undoables.filter(({ id }) => person.deeds.includes(id));
    const owes = club.kitty?.balances.people.find((each) => each.name === name)?.owes ?? 0;
    dialog.show(
      club.kitty &&
        menuRow(
          "coin",
          say("treasurer.statement", { name }),
          () => openStatement(club, name),
          debtText(owes, club.overview),
        ),
      part(
        periodName(club.period, club.overview),
        standing ? figures(club, standing) : h("p", {}, say("club.no-games")),
      ),
      club.keepsScore && h("div", {}, changes(club, person)),
      own.length > 0 && part(say("club.history.title"), undoableList(club, own)),
    );
  };
  club.watch(draw, dialog.closed);
  club.follow("/history", dialog.closed, (history) => {
    undoables = history.deeds;
    draw();
  });
}

/**
 * @param {Club} club
 * @param {Standing} standing
 */
function figures({ standings }, standing) {
  const { name, streak, reviewed, luck, skill } = standing;
  const charted = standings.games > 1 && standings.chart.lines.some((line) => line.name === name);
  const shown = [
    [say("club.column.games"), figure(standing.games)],
    [say("club.column.losses"), figure(standing.losses)],
    ...filledColumns(standings).map((column) => [say(`club.person.${column}`), figure(standing[column])]),
    ...(standings.ranking === "points" ? [[say("club.ranking.points.column"), figure(standing.points)]] : []),
    ...(standings.ranking === "spared" ? [[say("club.person.expected"), figure(standing.expected, 1)]] : []),
    [say(streak > 0 ? "club.person.safe-now" : "club.person.losing-now"), figure(Math.abs(streak))],
    [say("club.honour.safe"), figure(standing.longest_safe)],
    [say("club.honour.losing"), figure(standing.longest_losing)],
    ...Object.entries(standing.feats).map(([feat, times]) => [say(`club.feat.${feat}`), figure(times)]),
    ...(luck === null ? [] : [[say("club.column.luck"), signed(luck, 2)]]),
    ...(skill === null ? [] : [[say("club.column.skill"), signed(skill, 2)]]),
  ];
  return [
    h(
      "dl.figures",
      {},
      shown.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd.display", {}, value))),
    ),
    reviewed > 0 &&
      h(
        "p.muted",
        {},
        say("club.person.review", { count: reviewed }),
        standings.estimate && ` ${say("club.estimated")}`,
      ),
    charted && h(".course.felt", {}, chart(standings, name)),
  ];
}

/**
 * @param {Club} club
 * @param {PersonView} person
 */
function changes(club, person) {
  const { name, regular, games, since } = person;
  const list = (/** @type {boolean} */ on) => club.change("/people", { name, regular: on });
  const { fines } = club.overview.settings;
  const hint = fines?.absent || fines?.dues ? "regular-pays" : "regular-hint";
  const title = say(regular ? "club.person.since" : "club.person.left");
  return [
    games > 0 || club.kitty || !regular
      ? toggle(say("club.person.regular"), regular, list, say(`club.person.${hint}`))
      : menuRow("close", say("club.person.remove"), () => list(false)),
    (regular || since !== null) &&
      menuRow(
        "edit",
        title,
        () => openSince(club, person, title),
        since ? dayName(since) : say("club.person.from-start"),
      ),
    menuRow("edit", say("club.person.rename"), () => openRenaming(club, name)),
    club.overview.people.length > 1 &&
      menuRow("people", say("club.person.merge"), () => openMerging(club, name), say("club.person.merge-hint")),
  ];
}

/**
 * The day on which someone became a regular, or stopped being one.
 * @param {Club} club
 * @param {PersonView} person
 * @param {string} title
 */
function openSince(club, { name, regular, since }, title) {
  const store = (/** @type {string} */ since) => club.change("/people", { name, regular, since }).then(dialog.close);
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const night = dateOf(/** @type {HTMLFormElement} */ (event.currentTarget).night);
    return night && store(night);
  };
  const dialog = openDialog(
    title,
    h(
      "form.stack",
      { onsubmit, novalidate: true },
      h("p.muted", {}, say(regular ? "club.person.since-means" : "club.person.left-means", { name })),
      captioned(say("club.column.date"), dateField(since ?? "", club.overview.tonight)),
      h("button.button.primary", {}, say("club.save")),
    ),
  );
}

/**
 * @param {Club} club
 * @param {string} name
 */
function openRenaming(club, name) {
  const submit = (/** @type {string} */ to) => club.change("/people/rename", { name, to }).then(dialog.close);
  const dialog = openDialog(
    say("club.person.rename"),
    lineForm({ label: say("club.column.name"), action: say("club.save"), submit, value: name, autofocus: true }),
  );
}

/**
 * @param {Club} club
 * @param {string} name
 */
function openMerging(club, name) {
  const merge = async (/** @type {string} */ into) => {
    const facts = { name, into };
    const question = say("club.person.merge-sure", facts);
    if (!(await confirmed(question, say("club.person.merge"), say("club.person.merge-means", facts)))) return;
    await club.change("/people/merge", facts);
    dialog.close();
  };
  const others = club.overview.people.filter((other) => other.name !== name);
  const dialog = openDialog(
    say("club.person.merge-who", { name }),
    h(
      ".chips",
      {},
      others.map((other) => h("button.chip", { onclick: () => merge(other.name) }, h("bdi", {}, other.name))),
    ),
  );
}
