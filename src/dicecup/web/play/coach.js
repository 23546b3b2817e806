// The coach's line under the tray: the best move, and why it is.

import { appAdditions } from "../base/addresses.js";
import { h } from "../base/dom.js";
import { language, percent, say } from "../base/words.js";
import { moveInText, moveInWords } from "../panels/shared/move-words.js";
import { opens } from "../table/dialogs.js";

const IN_TOKENS = ["takes-fewer", "others-take", "hands-on"];

/** @param {import("../table/scene.js").Scene} scene */
export function coachLine(scene) {
  const { odds, advice, beat, large } = scene;
  const [best] = advice;
  const why = best && beat === "rest" && odds?.why;
  const dice = scene.game.turn?.dice ?? [];
  const head = [
    h("b", {}, say(odds?.method === "estimate" ? "page.coach.estimate" : "page.coach.name")),
    " ",
    why
      ? [h("span.advice", {}, moveInWords(best.move, dice)), " ", h("b", {}, percent(best.lose))]
      : (!odds && appAdditions.coachNote?.()) || say("page.coach.legend"),
  ];
  const text = [h("span.coach-head", {}, head), why && h("span.coach-why", {}, reasonInWords(why, dice))];
  if (large) return h("p.coach", {}, text);
  return h("button.coach", { onclick: why && opens("advice", scene), "aria-disabled": !why }, text);
}

/**
 * @param {import("../api.js").Why} why
 * @param {number[]} dice those on the table
 */
export function reasonInWords({ code, facts }, dice) {
  const figure = (/** @type {number} */ value) =>
    IN_TOKENS.includes(code)
      ? value.toLocaleString(language, { minimumFractionDigits: 1, maximumFractionDigits: 1 })
      : percent(value, code === "overall" ? 2 : 1);
  const rival = moveInText(facts.rival, dice);
  const reason = say(`why.${code}`, { best: figure(facts.best), other: figure(facts.other), rival });
  if (!facts.throws) return reason;
  return `${say(facts.rival === "stand" ? "why.throwing" : "why.standing", { count: facts.throws })} ${reason}`;
}
