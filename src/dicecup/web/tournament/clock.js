// The round's clock. It ends nothing by itself.

import { openDialog } from "../base/dialog.js";
import { every, h } from "../base/dom.js";
import { say } from "../base/words.js";
import { counter } from "./fields.js";

/** @import { Tournament } from "./tournament.js" */

const MORE_MINUTES = 5;
const MINUTES = { least: 1, most: 1440, step: 5 };

/** @param {Tournament} tournament */
export const isUnderWay = ({ view }) => view.tables.some(({ done }) => !done);

/** @param {Tournament} tournament */
const secondsLeft = ({ view, now }) => Math.max(0, Math.ceil((view.ends_at ?? now) - now));

/** @param {Tournament} tournament */
function reading(tournament) {
  const seconds = secondsLeft(tournament);
  return seconds ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : say("tournament.clock.up");
}

/** @param {Tournament} tournament */
export const clock = (tournament) =>
  tournament.view.ends_at !== null &&
  isUnderWay(tournament) &&
  h("span.clock.display", { role: "timer", class: !secondsLeft(tournament) && "up" }, reading(tournament));

/** Only the clock is touched each second: a ranking can have 512 lines. @param {Tournament} tournament */
export function keepClockRunning(tournament) {
  every(250, () => {
    for (const face of document.querySelectorAll(".clock")) {
      if (face.textContent !== reading(tournament)) face.textContent = reading(tournament);
      face.classList.toggle("up", !secondsLeft(tournament));
    }
  });
}

/** @param {Tournament} tournament */
export function openClock(tournament) {
  const dialog = openDialog(say("tournament.clock.title"));
  const { round, schedule, ends_at } = tournament.view;
  const set = (/** @type {number | null} */ minutes) =>
    tournament.order("/clock", { round, minutes }).then(dialog.close);
  const extend = () => set(Math.min(MINUTES.most, Math.round(secondsLeft(tournament) / 60) + MORE_MINUTES));
  let minutes = schedule.minutes;
  const draw = (wanted = minutes) => {
    minutes = wanted;
    dialog.show(
      h("p.muted", {}, say("tournament.clock.about")),
      counter(say("tournament.clock.minutes"), minutes, MINUTES, draw),
      h("button.button.primary", { onclick: () => set(minutes) }, say("tournament.clock.start")),
      ends_at !== null &&
        h(
          ".button-row",
          {},
          h("button.button", { onclick: extend }, say("tournament.clock.more", { minutes: MORE_MINUTES })),
          h("button.button", { onclick: () => set(null) }, say("tournament.clock.off")),
        ),
    );
  };
  draw();
}
