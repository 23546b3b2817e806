// A night or a season as a picture for the group's chat.

import { choices, toggle } from "../../base/controls.js";
import { openDialog } from "../../base/dialog.js";
import { h } from "../../base/dom.js";
import { share } from "../../base/files.js";
import { icon } from "../../base/icons.js";
import { complain } from "../../base/toast.js";
import { say } from "../../base/words.js";
import { queryOf } from "../club.js";
import { dayName } from "../format.js";
import { money } from "../kitty/money.js";
import { firstPeriod, isSame, latestNight, nightPeriod, periodName } from "../period.js";
import { count } from "../widgets.js";
import { paint } from "./paint.js";
import { score, scoreLines } from "./ranking.js";

/** @import { Standings } from "../../api.js" */
/** @import { Club } from "../club.js" */
/** @import { Period } from "../period.js" */

// A chat shrinks a longer picture until it cannot be read.
const MOST_LINES = 24;

/**
 * @param {Club} club
 * @param {Period} [first]
 */
export function openPicture(club, first = club.period) {
  const { overview } = club;
  const dialog = openDialog(say("club.picture.title"));
  const periods = [first, nightPeriod(latestNight(overview)), firstPeriod(overview)].filter(
    (period, nth, all) => all.findIndex((other) => isSame(period, other)) === nth,
  );
  const wanted = { nth: 0, withDebts: false };
  // The page's policy lets no <img> show a picture that was made here, so the canvas itself is the preview.
  const canvas = /** @type {HTMLCanvasElement} */ (h("canvas.picture", { role: "img", hidden: true }));
  /** Made ahead, because a share sheet opens only in the very moment of a tap. @type {File | null} */
  let file = null;
  let latest = 0;
  const set = async (/** @type {Partial<typeof wanted>} */ change) => {
    const turn = ++latest;
    const { nth, withDebts } = Object.assign(wanted, change);
    file = null;
    show();
    const mat = matOf(club, periods[nth], await club.ask(`/standings?${queryOf(periods[nth])}`), withDebts);
    const painted = await paint(mat);
    const png = await new Promise((resolve) => painted.toBlob(resolve));
    if (turn !== latest) return;
    Object.assign(canvas, { width: painted.width, height: painted.height, hidden: false });
    canvas.getContext("2d")?.drawImage(painted, 0, 0);
    canvas.setAttribute("aria-label", described(mat));
    file = new File([png], `${mat.title} - ${mat.period}.png`.replaceAll("/", "-"), { type: "image/png" });
    show();
  };
  const send = async () => file && share(file, file.name);
  const show = () =>
    dialog.show(
      periods.length > 1 &&
        choices(
          say("club.period.title"),
          periods.map((period, nth) => [nth, periodName(period, overview)]),
          wanted.nth,
          (nth) => set({ nth }).catch(complain),
        ),
      club.kitty &&
        toggle(say("club.picture.debts"), wanted.withDebts, (withDebts) => set({ withDebts }).catch(complain)),
      canvas,
      h(
        ".dialog-foot",
        {},
        h("button.button.primary", { disabled: !file, onclick: send }, icon("share"), say("club.picture.share")),
      ),
    );
  set({}).catch(complain);
}

/**
 * @param {Club} club
 * @param {Period} period
 * @param {Standings} standings
 * @param {boolean} withDebts
 * @returns {import("./paint.js").Mat}
 */
function matOf({ overview, kitty }, period, standings, withDebts) {
  const { games, nights, people, ranking } = standings;
  const debtors = (kitty?.balances.people ?? [])
    .filter(({ owes }) => owes > 0)
    .sort((one, other) => other.owes - one.owes);
  const board = {
    heading: [count("games", games), nights > 1 && count("nights", nights)].filter(Boolean).join(" · "),
    column: say(`club.ranking.${ranking}.column`),
    lines: people.slice(0, MOST_LINES).map((person) => ({
      rank: person.rank,
      name: person.name,
      detail: scoreLines(standings, person).join(" · "),
      figure: score(standings, person),
    })),
    foot: people.length > MOST_LINES ? say("club.picture.more", { count: people.length - MOST_LINES }) : "",
  };
  const debts = {
    heading: say("treasurer.who-owes"),
    column: dayName(overview.tonight),
    lines: debtors.map(({ name, owes }) => ({ name, figure: money(owes, overview) })),
    foot: debtors.length ? "" : say("treasurer.all-square"),
  };
  return {
    title: overview.settings.name,
    period: periodName(period, overview, true),
    lists: withDebts ? [board, debts] : [board],
  };
}

/** @param {import("./paint.js").Mat} mat */
const described = ({ title, period, lists }) =>
  [
    title,
    period,
    ...lists.map(
      ({ heading, lines }) => `${heading}: ${lines.map(({ name, figure }) => `${name} ${figure}`).join(", ")}`,
    ),
  ].join(". ");
