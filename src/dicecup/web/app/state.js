// How far the app is, for the lines that say so.

export const state = {
  /** @type {"not-needed" | "loading" | "no-signal" | "starting" | "running" | "cannot-run"} */
  python: "not-needed",
  /** Whether the server answers, once this screen has found out. @type {boolean | undefined} */
  signal: undefined,
  /** Whether the next table is to live on this phone even so. */
  prefersPhone: false,
  /** Of the download that the first game needs, from 0 to 1. */
  progress: 0,
  /** Whether somebody has asked for something that needs Python, or storage. */
  awaited: false,
  /** The packs that are not kept yet, once that is known. @type {import("./downloads.js").Pack[] | undefined} */
  missing: undefined,
  /** Why the app cannot be kept for offline use. @type {"insecure" | "not-kept" | undefined} */
  unkept: undefined,
  /** Why no game can be stored. @type {"full" | "lost" | "refused" | "newer" | undefined} */
  storage: undefined,
  hasUpdate: false,
};

/** @type {Set<() => void>} */
export const watchers = new Set();

/** @param {Partial<typeof state>} change */
export function update(change) {
  Object.assign(state, change);
  for (const watcher of watchers) watcher();
}
