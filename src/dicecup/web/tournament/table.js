// What differs at a tournament's table: it says where it stands, seats only those who were drawn, and stops when done.

import { pageAddress } from "../base/addresses.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { say } from "../base/words.js";
import { undoButton } from "../play/undo.js";
import { opensPanel } from "../table/dialogs.js";
import { undoTapButton } from "../table/entries.js";
import { sitDown } from "../table/joining.js";
import { startButtons } from "../table/starting.js";
import { keptTournaments } from "./keyring.js";
import { followOnward, onwardButtons, onwardNews } from "./onward.js";
import { progress, tableName } from "./texts.js";

/** @import { FixtureView } from "../api.js" */
/** @import { Scene } from "../table/scene.js" */
/** @import { Parts } from "../table/filling.js" */

/**
 * @param {Scene} scene
 * @param {Parts} usual
 * @returns {Parts}
 */
export function parts(scene, usual) {
  const { view, table, running } = scene;
  const fixture = /** @type {FixtureView} */ (view.tournament);
  const isTally = Boolean(view.game?.tally);
  const state = fixture.done ? say("tournament.table.done") : progress(fixture, fixture.played);
  const half = running && !isTally && view.game?.score.stage;
  // Beside a half there is room only for figures.
  const inFigures = fixture.to_play ? `${fixture.played + 1}/${fixture.to_play} · ` : "";
  const small = half ? inFigures + say(`page.stage.${half}`) : state;
  const heading = h("h1", {}, tableName(fixture.table), " ", h("small", {}, small));
  if (fixture.closed) followOnward(scene);
  if (!isTally && !fixture.closed && (running || scene.beat === "result")) {
    return { ...usual, heading, thumbBar: table.belongs ? usual.thumbBar : whoAreYou(scene) };
  }
  const news = fixture.done ? onwardNews() || outcome(scene, fixture) : whereabouts(fixture);
  const caption = h("p", { role: "status" }, news);
  return {
    ...usual,
    heading,
    ...(!view.game && (fixture.done || !table.belongs) && welcome(fixture)),
    caption: (running && usual.caption) || caption,
    thumbBar: thumbBar(scene, fixture),
  };
}

/** @param {FixtureView} fixture */
const whereabouts = ({ name, stage, round }) =>
  `${name} · ${stage === "qualifying" ? say("tournament.sheet.in_round", { round }) : say(`tournament.sheet.stages.${stage}`)}`;

/** @param {FixtureView} fixture */
const welcome = ({ table }) => ({
  seats: /** @type {const} */ (false),
  diceTray: [h(".cup.high"), h(".welcome", {}, h("h2", {}, tableName(table)))],
});

/**
 * @param {Scene} scene
 * @param {FixtureView} fixture
 */
function outcome({ view }, { to_play, stay, lives }) {
  const names = view.seats.filter(({ seat }) => lives[seat] > 0).map(({ name }) => name);
  if (to_play || names.length !== stay) return say("tournament.at-table.wait");
  return say("tournament.at-table.left", { count: names.length, names });
}

/**
 * @param {Scene} scene
 * @param {FixtureView} fixture
 */
function thumbBar(scene, { id, done, closed }) {
  const { view, table, running } = scene;
  // A table holds no link to its tournament, but a player's phone may have opened one.
  const kept = (done || table.you.host) && keptTournaments().find((tournament) => tournament.id === id);
  const home = kept && pageAddress("tournament", `${kept.id}.${kept.key}`);
  const isTally = Boolean(view.game?.tally);
  const tools = [
    table.belongs && !closed && (isTally ? undoTapButton(table) : view.game?.can_undo && undoButton(scene)),
    view.loser &&
      !isTally &&
      h("button.button", { onclick: opensPanel("review", scene) }, icon("chart"), say("page.finale.review")),
    home &&
      h(
        "a.button",
        { href: home, class: done && !onwardButtons().length && "primary" },
        icon("star"),
        say("tournament.title"),
      ),
  ];
  // Where each moves for themselves, a phone may have to stand in for a neighbour's.
  const takesNames = !table.belongs || (!view.game && view.settings.dice === "virtual" && !table.you.host);
  const needsStart = table.belongs && !running && (!isTally || table.asleep);
  return [
    tools.some(Boolean) && h(".thumb-bar-row", {}, tools),
    onwardButtons(),
    !done && takesNames && whoAreYou(scene),
    !done && needsStart && startButtons(scene, say(view.game ? "page.finale.next" : "page.lobby.start")),
  ].flat(2);
}

/** @param {Scene} scene */
function whoAreYou(scene) {
  const { view, table } = scene;
  const free = view.settings.locked ? [] : view.seats.filter(({ unclaimed }) => unclaimed);
  if (!free.length) return !table.belongs && h("p.thumb-bar-note", {}, say("tournament.at-table.all-taken"));
  const button = (/** @type {{ name: string }} */ { name }) =>
    h(
      "button.button",
      { key: name, "aria-label": say("page.lobby.i-am", { name }), onclick: () => sitDown(scene, name) },
      h("bdi", {}, name),
    );
  const question = say(table.belongs ? "tournament.at-table.who-else" : "tournament.at-table.who");
  return [h("p.thumb-bar-note", {}, question), h(".regulars.drawn", {}, free.map(button))];
}
