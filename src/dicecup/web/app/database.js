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
    /** @param {IDBDatabase} database */
    const begin = (database) =>
      mode === "readonly"
        ? database.transaction(stores)
        : database.transaction(stores, "readwrite", { durability: mode });
    /** @type {IDBTransaction} */
    let transaction;
    try {
      this.#opening ??= this.#open();
      transaction = begin(await this.#opening);
    } catch {
      // Safari drops the connections of a page that has been in the background.
      this.#opening = this.#open();
      transaction = begin(await this.#opening);
    }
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
  }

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
