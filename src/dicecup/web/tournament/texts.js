// How rounds, tables and games are put in words, on every screen alike.

import { h } from "../base/dom.js";
import { say } from "../base/words.js";

/** @import { CardGame, TournamentTable, TournamentView } from "../api.js" */

/** "Round 2 of 3", "Play-off", "Knock-out" or "Final table". @param {TournamentView} view */
export function roundName({ round: present, stages, schedule, tables }, round = present) {
  const stage = stages[round - 1];
  if (!stage) return say("tournament.round.none");
  if (stage === "qualifying") return say("tournament.round.qualifying", { round, rounds: schedule.rounds });
  if (stage === "knock-out" && round === present && tables.length === 1) return say("tournament.round.final");
  if (!schedule.rounds) return say("tournament.sheet.in_round", { round });
  const name = say(`tournament.sheet.stages.${stage}`);
  const isOnly = stages.indexOf(stage) === stages.lastIndexOf(stage);
  return isOnly ? name : `${name} ${stages.slice(0, round).filter((each) => each === stage).length}`;
}

/** @param {number} number */
export const tableName = (number) => say("tournament.table.name", { number });

/** A name whose type gets smaller as it gets longer. @param {string} name */
export const fitted = (name) => h("bdi", { style: { "--letters": name.length } }, name);

/** "Game 2 of 4", or how many will be left. @param {{ to_play: number | null, stay: number | null }} goal */
export const progress = ({ to_play, stay }, played = 0) =>
  to_play
    ? say("tournament.table.game-of", { game: Math.min(played + 1, to_play), games: to_play })
    : say("tournament.table.until", { count: stay });

/** @param {TournamentTable} table */
export function tableState(table) {
  if (!table.done) return progress(table, table.games.length);
  return say(table.next_game === null ? "tournament.table.done" : "tournament.table.cut-short");
}

/** @param {TournamentView} view */
export function stillPlaying({ tables }) {
  const count = tables.filter(({ done }) => !done).length;
  return count ? say("tournament.round.playing", { count }) : say("tournament.round.all-done");
}

/** What to do with a table's QR code. @param {TournamentView} view */
export const scanning = ({ settings }) => say(`tournament.table.${settings.dice === "virtual" ? "scan-all" : "scan"}`);

/** @param {TournamentView} view */
export const featName = ({ feat }) => (feat ? say(`club.feat.${feat}`) : "");

/**
 * All that a game has but its loser.
 * @param {TournamentView} view
 * @param {CardGame} game
 */
export function gameDetails(view, { halves, feats }) {
  const names = Object.entries(feats).map(([name, count]) => (count > 1 ? `${name} ×${count}` : name));
  return [
    halves.length > 0 && say("tournament.game.halves", { names: halves }),
    names.length > 0 && say("tournament.game.feats", { feat: featName(view), names }),
  ].filter(Boolean);
}

/** "3 h 20 min". @param {number} minutes */
export function duration(minutes) {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  const parts = [hours && say("tournament.hours", { hours }), rest && say("tournament.minutes", { minutes: rest })];
  return parts.filter(Boolean).join(" ");
}

/** What can be read out. @param {TournamentView} view */
export function rulesInWords(view) {
  const { points, cut, lives, rounds, games, advance } = view.schedule;
  const knockOut = [
    say("tournament.rule.knock-out"),
    advance ? say("tournament.rule.advance", { count: advance }) : say("tournament.rule.fitting"),
  ];
  if (!rounds) return [say("tournament.rule.straight", { lives }), ...knockOut, arriving(view), droppingOut(view)];
  return [
    say("tournament.rule.rounds", { rounds, games }),
    say(view.has_halves ? "tournament.rule.points-with-halves" : "tournament.rule.points", points),
    view.feat ? say("tournament.rule.order-with-feats", { feat: featName(view) }) : say("tournament.rule.order"),
    say("tournament.rule.cut", { cut, lives }),
    ...knockOut,
    arriving(view),
    droppingOut(view),
  ];
}

/** @param {TournamentView} view */
export const arriving = ({ schedule }) => say(`tournament.rule.${schedule.rounds ? "arriving" : "arriving-straight"}`);

/** @param {TournamentView} view */
export const droppingOut = ({ schedule }) =>
  say(`tournament.rule.${schedule.rounds ? "dropping-out" : "dropping-out-straight"}`);
