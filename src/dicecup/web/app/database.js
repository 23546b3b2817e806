// What the phone stores: a released format (docs/architecture-page.md). A change needs a new version and an upgrade.

/** @param {IDBDatabase} database */
function firstVersion(database) {
  const entries = database.createObjectStore("entries", { keyPath: ["log", "version"] });
  entries.createIndex("receipt", ["log", "receipt"], { unique: true });
  entries.createIndex("kind", ["log", "kind", "version"]);
  database.createObjectStore("notes");
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
export const done = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** Safari drops the connections of a page that has been in the background, and reports it in these three ways. */
const DROPPED = ["UnknownError", "InvalidStateError", "AbortError"];

/** Why storage has failed. @param {string} name of the exception */
export function causeOf(name) {
  if (name === "QuotaExceededError") return "full";
  if (name === "VersionError") return "newer";
  return DROPPED.includes(name) ? "lost" : "refused";
}

export class Database {
  /** @type {Promise<IDBDatabase> | undefined} */
  #opening;

  /**
   * @param {string} name
   * @param {((database: IDBDatabase) => void)[]} upgrades one for each version
   */
  constructor(name, upgrades) {
    this.name = name;
    this.upgrades = upgrades;
  }

  /**
   * What `work` gives, once all of it is committed. If it fails, none of it is.
   * @template T
   * @param {string[]} stores
   * @param {"readonly" | "relaxed" | "strict"} mode for a change, its durability
   * @param {(...stores: IDBObjectStore[]) => Promise<T> | T} work may wait for this transaction's requests only
   * @returns {Promise<T>}
   */
  async transact(stores, mode, work) {
    try {
      return await this.#attempt(stores, mode, work);
    } catch (error) {
      if (causeOf(/** @type {Error} */ (error).name) !== "lost") throw error;
      this.#opening?.then((dropped) => dropped.close(), String);
      this.#opening = undefined;
      return this.#attempt(stores, mode, work);
    }
  }

  /** @type {Database["transact"]} */
  #attempt = async (stores, mode, work) => {
    this.#opening ??= this.#open();
    const database = await this.#opening.catch((error) => {
      this.#opening = undefined;
      throw error;
    });
    const transaction =
      mode === "readonly"
        ? database.transaction(stores)
        : database.transaction(stores, "readwrite", { durability: mode });
    /** @type {unknown} */
    let failure;
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? failure ?? new DOMException("", "AbortError"));
    });
    const working = (async () => work(...stores.map((name) => transaction.objectStore(name))))();
    working.catch((error) => {
      failure = error;
      try {
        transaction.abort();
      } catch {
        // A request that failed has ended it already.
      }
    });
    await ended;
    return working;
  };

  async #open() {
    const request = indexedDB.open(this.name, this.upgrades.length);
    request.onupgradeneeded = ({ oldVersion }) => {
      for (const upgrade of this.upgrades.slice(oldVersion)) upgrade(request.result);
    };
    const database = await done(request);
    database.onversionchange = () => database.close();
    return database;
  }
}

export const database = new Database("dicecup", [firstVersion]);
