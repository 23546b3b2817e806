// The phone as the cup: it rattles while it is shaken, and the dice fall when it stops.

import { listen as listenTo } from "../base/dom.js";
import { recall } from "../base/storage.js";
import { rattle } from "../table/sound.js";
import { isThrow } from "./moves.js";
import { movesOffered } from "./thumb-bar.js";

/** @typedef {import("../table/scene.js").Scene} Scene */

/** In m/s², beyond gravity. Picking a phone up or handing it on stays well below this. */
const JOLT = 13;
const GRAVITY = 9.81;
/** Putting a phone down hard is one jolt, or two. */
const JOLTS_IN_A_SHAKE = 4;
const JOLT_MS = 70;
const STILL_MS = 300;

/** @type {Scene | undefined} */
let listeningFor;

/** Browsers tell only secure pages how the device moves, and a desk does not move. */
export const canFeelShaking = () => isSecureContext && "DeviceMotionEvent" in window && navigator.maxTouchPoints > 0;

/** Safari asks its user, and only in answer to a tap. */
export async function mayFeelShaking() {
  const asked = /** @type {any} */ (DeviceMotionEvent).requestPermission?.();
  return ((await asked?.catch(() => "denied")) ?? "granted") === "granted";
}

/** @param {Scene} scene */
export function listen(scene) {
  if (listeningFor === scene || !canFeelShaking()) return;
  listeningFor = scene;
  // Safari forgets its leave with the page.
  addEventListener("click", () => recall("shake", false) && mayFeelShaking(), { once: true });
  let [jolts, lastJolt, stillness] = [0, 0, 0];
  const comeToRest = () => {
    const move = jolts >= JOLTS_IN_A_SHAKE && throwAtHand(scene);
    jolts = 0;
    if (move) scene.play(move);
  };
  listenTo("devicemotion", (event) => {
    if (forceOf(event) < JOLT || event.timeStamp - lastJolt < JOLT_MS || !throwAtHand(scene)) return;
    lastJolt = event.timeStamp;
    if (++jolts > 1) rattle(JOLT_MS / 1000);
    clearTimeout(stillness);
    stillness = setTimeout(comeToRest, STILL_MS);
  });
}

/** A phone without a gyroscope cannot leave gravity out. @param {DeviceMotionEvent} event */
function forceOf({ acceleration, accelerationIncludingGravity }) {
  const size = (/** @type {DeviceMotionEventAcceleration | null} */ of) =>
    Math.hypot(of?.x ?? 0, of?.y ?? 0, of?.z ?? 0);
  return size(acceleration) || size(accelerationIncludingGravity) - GRAVITY;
}

/** The main button's move, if it is a throw of the phone's dice and nothing is in its way. @param {Scene} scene */
function throwAtHand(scene) {
  const isReady = recall("shake", false) && scene.moment && scene.mayMove && scene.settled && !scene.game.real_dice;
  const move = isReady && !document.querySelector("dialog[open]") ? movesOffered(scene).at(-1) : undefined;
  return move && isThrow(move) ? move : undefined;
}
