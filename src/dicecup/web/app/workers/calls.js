// Calls between the page and a worker, both ways.

/** @typedef {(name: string, ...values: unknown[]) => Promise<any>} WorkerCall */

/** Bytes are handed over, and the sender is left with none: a copy of a long file could be too much for a phone. */
const buffersIn = (/** @type {unknown[]} */ values) =>
  values.flatMap((value) => (value instanceof Uint8Array ? [value.buffer] : []));

/**
 * Answers the other end with `handlers`, and gives the function that calls its own.
 * @param {Pick<Worker, "onmessage" | "postMessage">} port
 * @param {Record<string, (...values: any[]) => unknown>} handlers
 * @returns {WorkerCall}
 */
export function calls(port, handlers) {
  /** @type {Map<number, { resolve: (value: unknown) => void, reject: (error: Error) => void }>} */
  const waiting = new Map();
  let made = 0;
  port.onmessage = async ({ data: { id, name, values, value, failure } }) => {
    if (name) {
      try {
        const answer = await handlers[name](...values);
        port.postMessage({ id, value: answer }, buffersIn([answer].flat()));
      } catch (error) {
        port.postMessage({ id, failure: String(error) });
      }
      return;
    }
    if (failure) waiting.get(id)?.reject(new Error(failure));
    else waiting.get(id)?.resolve(value);
    waiting.delete(id);
  };
  return (name, ...values) =>
    new Promise((resolve, reject) => {
      waiting.set(++made, { resolve, reject });
      port.postMessage({ id: made, name, values }, buffersIn(values));
    });
}

/**
 * A call fails, and does not hang, if the worker cannot be loaded or breaks.
 * @param {URL} script
 * @param {Parameters<typeof calls>[1]} handlers
 */
export function startWorker(script, handlers) {
  const worker = new Worker(script, { type: "module" });
  const call = calls(worker, handlers);
  /** @type {Set<(error: Error) => void>} */
  const open = new Set();
  /** @type {Error | undefined} */
  let failure;
  /** @param {string} why */
  const end = (why) => {
    worker.terminate();
    failure = new Error(why);
    for (const reject of open) reject(failure);
  };
  worker.onerror = ({ message }) => end(message ?? "not-loaded");
  return {
    end,
    /** @type {WorkerCall} */
    call: (name, ...values) =>
      new Promise((resolve, reject) => {
        if (failure) return reject(failure);
        open.add(reject);
        call(name, ...values)
          .then(resolve, reject)
          .finally(() => open.delete(reject));
      }),
  };
}
