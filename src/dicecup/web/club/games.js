// The results night by night, and one of them with its trace and its record.

import { menuRow } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { save } from "../base/files.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { toldRecord } from "../panels/shared/told-record.js";
import { clockTime, nightName } from "./format.js";
import { openCorrection, outcomeText } from "./game-form.js";
import { undoableList } from "./history.js";
import { nightPeriod } from "./period.js";
import { openPicture } from "./standings/picture.js";
import { nameList, part } from "./widgets.js";

/** @import { ResultView } from "../api.js" */
/** @import { Club } from "./club.js" */

/** @param {Club} club */
export function gamesView(club) {
  const { results } = club;
  if (!results.length) return h("p.blank.paper", {}, say("club.no-games"));
  const nights = [...new Set(results.map(({ night }) => night))];
  return [
    nights.map((night) =>
      h(
        "section.leaf.paper",
        { key: night },
        h(
          ".leaf-head",
          {},
          h("h2", {}, night === club.overview.tonight ? say("club.period.tonight") : nightName(night)),
          h(
            "button.icon-button",
            {
              "aria-label": `${say("club.picture.title")}: ${nightName(night)}`,
              onclick: () => openPicture(club, nightPeriod(night)),
            },
            icon("share"),
          ),
        ),
        results.filter((result) => result.night === night).map((result) => resultRow(club, result)),
      ),
    ),
    club.hasMore && h("button.button", { onclick: () => club.loadMore() }, say("club.game.earlier")),
  ];
}

/**
 * @param {Club} club
 * @param {ResultView} result
 */
function resultRow(club, { id, loser, players, halves, game, struck, trace }) {
  const tag = struck ? "struck" : trace.length > 0 && "corrected";
  return h(
    "button.row",
    { key: id, class: struck && "struck", onclick: () => openResult(club, id) },
    h(
      "span.grow",
      {},
      h("span.verdict", {}, say("club.game.lost", { name: loser })),
      isSweep(halves) && [" ", h("span.tag", {}, say("club.game.sweep"))],
      tag && [" ", h("span.tag", {}, say(`club.game.${tag}`))],
      h("small", {}, game && `${say(`game.${game}.name`)} · `, nameList(players)),
    ),
    icon("next"),
  );
}

/** @param {string[]} halves */
const isSweep = ([first, second]) => first !== undefined && first === second;

/**
 * @param {Club} club
 * @param {number} id
 */
function openResult(club, id) {
  const dialog = openDialog(say("club.game.title"));
  club.watch(() => {
    const result = club.results.find((each) => each.id === id);
    if (!result) return dialog.close();
    dialog.show(
      summary(result, club.overview.settings.zone),
      result.trace.length > 0 && part(say("club.game.trace"), traceList(result, club.overview.settings.zone)),
      h("div", {}, actions(club, result)),
      result.deeds.length > 0 && part(say("club.history.title"), undoableList(club, result.deeds, false)),
    );
  }, dialog.closed);
}

/**
 * @param {ResultView} result
 * @param {string} zone
 */
function summary({ night, at, game, source, loser, players, halves, feats, struck }, zone) {
  const when = [nightName(night), at && clockTime(at, zone), game && say(`game.${game}.name`)];
  return h(
    ".slip.paper",
    { class: struck && "struck" },
    h("small", {}, when.filter(Boolean).join(" · ")),
    h("p.verdict.display", {}, say("club.game.lost", { name: loser })),
    h("p", {}, nameList(players)),
    isSweep(halves)
      ? h("p.feat", {}, say("club.game.swept"))
      : halves.map((name, nth) => h("p.feat", {}, say(`club.game.lost-half.${nth + 1}`, { name }))),
    Object.entries(feats).flatMap(([name, own]) =>
      Object.entries(own).map(([feat, times]) =>
        h("p.feat", {}, icon("star"), h("bdi", {}, name), `${times} × ${say(`club.feat.${feat}`)}`),
      ),
    ),
    h("small", {}, say(`club.game.source.${source}`)),
  );
}

/**
 * @param {ResultView} result
 * @param {string} zone
 */
function traceList({ trace }, zone) {
  return h(
    "ol.trace",
    {},
    trace.map(({ at, action, before, note }) =>
      h(
        "li",
        {},
        h("strong", {}, say(`club.game.step.${action}`, { when: clockTime(at, zone, { dateStyle: "medium" }) })),
        action === "corrected" && h("p.muted", {}, say("club.game.was", { before: outcomeText(before) })),
        note && h("p", {}, h("q", { dir: "auto" }, note)),
      ),
    ),
  );
}

/**
 * @param {Club} club
 * @param {ResultView} result
 */
function actions(club, result) {
  const { id, struck, record } = result;
  const strike = () => club.change(`/results/${id}`, { struck: !struck }, { method: "PATCH" });
  const showRecord = () => openRecord(club, result);
  return [
    record && menuRow("rules", say("club.game.record"), showRecord),
    club.keepsScore && [
      menuRow("edit", say("club.game.correct"), () => openCorrection(club, result)),
      struck
        ? menuRow("undo", say("club.game.restore"), strike)
        : menuRow("close", say("club.game.strike"), strike, say("club.game.strike-hint")),
    ],
  ];
}

/**
 * @param {Club} club
 * @param {ResultView} result
 */
async function openRecord(club, { id, night }) {
  /** @type {Blob} */
  const record = await club.ask(`/results/${id}/record`);
  openDialog(
    say("club.game.record"),
    await toldRecord(await record.text()),
    h("button.button", { onclick: () => save(record, `${night}-${id}.txt`) }, icon("download"), say("club.save")),
  );
}
