// The dice and the cup on the felt, and the call beneath them.

import { diceRow } from "../base/die.js";
import { h, svg } from "../base/dom.js";
import { toast } from "../base/toast.js";
import { handName, say } from "../base/words.js";
import { cube, lyingAt, scattered, setAside } from "../felt/cube.js";
import { infoOf } from "../table/games.js";
import { Keeping } from "./keeping.js";
import { callOf, finishedTurn, isCovered, isThrow, keptBy, without } from "./moves.js";

/**
 * @typedef {import("../table/scene.js").Scene} Scene
 * @typedef {import("../api.js").GameView} GameView
 * @typedef {object} Layout
 * @property {number[]} faces those kept before the throw come first
 * @property {number} keptBefore
 * @property {number[]} aside positions, in the order in which they lie on the rail
 * @property {number} seed
 * @property {string} cup
 */

/**
 * @param {Scene} scene
 * @param {boolean} cleared whether a board has the felt
 * @returns {HTMLElement[]}
 */
export function diceOnFelt(scene, cleared) {
  if (cleared) return [h(".cup", { "data-state": "away" })];
  const layout = layoutOf(scene);
  const choosing = scene.mayMove && scene.settled && scene.game.phase === "throw" && layout.faces.length > 0;
  const keeping = choosing ? scene.keeping : undefined;
  const invites = keeping?.options.some((kept) => kept.length) && !layout.aside.length;
  const [onlyMove] = scene.view.legal;
  const tapsCup = scene.mayMove && !scene.game.real_dice && !scene.game.turn?.hand && layout.cup === "down";
  return [
    h(".rail", { class: (invites || layout.aside.length > 0) && "in-use" }, invites && say("page.play.tap-to-keep")),
    ...layout.faces.map((_, at) => lyingDie(scene, layout, at, keeping)),
    // The cup is a short cut for a finger. The thumb bar has the same move as a button.
    h(".cup", { "data-state": layout.cup, onclick: tapsCup && (() => scene.play(onlyMove)) }),
    h(".call", {}, call(scene)),
  ];
}

/**
 * @param {Scene} scene
 * @returns {Layout}
 */
function layoutOf({ game, beat, moment, keeping, sending, view }) {
  const next = moment.next?.game;
  const step = next?.last;
  /** @type {(kept: number[], dice: number[], throws: number, cup: string) => Layout} */
  const lying = (kept, dice, throws, cup) => ({
    faces: [...kept, ...without(dice, kept)],
    keptBefore: kept.length,
    aside: [...kept.keys()],
    seed: game.number * 31 + game.round * 7 + (game.player ?? 0) * 3 + throws,
    cup,
  });
  const throws = game.turn?.throws ?? 0;
  if (beat === "shake" || beat === "peek") {
    const kept = step?.kept ?? keptBy(sending);
    return lying(kept, kept, throws + 1, beat === "shake" ? "shaking" : "peeking");
  }
  if (step && beat !== "keep") {
    const cup = isCovered(step.move) ? "down" : step.move === "lift" || step.by === "table" ? "lifted" : "away";
    return lying(step.kept, step.dice, step.throws, cup);
  }
  if (!game.turn || !keeping) return lying([], [], 0, "down");
  const choice = step ? new Keeping(game, view.legal) : keeping;
  if (step) choice.choose(step.kept);
  const cup = game.phase === "lift" || !throws ? "down" : "away";
  return { ...lying(game.turn.kept, game.turn.dice, throws, cup), faces: choice.faces, aside: choice.aside };
}

/**
 * @param {Scene} scene
 * @param {Layout} layout
 * @param {number} at
 * @param {Keeping} [keeping] given if the die can be tapped
 */
function lyingDie(scene, { faces, keptBefore, aside, seed, cup }, at, keeping) {
  const isAside = aside.includes(at);
  const isFresh = at >= keptBefore;
  const spot = isAside
    ? setAside(aside.indexOf(at), aside.length)
    : isFresh
      ? scattered(at - keptBefore, faces.length - keptBefore, seed)
      : { ...setAside(at, keptBefore), y: 62 };
  const tap = () => {
    const whyNot = keeping?.tap(at);
    if (whyNot) toast(say(whyNot));
    scene.draw();
  };
  const isFirstAside = aside.find((each) => faces[each] === faces[at]) === at;
  const figure = isFirstAside ? infoOf(scene.game).figures?.find(({ face }) => face === faces[at]) : undefined;
  const figureName = figure && say(`figure.${figure.name}`);
  const entrance = cup === "lifted" ? "uncovered" : "tumbling";
  return h(
    keeping ? "button.thrown" : "span.thrown",
    {
      key: `${seed} ${at}`,
      class: [isAside && "aside", scene.beat === "land" && isFresh && entrance],
      style: { ...lyingAt(spot), "--nth": at },
      title: figureName,
      "aria-label": [figureName, say("page.play.die", { face: faces[at] })].filter(Boolean).join(", "),
      ...(keeping ? { "aria-pressed": isAside, onclick: tap } : { role: "img" }),
    },
    cube(faces[at]),
    figure && svg("svg.icon.figure", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: figure.path })),
  );
}

/** @param {Scene} scene */
function call({ game, beat, moment }) {
  const finished = beat === "linger" && moment.next?.game && finishedTurn(moment.next.game);
  if (finished)
    return h(
      "b.display.final",
      { class: finished.feat && "feat", key: "final", style: { "--letters": callOf(finished, game).length } },
      callOf(finished, game),
    );
  if (!game.turn || !["rest", "keep"].includes(beat)) return undefined;
  const { throws, limit, hand } = game.turn;
  if (game.phase === "lift") return h("span.left", {}, say("page.play.under-the-cup"));
  const count = limit - throws;
  return [
    throws > 0 && h("b.display", { style: { "--letters": handName(hand).length } }, handName(hand)),
    h(
      "span.left",
      {},
      Array.from({ length: limit }, (_, nth) => h("i.small-cup", { class: nth >= count && "spent" })),
      say(throws ? "page.play.throws-left" : "page.play.throws", { count }),
    ),
  ];
}

/** A button for each way in which the dice on the felt can be turned. @param {Scene} scene */
export function turnButtons(scene) {
  const { keeping, mayMove, settled } = scene;
  if (!keeping?.turnings.length || !mayMove || !settled) return undefined;
  const buttons = keeping.turnings.map((kept) => {
    const turnedTo = without(kept, keeping.dice);
    const isOn = keeping.turnedTo.length === turnedTo.length;
    // Dice are turned only to throw on, so with the phone's dice one tap does both, unless there is a cover to choose.
    const beside = keeping.turningBeside(kept);
    const throws = scene.view.legal.filter((move) => isThrow(move) && `${keptBy(move)}` === `${beside}`);
    const throwsToo = !isOn && !scene.game.real_dice && throws.length === 1;
    const onclick = () => {
      keeping.choose(isOn ? keeping.atFirst : beside);
      return throwsToo ? scene.play(throws[0]) : scene.draw();
    };
    return h(
      "button.button.turning",
      { "aria-pressed": throwsToo ? undefined : isOn, onclick },
      say(`page.turning.${scene.game.game}.${throwsToo ? "and-roll" : "action"}`),
      " ",
      diceRow(turnedTo),
    );
  });
  return h(".turnings", {}, buttons);
}
