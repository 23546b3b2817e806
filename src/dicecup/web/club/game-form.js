// Writing down a game that was played with no phone out, and correcting any game.

import { menuRow } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { say } from "../base/words.js";
import { Refusal } from "../link/link.js";
import { dayName } from "./format.js";
import { asOfTonight } from "./last-seen.js";
import { addTypedName, playerPicker } from "./picker.js";
import { captioned, part, typed } from "./widgets.js";

/** @import { ResultView } from "../api.js" */
/** @import { Club } from "./club.js" */
/** @typedef {Pick<ResultView, "night" | "players" | "loser" | "halves">} Outcome */
/** @typedef {{ close: () => void, set: (change: Partial<Outcome> & { warning?: string }) => void }} Form */

const FIELDS = /** @type {const} */ (["night", "players", "loser", "halves"]);
const HALVES = [0, 1];

/** Those who played tonight's last game are likely to have played this one: then it takes one tap. @param {Club} club */
export function openNewGame(club) {
  const { tonight: night, here } = asOfTonight(club);
  const unsent = club.waiting.flatMap(({ route, body }) =>
    route === "/results" && body.night === night ? [body] : [],
  );
  const last = unsent.at(-1) ?? club.results.find((result) => result.night === night && !result.struck);
  const players = last?.players ?? here;
  openForm(club, say("club.game.add"), { night, players, loser: "", halves: [] }, false, async (game, _, form) => {
    const outcome = await club.enter("/results", { ...game, waited: 0 }, outcomeText(game));
    if (outcome !== "refused") form.close();
    const facts = { name: game.loser, night: dayName(game.night) };
    if (outcome === "stored") toast(say(game.night === night ? "club.game.added" : "club.game.added-on", facts));
  });
}

/**
 * @param {Club} club
 * @param {ResultView} result
 */
export function openCorrection(club, result) {
  let seen = result;
  openForm(club, say("club.game.correct"), result, true, async (outcome, note, form) => {
    try {
      await club.change(`/results/${seen.id}`, { ...outcome, note, revision: seen.revision }, { method: "PATCH" });
      form.close();
    } catch (error) {
      if (!isRefusal(error, "result-changed")) throw error;
      const fresh = await club.result(seen.id);
      await club.load();
      const untouched = FIELDS.filter((field) => isAlike(seen[field], outcome[field]));
      seen = fresh;
      const warning = say("club.game.changed-meanwhile", { now: outcomeText(fresh) });
      form.set({ ...Object.fromEntries(untouched.map((field) => [field, fresh[field]])), warning });
    }
  });
}

/** @param {Outcome} outcome */
export function outcomeText({ night, players, loser, halves }) {
  const text = say("club.game.outcome", { loser, players, night: dayName(night) });
  return halves.length ? `${text} ${say("club.game.halves-were", { names: halves })}` : text;
}

/** @type {(error: unknown, code: string) => boolean} */
const isRefusal = (error, code) => error instanceof Refusal && error.code === code;
/** @type {(one: unknown, other: unknown) => boolean} */
const isAlike = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/**
 * @param {Club} club
 * @param {string} title
 * @param {Outcome} start
 * @param {boolean} asksWhy
 * @param {(outcome: Outcome, note: string, form: Form) => Promise<void>} send
 */
function openForm(club, title, start, asksWhy, send) {
  const dialog = openDialog(title);
  const { night, players, loser, halves } = start;
  const game = { night, players, loser, halves, note: "", warning: "", picking: players.length < 2 };
  const hasHalves = club.overview.halves || halves.length > 0;
  const submit = async () => {
    addTypedName(dialog.body);
    const { night, players, loser, halves, note } = game;
    await send({ night, players, loser, halves: halves.filter(Boolean) }, note, { close: dialog.close, set });
  };
  const set = (/** @type {Partial<typeof game>} */ change) => {
    const { night, players, loser, warning, picking } = Object.assign(game, change);
    game.halves = HALVES.map((half) => (players.includes(game.halves[half]) ? game.halves[half] : ""));
    const hasLoser = players.length > 1 && players.includes(loser);
    const fault = night ? hasLoser && halvesFault(game) : say("club.date.unfinished");
    const field = (/** @type {"night" | "note"} */ name, /** @type {object} */ kind) =>
      h("input.field", { ...kind, oninput: (/** @type {Event} */ event) => set({ [name]: typed(event) }) });
    const whoLostHalf = (/** @type {number} */ half) =>
      oneOf(say(`club.game.half.${half + 1}`), players, game.halves[half], (name) =>
        set({ halves: withHalf(game, half, name) }),
      );
    dialog.show(
      picking
        ? part(
            say("club.game.who-played"),
            playerPicker(club.overview.people, players, (chosen) => set({ players: chosen })),
          )
        : menuRow(
            "edit",
            say("club.game.who-played"),
            () => set({ picking: true }),
            say("club.game.players", { players }),
          ),
      players.length > 1 &&
        oneOf(say("club.game.who-lost"), players, loser, (name) => set({ loser: name }), say("club.column.loser")),
      hasHalves && players.length > 1 && HALVES.map(whoLostHalf),
      captioned(say("club.game.night"), field("night", { type: "date", value: night })),
      asksWhy && captioned(say("club.game.why"), field("note", { maxlength: 200, dir: "auto" })),
      h(
        ".dialog-foot",
        {},
        warning && h("p.notice", { role: "alert" }, warning),
        fault && h("p.muted", { role: "status" }, fault),
        h("button.button.primary", { disabled: !hasLoser || Boolean(fault), onclick: submit }, say("club.save")),
      ),
    );
  };
  dialog.guard();
  set({});
}

/**
 * @param {string} question
 * @param {string[]} names
 * @param {string} chosen
 * @param {(name: string) => void} choose
 */
function oneOf(question, names, chosen, choose, label = question) {
  const chips = names.map((name) =>
    h("button.chip", { key: name, "aria-pressed": name === chosen, onclick: () => choose(name) }, h("bdi", {}, name)),
  );
  return part(question, h(".chips", { role: "group", "aria-label": label }, chips));
}

/**
 * The game's loser lost a half, so naming someone else for one settles the other. A second tap takes a name off.
 * @param {Outcome} outcome
 * @param {number} half
 * @param {string} name
 */
function withHalf({ halves, loser }, half, name) {
  if (halves[half] === name) return halves.map((each, nth) => (nth === half ? "" : each));
  return halves.map((each, nth) => (nth === half ? name : loser && name !== loser ? loser : each));
}

/** @param {Outcome} outcome */
function halvesFault({ halves, loser }) {
  if (!halves.some(Boolean)) return "";
  if (!halves.every(Boolean)) return say("club.game.both-halves");
  return halves.includes(loser) ? "" : say("club.game.losers-half", { name: loser });
}
