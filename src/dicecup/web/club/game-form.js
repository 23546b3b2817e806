// Writing down a game that was played with no phone out, and correcting any game.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { randomText } from "../base/storage.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { captioned, once, part, typed } from "./parts.js";
import { addTypedName, chip, playerPicker } from "./picker.js";

/** @import { OutcomeView, ResultView } from "../api.js" */
/** @import { Club } from "./club.js" */

/** Those who played tonight's last game are likely to have played this one: then it takes one tap. @param {Club} club */
export function openNewGame(club) {
  const night = club.overview.tonight;
  const players = club.results.find((result) => result.night === night && !result.struck)?.players ?? [];
  // The same id for each try, so that a lost answer does not make two games of one.
  const id = randomText(12);
  openForm(club, say("club.game.add"), { night, players, loser: "" }, false, async ({ note, ...outcome }) => {
    await club.change("/results", { id, ...outcome });
    return say("club.game.added", { name: outcome.loser });
  });
}

/**
 * @param {Club} club
 * @param {ResultView} result
 */
export function openCorrection(club, { id, night, players, loser }) {
  openForm(club, say("club.game.correct"), { night, players, loser }, true, async (change) => {
    await club.change(`/results/${id}`, change, { method: "PATCH" });
    return "";
  });
}

/**
 * @param {Club} club
 * @param {string} title
 * @param {OutcomeView} start
 * @param {boolean} asksWhy
 * @param {(game: OutcomeView & { note: string }) => Promise<string>} send gives what to say afterwards, if anything
 */
function openForm(club, title, start, asksWhy, send) {
  const dialog = openDialog(title);
  const game = { ...start, note: "" };
  const submit = once(async () => {
    addTypedName(dialog.body);
    const news = await send(game);
    dialog.close();
    if (news) toast(news);
  });
  const set = (/** @type {Partial<typeof game>} */ change) => {
    const { players, loser, night } = Object.assign(game, change);
    const isWhole = players.length > 1 && players.includes(loser) && night !== "";
    const losers = players.map((name) =>
      chip(name, name === loser, () => set({ loser: name }), name === loser && icon("check")),
    );
    const field = (/** @type {"night" | "note"} */ name, /** @type {object} */ kind) =>
      h("input.field", { ...kind, oninput: (/** @type {Event} */ event) => set({ [name]: typed(event) }) });
    dialog.show(
      part(
        say("club.game.who-played"),
        playerPicker(club.overview.people, players, (chosen) => set({ players: chosen })),
      ),
      players.length > 1 &&
        part(say("club.game.who-lost"), h(".chips", { role: "group", "aria-label": say("club.column.loser") }, losers)),
      captioned(say("club.game.night"), field("night", { type: "date", value: start.night })),
      asksWhy && captioned(say("club.game.why"), field("note", { maxlength: 200, dir: "auto" })),
      h(".dialog-foot", {}, h("button.button.primary", { disabled: !isWhole, onclick: submit }, say("club.save"))),
    );
  };
  set({});
}
