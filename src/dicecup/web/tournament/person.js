// One player's figures; and for the organiser, arriving late, dropping out and mending a name.

import { lineForm, menuRow } from "../base/controls.js";
import { confirmed, openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { isolate, say } from "../base/words.js";
import { arriving, droppingOut, featName } from "./texts.js";

/** @import { Ranked } from "../api.js" */
/** @import { Tournament } from "./tournament.js" */

/**
 * @param {Tournament} tournament
 * @param {string} name
 */
export function openPerson(tournament, name) {
  const dialog = openDialog(isolate(name));
  const rename = (/** @type {string} */ to) => tournament.order("/renames", { name, to }).then(dialog.close);
  const comeBack = () => tournament.order("/players", { name }).then(dialog.close);
  const dropOut = async () => {
    const question = say("tournament.person.drop-sure", { name });
    if (await confirmed(question, say("tournament.person.drop"), droppingOut(tournament.view)))
      await tournament.order("/drop-outs", { name }).then(dialog.close);
  };
  tournament.watch(() => {
    const { view, organises } = tournament;
    const player = view.ranking.find((each) => each.name === name);
    if (!player) return dialog.close();
    const { status, missed, charged } = player;
    const isOut = view.stages.includes("knock-out") && !player.lives;
    const isPlaying = !view.winner && status !== "dropped" && !isOut;
    const terms = view.can_arrive ? arriving(view) : undefined;
    dialog.show(
      figures(tournament, player),
      missed > 0 && h("p", {}, say("tournament.person.missed", { count: missed, points: charged })),
      organises && [
        lineForm({ label: say("page.people.name"), action: say("page.people.rename"), value: name, submit: rename }),
        player.can_come_back && menuRow("undo", say("tournament.person.back"), comeBack, terms),
        isPlaying && menuRow("close", say("tournament.person.drop"), dropOut),
      ],
    );
  }, dialog.closed);
}

/**
 * @param {Tournament} tournament
 * @param {Ranked} player
 */
function figures({ view }, { place, points, games, losses, halves, all_feats, last_round, lives }) {
  /** @type {(label: string, value: number) => HTMLElement} */
  const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd.display", {}, value));
  const heading = (/** @type {string} */ key) => say(`tournament.sheet.${key}`);
  return h(
    "dl.figures",
    {},
    figure(heading("place"), place),
    view.schedule.rounds
      ? [
          figure(heading("points"), points),
          figure(heading("games"), games),
          figure(heading("losses"), losses),
          view.has_halves && figure(heading("halves"), halves),
        ]
      : last_round && [figure(heading("last_round"), last_round), figure(heading("lives"), lives ?? 0)],
    view.feat && figure(featName(view), all_feats),
  );
}

/** It stays open, as latecomers come in groups. @param {Tournament} tournament */
export function openArrival(tournament) {
  const submit = async (/** @type {string} */ name, /** @type {HTMLFormElement} */ form) => {
    await tournament.order("/players", { name });
    form.line.value = form.line.value.replace(name, "");
    toast(say("tournament.arrive.done", { name: name.trim() }));
  };
  openDialog(
    say("tournament.arrive.title"),
    h("p", {}, arriving(tournament.view)),
    lineForm({ label: say("page.people.name"), action: say("club.add"), submit, required: true, autofocus: true }),
  );
}
