// Whether the server answers. A phone's own word is no use, as a cellar's Wi-Fi may take requests and answer none.

import { hasServer } from "../base/addresses.js";
import { isReachable } from "../link/http.js";
import { pause } from "./downloads.js";
import { state, update } from "./state.js";

/** The first answer decides where a table opens, so it is not waited for long. A slow line gets more time after that. */
const PATIENCE_MS = { first: 1500, later: 4000 };
const AGAIN_MS = { with: 5000, without: 1500 };
const DOUBT_MS = 250;

/** @type {Promise<unknown>} */
let firstLook = Promise.resolve();
let loss = new AbortController();
/** @type {symbol | undefined} */
let watch;

export const hasSignal = () => firstLook.then(() => hasServer && state.signal !== false);
/** Aborts what is under way when the signal goes, and what is begun before it is back. */
export const whileSignal = () => loss.signal;

/** @param {boolean | undefined} signal */
function note(signal) {
  if (signal === state.signal) return;
  if (signal === false) loss.abort();
  else if (loss.signal.aborted) loss = new AbortController();
  update({ signal });
}

/**
 * Until `stopWatching`. What is known outlasts a change of screen.
 * @param {() => unknown} prepare called as soon as it looks as if there were no signal
 */
export async function watchSignal(prepare) {
  if (watch) return;
  const own = Symbol();
  watch = own;
  const look = async (/** @type {number} */ patience) => {
    const signal = await isReachable(patience);
    if (watch !== own) return;
    if (!signal) prepare();
    note(signal);
  };
  const doubt = setTimeout(prepare, navigator.onLine ? DOUBT_MS : 0);
  firstLook = look(PATIENCE_MS.first);
  await firstLook;
  clearTimeout(doubt);
  for (;;) {
    await pause(state.signal ? AGAIN_MS.with : AGAIN_MS.without, ["online", "offline", "visibilitychange"]);
    if (watch !== own) return;
    if (!document.hidden) await look(PATIENCE_MS.later);
  }
}

export function stopWatching() {
  watch = undefined;
  note(undefined);
}
