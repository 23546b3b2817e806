// The keypad for a call: the hand, by its name or by its dice as they are read out, and its throws.

import { diceRow, die } from "../base/die.js";
import { h } from "../base/dom.js";
import { recall } from "../base/storage.js";
import { handName, say } from "../base/words.js";
import { insist } from "../link/insist.js";
import { infoOf } from "../table/games.js";
import { shownSettings } from "../table/settings.js";
import { CallKeys, COVERED, nameOf } from "./call-keys.js";
import { again, enter, FACES, key, pad } from "./pad.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../api.js").CallView} CallView
 * @typedef {import("../api.js").Label} Label
 */

/** Over the row of dice, a key with a name takes two columns. */
const NAMES_IN_A_ROW = FACES.length / 2;

/** By their address; empty while they are on their way. @type {Map<string, import("../api.js").HandNotation[]>} */
const notations = new Map();

/**
 * @param {Scene} scene
 * @param {CallView[]} legal
 */
export function callPad(scene, legal) {
  const hands = notationFor(scene);
  if (!hands.length) return h(".cup", { "data-state": "shaking" });
  // A hand that lay under the cup counts as the same hand in the open, so it need be entered only once it is known.
  const calls = recall("note-covered", false) ? legal : legal.filter(({ covered }) => !covered);
  const keys = new CallKeys(hands, calls);
  const { taps } = scene.entry;
  const tappedKey = lastDieCalls(keys, taps.slice(0, -1)).find(({ name }) => name === taps.at(-1));
  if (tappedKey) return pad(scene, say("page.real.which-hand"), eitherHandKeys(scene, tappedKey.calls));
  const soFar = taps.length ? tappedSoFar(scene, keys) : question(scene.game, calls.length < legal.length);
  const next = keys.next(taps);
  if (!next.length) return pad(scene, soFar, throwsKeys(scene, keys.calls(taps)));
  if (!next.some((label) => keys.faceOf(label))) {
    const shown = taps.length ? next : next.filter((label) => keys.leadOn([nameOf(label)]));
    return pad(
      scene,
      soFar,
      shown.map((label) => handKey(scene, keys, label)),
    );
  }
  const names = keys.next([]).filter((label) => !keys.faceOf(label) && label !== COVERED);
  const rows = Math.max(infoOf(scene.game).throws, 1 + Math.ceil((names.length + 1) / NAMES_IN_A_ROW));
  const isLastDie = next.every((label) => !keys.next([...taps, nameOf(label)]).length);
  return pad(scene, soFar, (isLastDie ? lastDieKeys : diceKeys)(scene, keys, rows), rows);
}

/** @param {Scene} scene */
function notationFor({ view, draw }) {
  const { game, rules, house } = shownSettings(view);
  const address = `/api/games/${game}/notation?${new URLSearchParams({ rules, ...house })}`;
  if (!notations.has(address)) {
    notations.set(address, []);
    insist(address).then(({ hands }) => {
      notations.set(address, hands);
      draw();
    });
  }
  return notations.get(address) ?? [];
}

/**
 * @param {import("../api.js").GameView} game
 * @param {boolean} skipsCovered
 */
function question({ phase, turn }, skipsCovered) {
  if (phase === "lift") return say("page.play.under-the-cup");
  const ask = say(skipsCovered ? "page.real.once-lifted" : "page.real.what-came");
  return `${ask} ${say("page.play.throws", { count: turn?.limit })}.`;
}

/**
 * @param {Scene} scene
 * @param {CallKeys} keys
 */
function tappedSoFar({ entry: { taps }, game }, keys) {
  const [call] = keys.calls(taps);
  if (call) return h("b.display", {}, call.covered ? say("page.covered") : handName(call.hand));
  const tapped = keys.tapped(taps);
  const faces = tapped.map((label) => keys.faceOf(label));
  if (!faces.every(Boolean)) return tapped.flatMap(shown);
  return diceRow([...faces, ...Array(game.dice_count - faces.length).fill(0)]);
}

/** @param {Label} label */
function shown(label) {
  const words = label.words && say(label.words, { faces: "" }).trim();
  if (!label.figure) return [label === COVERED && h("span.small-cup"), words];
  return [h("b.display", {}, label.figure), words && h("small", {}, words)];
}

/**
 * @param {Scene} scene
 * @param {CallKeys} keys
 * @param {Label} label
 * @param {string} [cell]
 */
function handKey(scene, keys, label, cell) {
  const taps = [...scene.entry.taps, nameOf(label)];
  const press = () => {
    const calls = keys.calls(taps);
    if (calls.length === 1) scene.play(calls[0].move);
    else enter(scene, taps);
  };
  const face = keys.faceOf(label);
  const content = face ? [die(face), h("span.unseen", {}, say("page.play.die", { face }))] : shown(label);
  const more = { ...(cell && inCell(cell)), ...(face && again(scene, face)) };
  return key(scene, nameOf(label), content, keys.leadOn(taps) ? press : undefined, more);
}

/** @param {string} cell as for `grid-area` */
const inCell = (cell) => ({ style: { "--cell": cell } });

/**
 * The dice in the bottom row, and the hands that have names above them.
 * @param {Scene} scene
 * @param {CallKeys} keys
 * @param {number} rows
 */
function diceKeys(scene, keys, rows) {
  const names = keys.next(scene.entry.taps).filter((label) => !keys.faceOf(label));
  const cellOf = (/** @type {number} */ nth) =>
    `${1 + Math.floor(nth / NAMES_IN_A_ROW)} / ${1 + 2 * (nth % NAMES_IN_A_ROW)} / auto / span 2`;
  return [
    ...names.map((label, nth) => handKey(scene, keys, label, cellOf(nth))),
    ...FACES.map((face) => handKey(scene, keys, { figure: `${face}` }, `${rows} / ${face}`)),
  ];
}

/**
 * The last die and the throws are one tap. Each face keeps its column, and its row for a turn that used every throw.
 * @param {Scene} scene
 * @param {CallKeys} keys
 * @param {number} rows
 */
function lastDieKeys(scene, keys, rows) {
  const { entry, game } = scene;
  const most = Math.max(...(game.calls ?? []).map(({ throws }) => throws));
  return lastDieCalls(keys, entry.taps).map(({ name, face, throws, calls }) => {
    const isOne = calls.length === 1;
    const hands = calls.map(({ hand }) => (isOne ? handName(hand) : handName(hand).replace(/ \d+$/, ""))).join(" ");
    const press = () => (isOne ? scene.play(calls[0].move) : enter(scene, [...entry.taps, name]));
    const label = callLabel(hands, throws, hands.length > game.dice_count ? "words" : "display");
    return key(scene, name, label, press, { ...inCell(`${rows - most + throws} / ${face}`), ...again(scene, face) });
  });
}

/**
 * What each key for a last die can mean, after these taps.
 * @param {CallKeys} keys
 * @param {string[]} taps
 */
function lastDieCalls(keys, taps) {
  const found = FACES.flatMap((face) => {
    const all = keys.calls([...taps, `${face}`]);
    return [...new Set(all.map(({ throws }) => throws))].map((throws) => {
      return { name: `${face} ${throws}`, face, throws, calls: all.filter((call) => call.throws === throws) };
    });
  });
  return found.sort((one, other) => one.throws - other.throws);
}

/**
 * Only the players saw how the dice came about.
 * @param {Scene} scene
 * @param {CallView[]} calls
 */
const eitherHandKeys = (scene, calls) =>
  calls.map(({ move, hand, throws }) => key(scene, move, callLabel(handName(hand), throws), () => scene.play(move)));

/**
 * @param {string} hand
 * @param {number} throws
 */
const callLabel = (hand, throws, type = "display") => [
  h("b", { class: type }, hand),
  " ",
  throws > 0 && h("small", {}, say("page.seat.throws", { count: throws })),
];

/**
 * @param {Scene} scene
 * @param {CallView[]} calls
 */
function throwsKeys(scene, calls) {
  return Array.from({ length: infoOf(scene.game).throws }, (_, nth) => {
    const call = calls.find(({ throws }) => throws === nth + 1);
    const label = h("b.display.words", {}, say(`page.real.in.${nth + 1}`));
    return key(scene, `in ${nth + 1}`, label, call && (() => scene.play(call.move)));
  });
}
