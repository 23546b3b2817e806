// Tables, rounds, the cut and lives: the same controls for a new tournament and for one under way.

import { toggle } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { captioned, typed } from "../club/widgets.js";
import { counter } from "./fields.js";

/** @import { Schedule, TournamentChange } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

const RANGES = {
  table_size: { least: 2, most: 32 },
  rounds: { least: 0, most: 20 },
  games: { least: 1, most: 20 },
  minutes: { least: 5, most: 1440, step: 5 },
  cut: { least: 1, most: 512 },
  lives: { least: 1, most: 10 },
};
const POINTS = { least: 0, most: 100 };
/** What a straight knock-out has no use for. */
const OF_ROUNDS = ["games", "minutes", "cut", "points"];

/** How many go on from a table that halves. @param {number} size */
export const halfOf = (size) => Math.floor(size / 2);

/**
 * @param {Schedule} schedule
 * @param {(change: Partial<Schedule>) => void} change
 * @param {{ players: number, hasHalves: boolean, settled?: string[], drawn?: number }} limits `settled` has the fields
 *   that can no longer change, and `drawn` counts the rounds that there have been
 */
export function scheduleControls(schedule, change, { players, hasHalves, settled = [], drawn = 0 }) {
  const ranges = {
    ...RANGES,
    rounds: { ...RANGES.rounds, least: drawn },
    cut: { ...RANGES.cut, most: Math.max(players, schedule.cut) },
  };
  const fields = /** @type {(keyof typeof RANGES)[]} */ (Object.keys(ranges));
  const points = (/** @type {"half" | "game"} */ loss) =>
    counter(say(`tournament.schedule.${loss}`), schedule.points[loss] ?? 1, POINTS, (value) =>
      change({ points: { ...schedule.points, [loss]: value } }),
    );
  const { table_size, advance } = schedule;
  const unasked = [...settled, ...(schedule.rounds ? [] : OF_ROUNDS)];
  /** Tables that halved go on halving, and none sends everyone on. @param {number} size */
  const resize = (size) =>
    change({
      table_size: size,
      ...(advance && { advance: advance === halfOf(table_size) ? halfOf(size) : Math.min(advance, size - 1) }),
    });
  return h(
    ".counters",
    {},
    fields
      .filter((field) => !unasked.includes(field))
      .map((field) =>
        counter(say(`tournament.schedule.${field}`), schedule[field], ranges[field], (to) =>
          field === "table_size" ? resize(to) : change({ [field]: to }),
        ),
      ),
    !unasked.includes("points") && [hasHalves && points("half"), points("game")],
    toggle(
      say("tournament.schedule.fitting"),
      !advance,
      (on) => change({ advance: on ? null : halfOf(table_size) }),
      say("tournament.schedule.fitting-about"),
    ),
    advance &&
      counter(say("tournament.schedule.advance"), advance, { least: 1, most: table_size - 1 }, (to) =>
        change({ advance: to }),
      ),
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
  let seen = tournament.view;
  /** A field that another device has changed shows that value again, in place of writing over it unseen. */
  const giveWay = () => {
    const [before, now] = [seen, tournament.view].map(
      ({ name, schedule }) => new Map(Object.entries({ name, ...schedule })),
    );
    seen = tournament.view;
    for (const [field, value] of Object.entries(changes)) {
      const [old, fresh, own] = [before.get(field), now.get(field), value].map((each) => JSON.stringify(each ?? null));
      if (fresh === old || fresh === own) continue;
      Reflect.deleteProperty(changes, field);
      toast(say("tournament.schedule.meanwhile"));
    }
  };
  const draw = () => {
    giveWay();
    const { name, schedule, stages, ranking, has_halves } = tournament.view;
    const drawn = stages.filter((stage) => stage === "qualifying").length;
    const settled = [
      ...(drawn < stages.length ? ["rounds", "points", "games", "minutes"] : []),
      ...(stages.includes("knock-out") ? ["cut", "lives"] : []),
    ];
    const oninput = (/** @type {Event} */ event) => Object.assign(changes, { name: typed(event) });
    const limits = { players: ranking.length, hasHalves: has_halves, settled, drawn };
    dialog.show(
      captioned(
        say("tournament.setup.name"),
        h("input.field", { key: name, value: name, maxlength: 60, dir: "auto", oninput }),
      ),
      scheduleControls(/** @type {Schedule} */ ({ ...schedule, ...changes }), change, limits),
      h(
        "p.muted",
        {},
        say("tournament.schedule.from-next-draw"),
        " ",
        schedule.rounds > 0 && say("tournament.schedule.points-hold"),
      ),
      h(".dialog-foot", {}, h("button.button.primary", { onclick: save }, say("club.save"))),
    );
  };
  dialog.guard(() => Object.keys(changes).length > 0);
  tournament.watch(draw, dialog.closed);
}
