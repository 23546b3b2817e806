// The workers for slow jobs, by the names of app/phone/worker.py. Each is a whole Python, so it ends when idle.

import { HEAD_START_MS, packsFor, pause, playing } from "./downloads.js";
import { state } from "./state.js";
import { startWorker } from "./workers/calls.js";

/** @type {Record<string, { needs: string, restsAfter: number, mostSeconds?: number }>} */
const KINDS = {
  advice: { needs: "solver", restsAfter: 900 },
  reviews: { needs: "solver", restsAfter: 60 },
  solves: { needs: "solver", restsAfter: 5 },
  files: { needs: "sheets", restsAfter: 60, mostSeconds: 120 },
};
// Bytes. A worker gives memory back only by ending, and the service now needs as much.
const LONG_OUTCOME = 10_000_000;

/** @type {Map<string, { worker: Promise<ReturnType<typeof startWorker>>, timer?: number }>} */
const running = new Map();

/**
 * The pickled outcome, or why there is none. A worker is given one job at a time.
 * @param {string} name
 * @param {Uint8Array} job
 * @returns {Promise<Uint8Array | string>}
 */
export async function runJob(name, job) {
  const { needs, restsAfter, mostSeconds } = KINDS[name];
  if (name === "advice") await afterTheFirstThrow();
  if (!running.has(name) && !(await packsFor(needs).catch(() => false))) return "not-fetched";
  const kept = started(name);
  clearTimeout(kept.timer);
  try {
    const worker = await kept.worker;
    if (mostSeconds) kept.timer = setTimeout(() => worker.end("too-long"), mostSeconds * 1000);
    const outcome = await worker.call("run", job);
    clearTimeout(kept.timer);
    if (outcome.length > LONG_OUTCOME) rest(name);
    else kept.timer = setTimeout(() => rest(name), restsAfter * 1000);
    return outcome;
  } catch (error) {
    rest(name);
    return /** @type {Error} */ (error).message;
  }
}

/** Ahead of its first job. @param {string} name */
export async function warmUp(name) {
  await afterTheFirstThrow();
  if (!running.has(name))
    packsFor(KINDS[name].needs)
      .then(() => started(name).worker)
      .catch(() => rest(name));
}

/** On a first visit a coach's odds would fetch NumPy as soon as the game opens. */
const afterTheFirstThrow = () =>
  state.missing?.some(({ purpose }) => purpose === "solver") && Promise.race([playing, pause(HEAD_START_MS)]);

/** @param {string} name */
function started(name) {
  const kept = running.get(name) ?? { worker: start(KINDS[name].needs) };
  running.set(name, kept);
  return kept;
}

/** @param {string} needs */
async function start(needs) {
  const [runtime, libraries] = await Promise.all([packsFor("runtime"), packsFor("start", needs)]);
  const worker = startWorker(new URL("workers/job-worker.js", import.meta.url), {});
  await worker.call("start", runtime, libraries);
  return worker;
}

/** @param {string} name */
function rest(name) {
  const kept = running.get(name);
  running.delete(name);
  clearTimeout(kept?.timer);
  kept?.worker.then(
    (worker) => worker.end("idle"),
    () => {},
  );
}
