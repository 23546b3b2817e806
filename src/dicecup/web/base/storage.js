// What this device remembers. Where the browser refuses storage, it lasts as long as the page.

export const PREFIX = "dicecup.";
/** @type {Map<string, string>} */
const unsaved = new Map();
/** Told each name that is remembered. The app keeps a copy of its own. @type {Set<(name: string) => void>} */
export const rememberers = new Set();

/**
 * @template T
 * @param {string} name
 * @param {T} otherwise
 * @returns {T}
 */
export function recall(name, otherwise) {
  try {
    return JSON.parse(unsaved.get(name) ?? localStorage.getItem(PREFIX + name) ?? "null") ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** All that is remembered under names that start so. @param {string} start @returns {any[]} */
export const recallAll = (start) =>
  rememberedNames().flatMap((name) => (name.startsWith(start) ? (recall(name, null) ?? []) : []));

export function rememberedNames() {
  try {
    const stored = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
    return [...new Set([...stored, ...unsaved.keys()])];
  } catch {
    return [...unsaved.keys()];
  }
}

/**
 * @param {string} name
 * @param {unknown} value `null` forgets it
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    unsaved.delete(name);
  } catch {
    unsaved.set(name, JSON.stringify(value));
  }
  for (const tell of rememberers) tell(name);
}

/** Random hex digits. Unlike `randomUUID`, `getRandomValues` is there on plain http. */
export function randomText(bytes = 24) {
  const random = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * This device's key at a table. It is made before the first request, so that a lost answer loses no seat.
 * @param {string} code
 */
export function tableKey(code) {
  return recall(`key.${code.toUpperCase()}`, "") || keepTableKey(code, randomText());
}

/**
 * @param {string} code
 * @param {string} key
 */
export function keepTableKey(code, key) {
  remember(`key.${code.toUpperCase()}`, key);
  return key;
}
