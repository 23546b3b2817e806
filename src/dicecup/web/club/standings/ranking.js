// What the standings are ordered by: its names and figures, and the club's choice of it.

import { choices } from "../../base/controls.js";
import { openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { figure, signed } from "../format.js";
import { settingsSaver } from "../settings-saver.js";
import { captioned, count } from "../widgets.js";

/** @import { Standing, Standings } from "../../api.js" */
/** @import { Club } from "../club.js" */

const RANKINGS = /** @type {const} */ (["losses", "points", "spared"]);
const MOST_POINTS = 1000;

/**
 * The figure that someone is ranked by.
 * @param {Standings} standings
 * @param {Standing} person
 */
export function score({ ranking, people }, person) {
  if (ranking !== "spared") return figure(person[ranking]);
  return signed(person.spared, people.every(({ spared }) => Math.abs(spared) < 100) ? 1 : 0);
}

/** The counts that are not empty for everyone. In a single night everyone has the one night. @param {Standings} standings */
export const filledColumns = ({ people, nights }) =>
  /** @type {const} */ (["halves_lost", "sweeps", "nights"]).filter((column) =>
    column === "nights" ? nights > 1 : people.some((person) => person[column] > 0),
  );

/**
 * What is written under someone's name, in one or two lines.
 * @param {Standings} standings
 * @param {Standing} person
 */
export function scoreLines(standings, person) {
  const { games, losses, expected } = person;
  const lost = say("club.board.lost", { losses: figure(losses), games: figure(games) });
  const par =
    standings.ranking === "spared" && say("club.board.par", { expected: figure(expected, expected < 100 ? 1 : 0) });
  const filled = filledColumns(standings);
  const counted = (/** @type {(typeof filled)[number]} */ column) =>
    filled.includes(column) && count(column, person[column]);
  const lines = [
    [lost, par || counted("nights")],
    [counted("halves_lost"), person.sweeps > 0 && counted("sweeps"), par && counted("nights")],
  ];
  return lines.map((line) => line.filter(Boolean).join(" · ")).filter(Boolean);
}

/** @param {Club} club */
export function openRanking(club) {
  const dialog = openDialog(say("club.ranking.title"));
  const { points } = club.overview.settings;
  const save = settingsSaver(club, dialog, () => openRanking(club));
  const store = async (/** @type {object} */ change) => (await save(change)) && dialog.close();
  const pointsField = (/** @type {"half" | "game"} */ name) =>
    captioned(
      say(`club.ranking.for-${name}`),
      h("input.field", {
        type: "number",
        inputmode: "numeric",
        name,
        value: points[name],
        min: 0,
        max: MOST_POINTS,
        required: true,
      }),
    );
  const show = (/** @type {Standings["ranking"]} */ ranking) => {
    const byPoints = ranking === "points";
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      const { half, game } = /** @type {HTMLFormElement} */ (event.currentTarget);
      return store({ ranking, ...(byPoints && { points: { half: half.valueAsNumber, game: game.valueAsNumber } }) });
    };
    dialog.show(
      h(
        "form.stack",
        { onsubmit },
        h("p", {}, say(`club.ranking.${ranking}.about`)),
        h("fieldset.pair.bare", { hidden: !byPoints, disabled: !byPoints }, pointsField("half"), pointsField("game")),
        choices(
          say("club.ranking.title"),
          RANKINGS.map((each) => [each, say(`club.ranking.${each}.name`)]),
          ranking,
          show,
        ),
        h("button.button.primary", {}, say("club.save")),
      ),
    );
  };
  dialog.guard();
  show(club.overview.settings.ranking);
}
