// Makes this release whole for offline use, fetches the next one whole, and lets that take over between games.

import { canKeep, keepOnly, keptRelease, mark, marked, NAME, ROOT } from "./cache.js";
import { FOR_PLAYING, keep, latestRelease, missingFrom, OWN_ID, ownRelease, pause } from "./downloads.js";
import { state, update } from "./state.js";
import { forgetEndedGames, isGameUnderWay } from "./under-way.js";

const RETRY_MS = [2000, 5000, 15_000, 60_000];
const LOOK_AGAIN_MS = 60 * 60 * 1000;
const TAB = `${NAME}tab`;

/** Every open page holds this lock, so that the others can count them. */
export const announceTab = () =>
  new Promise((held) => {
    if (!canKeep) return held(undefined);
    navigator.locks.request(TAB, { mode: "shared" }, () => new Promise(() => held(undefined))).catch(held);
  });

/** The page before this one may take a moment to let go. */
async function isOnlyTab() {
  for (let tries = 0; tries < 5; tries++) {
    const { held = [] } = await navigator.locks.query();
    if (held.filter(({ name }) => name === TAB).length < 2) return true;
    await pause(60);
  }
  return false;
}

/**
 * Reloads into a release that is waiting, and says whether it does.
 * @param {() => boolean} [isIdle] whether nobody would miss this page
 * @param {boolean} [isAskedFor] by a tap, so that no game holds it back
 */
export async function takeOver(isIdle = () => true, isAskedFor = false) {
  const [current, next] = canKeep ? await Promise.all([marked("current"), marked("next")]) : [];
  if (!next || next === current) return false;
  const release = await keptRelease(next);
  if (!release || (await missingFrom(release)).length) return false;
  update({ hasUpdate: next !== OWN_ID });
  // Another tab could start a game with the old release, and reload into the new one.
  if ((!isAskedFor && isGameUnderWay()) || !(await isOnlyTab()) || !isIdle()) return false;
  await mark("current", next);
  if (next !== OWN_ID) location.reload();
  return next !== OWN_ID;
}

/**
 * Goes on as long as the page does.
 * @param {Promise<unknown>} started Python has what it needs
 * @param {Promise<unknown>} unhurried the first game no longer needs the line
 * @param {() => boolean} isIdle
 */
export async function keepUpToDate(started, unhurried, isIdle) {
  if (!canKeep) return update({ unkept: isSecureContext ? "not-kept" : "insecure" });
  for (let failures = 0; ; ) {
    // Even if this release can no longer be made whole, the next one can.
    const isWhole = await keepOwn(started, unhurried).then(() => true, noteRefusal);
    await (isWhole ? started : unhurried);
    const isLatest = await keepLatest().then(() => true, nothing);
    // Asking after the games starts Python, which a phone with a signal may never need.
    if (!(await takeOver(isIdle).catch(nothing)) && state.hasUpdate) {
      await forgetEndedGames();
      await takeOver(isIdle).catch(nothing);
    }
    failures = isWhole && isLatest ? 0 : failures + 1;
    await pause(failures ? RETRY_MS[Math.min(failures, RETRY_MS.length) - 1] : LOOK_AGAIN_MS);
  }
}

/**
 * @param {Promise<unknown>} started
 * @param {Promise<unknown>} unhurried
 */
async function keepOwn(started, unhurried) {
  const release = await ownRelease();
  if (!navigator.serviceWorker.controller) await navigator.serviceWorker.register(new URL("offline.js", ROOT));
  const count = async () => update({ missing: await missingFrom(release), unkept: undefined });
  const lacking = await missingFrom(release);
  if (lacking.length) {
    update({ missing: lacking });
    await started;
  }
  for (const pack of lacking) if (FOR_PLAYING.includes(pack.purpose)) await keep(release, pack);
  if (!(await currentRelease())) await mark("current", release.id);
  await navigator.serviceWorker.ready;
  await count();
  if (lacking.length) await unhurried;
  for (const pack of await missingFrom(release)) await keep(release, pack).then(count);
  await count();
}

/** One tab at a time, as each clears out what it does not know of. */
const keepLatest = () =>
  navigator.locks.request(`${NAME}update`, async () => {
    const latest = await latestRelease();
    const current = await currentRelease();
    if (latest.id !== (await marked("next"))) {
      for (const pack of await missingFrom(latest)) await keep(latest, pack);
      await mark("next", latest.id);
    }
    if (current && (await isOnlyTab())) await keepOnly([await ownRelease(), current, latest]);
  });

const currentRelease = async () => keptRelease((await marked("current")) ?? "");
const nothing = () => undefined;

/** A network that fails is only waited for. @param {Error} error */
function noteRefusal({ name }) {
  if (name !== "TypeError" && name !== "AbortError") update({ unkept: "not-kept" });
}
