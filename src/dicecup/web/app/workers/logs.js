// Append-only logs in IndexedDB, for app/phone/store.py. Each operation is one transaction.

import { causeOf, database, done } from "../database.js";

/** @typedef {{ log: string, version: number, kind: string, body: string, receipt?: string | null }} Entry */

const otherTabs = new BroadcastChannel("dicecup.logs");
/** Told the cause of each failure, and the logs of each change that is stored: a bot's move has nobody to answer to. */
export const health = { tell: (_cause = "", _logs = [""]) => {} };

/** @type {(log: string, after?: number, upto?: number) => IDBKeyRange} */
const range = (log, after = 0, upto = Infinity) => IDBKeyRange.bound([log, after], [log, upto], true);
const conflict = () => new DOMException("another tab came first", "ConstraintError");

/** @type {<T>(work: (entries: IDBObjectStore) => Promise<T>) => Promise<T>} */
const reading = (work) => database.transact(["entries"], "readonly", work);

/**
 * With the notes in its scope, a change lands after the notes made before it: no game is stored without its key.
 * @template T
 * @param {string[]} logs those that it may change
 * @param {(entries: IDBObjectStore) => Promise<T>} work
 */
async function changing(logs, work) {
  const value = await database.transact(["entries", "notes"], "strict", work);
  for (const log of new Set(logs)) otherTabs.postMessage(log);
  health.tell("", logs);
  return value;
}

/**
 * @param {IDBObjectStore} entries
 * @param {string} log
 */
async function lastVersion(entries, log) {
  const last = await done(entries.openKeyCursor(range(log), "prev"));
  return last ? /** @type {[string, number]} */ (last.key)[1] : 0;
}

/** @type {Record<string, (...values: any[]) => Promise<any>>} */
export const OPERATIONS = {
  /** Gives the logs that have got a linked entry. @type {(added: Entry[], linked: Entry[]) => Promise<string[]>} */
  append: (added, linked) =>
    changing(
      [...added, ...linked].map(({ log }) => log),
      async (entries) => {
        for (const entry of added) {
          if (entry.version !== (await lastVersion(entries, entry.log)) + 1) throw conflict();
          await done(entries.add(entry));
        }
        const reached = new Set();
        for (const entry of linked) {
          const last = await lastVersion(entries, entry.log);
          if (!last) continue;
          await done(entries.add({ ...entry, version: last + 1, receipt: null }));
          reached.add(entry.log);
        }
        return [...reached];
      },
    ),

  /** @type {(log: string, after: number, upto: number | null, kinds: string[] | null) => Promise<Entry[]>} */
  read: (log, after, upto, kinds) =>
    reading(async (entries) => {
      const last = upto ?? Infinity;
      if (last <= after) return [];
      if (!kinds) return done(entries.getAll(range(log, after, last)));
      /** @param {string} kind */
      const ofKind = (kind) =>
        done(entries.index("kind").getAll(IDBKeyRange.bound([log, kind, after], [log, kind, last], true)));
      return (await Promise.all(kinds.map(ofKind))).flat().sort((one, other) => one.version - other.version);
    }),

  readFromLast: (log, kind) =>
    reading(async (entries) => {
      const ofKind = IDBKeyRange.bound([log, kind, 0], [log, kind, Infinity]);
      const last = await done(entries.index("kind").openKeyCursor(ofKind, "prev"));
      return last ? done(entries.getAll(IDBKeyRange.bound(last.primaryKey, [log, Infinity]))) : [];
    }),

  find: (log, receipt) => reading((entries) => done(entries.index("receipt").getAll([log, receipt]))),

  logs: (prefix) =>
    reading(async (entries) => {
      const names = [];
      for (let from = [prefix]; ; from = [names.at(-1), Infinity]) {
        const key = /** @type {[string] | undefined} */ (await done(entries.getKey(IDBKeyRange.lowerBound(from))));
        if (!key?.[0].startsWith(prefix)) return names;
        names.push(key[0]);
      }
    }),

  delete: (log) => changing([log], (entries) => done(entries.delete(range(log)))),

  everything: () => reading((entries) => done(entries.getAll())),

  /** @param {Record<string, { had: number, entries: Entry[] }>} logs */
  replace: (logs) =>
    changing(Object.keys(logs), async (entries) => {
      for (const [log, fresh] of Object.entries(logs)) {
        if ((await lastVersion(entries, log)) !== fresh.had) throw conflict();
        entries.delete(range(log));
        for (const entry of fresh.entries) entries.add(entry);
      }
    }),
};

/**
 * JSON both ways. A failure is given by its name.
 * @param {string} operation
 * @param {string} values
 */
export async function operate(operation, values) {
  try {
    return JSON.stringify({ value: await OPERATIONS[operation](...JSON.parse(values)) });
  } catch (error) {
    const { name } = /** @type {Error} */ (error);
    if (name !== "ConstraintError") health.tell(causeOf(name), []);
    return JSON.stringify({ failure: name });
  }
}

/** @param {(log: string) => void} callback */
export function onNews(callback) {
  otherTabs.onmessage = ({ data }) => callback(data);
}
