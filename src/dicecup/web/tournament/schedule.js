// Tables, rounds, the cut and lives: the same controls for a new tournament and for one under way.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { captioned, typed } from "../club/widgets.js";
import { counter } from "./fields.js";

/** @import { Schedule, TournamentChange } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

const RANGES = {
  table_size: { least: 2, most: 32 },
  rounds: { least: 1, most: 20 },
  games: { least: 1, most: 20 },
  minutes: { least: 5, most: 1440, step: 5 },
  cut: { least: 1, most: 512 },
  lives: { least: 1, most: 10 },
};
const POINTS = { least: 0, most: 100 };

/**
 * @param {Schedule} schedule
 * @param {(change: Partial<Schedule>) => void} change
 * @param {{ players: number, hasHalves: boolean, settled?: string[], drawn?: number }} limits `settled` has the fields
 *   that can no longer change, and `drawn` counts the rounds that there have been
 */
export function scheduleControls(schedule, change, { players, hasHalves, settled = [], drawn = 0 }) {
  const ranges = {
    ...RANGES,
    rounds: { ...RANGES.rounds, least: Math.max(1, drawn) },
    cut: { ...RANGES.cut, most: Math.max(players, schedule.cut) },
  };
  const fields = /** @type {(keyof typeof RANGES)[]} */ (Object.keys(ranges));
  const points = (/** @type {"half" | "game"} */ loss) =>
    counter(say(`tournament.schedule.${loss}`), schedule.points[loss] ?? 1, POINTS, (value) =>
      change({ points: { ...schedule.points, [loss]: value } }),
    );
  return h(
    ".counters",
    {},
    fields
      .filter((field) => !settled.includes(field))
      .map((field) =>
        counter(say(`tournament.schedule.${field}`), schedule[field], ranges[field], (to) => change({ [field]: to })),
      ),
    !settled.includes("points") && [hasHalves && points("half"), points("game")],
  );
}

/** @param {Tournament} tournament */
export function openSchedule(tournament) {
  const dialog = openDialog(say("tournament.schedule.title"));
  /** Only what was touched is sent, so that it undoes nothing from another device. @type {TournamentChange} */
  const changes = {};
  const save = () => tournament.reschedule(changes).then(dialog.close);
  const change = (/** @type {TournamentChange} */ more) => {
    Object.assign(changes, more);
    draw();
  };
  const draw = () => {
    const { name, schedule, stages, ranking, has_halves } = tournament.view;
    const drawn = stages.filter((stage) => stage === "qualifying").length;
    const settled = [
      ...(drawn < stages.length ? ["rounds", "points", "games", "minutes"] : []),
      ...(stages.includes("knock-out") ? ["cut", "lives"] : []),
    ];
    const oninput = (/** @type {Event} */ event) => Object.assign(changes, { name: typed(event) });
    const limits = { players: ranking.length, hasHalves: has_halves, settled, drawn };
    dialog.show(
      captioned(say("tournament.setup.name"), h("input.field", { value: name, maxlength: 60, dir: "auto", oninput })),
      scheduleControls(/** @type {Schedule} */ ({ ...schedule, ...changes }), change, limits),
      h("p.muted", {}, say("tournament.schedule.from-next-draw")),
      h(".dialog-foot", {}, h("button.button.primary", { onclick: save }, say("club.save"))),
    );
  };
  dialog.guard(() => Object.keys(changes).length > 0);
  tournament.watch(draw, dialog.closed);
}
