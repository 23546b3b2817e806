// Keeping score of real dice: a keypad on the felt, for a call in at most three taps or for a throw die by die.

import { choices } from "../base/controls.js";
import { diceRow, die } from "../base/die.js";
import { h, loadStyle } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/storage.js";
import { handName, hasText, say } from "../base/words.js";
import { moveButton, undoButton } from "./dock.js";
import { keptBy } from "./moves.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../api.js").CallView} CallView
 * @typedef {import("../base/dom.js").Child} Child
 */

await loadStyle(new URL("real-dice.css", import.meta.url));

const FACES = [1, 2, 3, 4, 5, 6];

/**
 * The keypad and its dock; nothing while dice that were entered lie on the felt, to be kept or stood on.
 * @param {Scene} scene
 */
export function entryParts(scene) {
  const { game, view, entry } = scene;
  if (game.phase === "roll-off")
    return { pad: dicePad(scene, "roll", [], 1), dock: h(".dock-row", {}, undoButton(scene)) };
  if (entry.move) return { pad: dicePad(scene, entry.move, keptBy(entry.move)), dock: cancelButton(scene) };
  if (!game.calls) return undefined;
  const byDice = Boolean(recall("die-by-die", false));
  const open = ["roll", "lift"].find((move) => view.legal.includes(move));
  const mayCover = byDice && view.legal.includes("roll covered");
  const setByDice = (/** @type {boolean} */ chosen) => {
    remember("die-by-die", chosen);
    enter(scene, []);
  };
  /** @type {[boolean, string][]} */
  const ways = [
    [false, say("page.real.by-call")],
    [true, say("page.real.by-dice")],
  ];
  return {
    pad: byDice ? (open ? dicePad(scene, open, game.turn?.kept ?? []) : h(".cup")) : callPad(scene, game.calls),
    dock: [
      mayCover ? h(".dock-row", {}, moveButton(scene, "roll covered", !open)) : undefined,
      h(".dock-row", {}, undoButton(scene), choices(say("page.real.way"), ways, byDice, setByDice)),
    ],
  };
}

/**
 * The three questions that lead to a call. Each has a name for the answer that a call gives, and a label for that.
 * @type {{ of: (call: CallView) => string, label: (call: CallView, scene: Scene) => Child }[]}
 */
const QUESTIONS = [
  { of: familyOf, label: familyLabel },
  { of: ({ hand }) => String(hand), label: ({ hand }) => h("b.display", {}, hand?.match(/\d+$/)?.[0]) },
  { of: ({ throws }) => String(throws), label: ({ throws }) => h("b.display", {}, say(`page.real.in.${throws}`)) },
];

/** A hand's kind, or its first digit: "schock" for schock-5, "4" for 43. @param {CallView} call */
function familyOf({ hand, covered }) {
  if (!hand) return covered ? "covered" : "nothing";
  return /^\d/.test(hand) ? hand[0] : hand.replace(/-\d+$/, "");
}

/**
 * @param {CallView} call
 * @param {Scene} scene
 */
function familyLabel(call, { game }) {
  const family = familyOf(call);
  if (call.covered) return [h("span.small-cup"), say("page.covered")];
  if (!/^\d/.test(family))
    return hasText(`hand.${family}`) ? say(`hand.${family}`, { faces: "" }) : handName(call.hand);
  return [h("b.display", {}, family), h("small", {}, say(`page.real.family.${game.game}`))];
}

/**
 * @param {Scene} scene
 * @param {CallView[]} calls
 */
function callPad(scene, calls) {
  const { taps } = scene.entry;
  const matching = (/** @type {string[]} */ answers) =>
    calls.filter((call) => answers.every((answer, nth) => QUESTIONS[nth].of(call) === answer));
  const { of, label } = QUESTIONS[taps.length];
  const open = matching(taps);
  /** @param {CallView} call */
  const answer = (call) => {
    // A family without faces, such as Schock aus, has answered the second question too.
    const isWhole = !taps.length && !/\d$/.test(call.hand ?? "");
    const answers = [...taps, of(call), ...(isWhole ? [String(call.hand)] : [])];
    const left = matching(answers);
    if (answers.length > 1 && left.length === 1) scene.play(left[0].move);
    else enter(scene, answers);
  };
  const keys = [...new Map(open.map((call) => [of(call), call])).values()];
  const [first] = open;
  const soFar =
    taps.length === 1
      ? familyLabel(first, scene)
      : h("b.display", {}, first.covered ? say("page.covered") : handName(first.hand));
  return pad(
    scene,
    taps.length ? soFar : question(scene.game),
    keys.map((call) => key(scene, `${taps.length} ${of(call)}`, label(call, scene), () => answer(call))),
    () => enter(scene, taps.length > 1 && /\d$/.test(first.hand ?? "") ? taps.slice(0, 1) : []),
  );
}

/** @param {import("../api.js").GameView} game */
function question({ phase, turn }) {
  if (phase === "lift") return say("page.play.under-the-cup");
  return `${say("page.real.what-came")} ${say("page.play.throws", { count: turn?.limit })}.`;
}

/**
 * @param {Scene} scene
 * @param {string} move
 * @param {number[]} kept
 */
function dicePad(scene, move, kept, count = scene.game.dice_count - kept.length) {
  const { taps } = scene.entry;
  /** @param {number} face */
  const add = (face) => {
    const faces = [...taps, String(face)];
    if (faces.length === count) scene.play(move, { dice: faces.map(Number) });
    enter(scene, faces);
  };
  const shown = [...kept, ...taps.map(Number), ...Array(count - taps.length).fill(0)];
  return pad(
    scene,
    diceRow(shown, { marked: [...kept.keys()] }),
    FACES.map((face) =>
      key(scene, `die ${face}`, [die(face), h("span.unseen", {}, say("page.play.die", { face }))], () => add(face)),
    ),
    () => enter(scene, taps.slice(0, -1)),
  );
}

/**
 * @param {Scene} scene
 * @param {Child} soFar
 * @param {HTMLElement[]} keys
 * @param {() => void} back
 */
function pad({ entry, sending, table }, soFar, keys, back) {
  const columns = keys.length > 12 ? 5 : keys.length > 9 ? 4 : keys.length === 4 ? 2 : Math.min(keys.length, 3);
  return h(
    ".pad",
    { class: keys.length > 12 && "full" },
    h(
      ".pad-head",
      {},
      entry.taps.length > 0 &&
        h(
          "button.icon-button",
          { "aria-label": say("page.real.back"), onclick: () => sending || back() },
          icon("back"),
        ),
      h("p", { "aria-live": "polite" }, sending && !table.online ? say("page.play.will-be-sent") : soFar),
    ),
    h(".keys", { style: { "--columns": columns } }, keys),
  );
}

/**
 * @param {Scene} scene
 * @param {string} name
 * @param {Child} label
 * @param {() => void} press
 */
function key(scene, name, label, press) {
  const onclick = () => scene.settled && press();
  return h("button.key", { "data-answer": name, "aria-disabled": !scene.settled, onclick }, label);
}

/** @param {Scene} scene */
function cancelButton(scene) {
  const onclick = () => {
    scene.entry = { taps: [] };
    scene.draw();
  };
  return h(".dock-row", {}, h("button.button", { onclick }, say("page.cancel")));
}

/**
 * @param {Scene} scene
 * @param {string[]} taps
 */
function enter(scene, taps) {
  scene.entry = { ...scene.entry, taps };
  scene.draw();
}
