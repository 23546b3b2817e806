// A copy in IndexedDB of all that the page remembers. It holds the keys to every table and club, and a browser that
// is killed loses the last seconds of its localStorage.

import { homeAddress } from "../base/addresses.js";
import { recall, recallAll, remember, rememberedNames, rememberers } from "../base/storage.js";
import { database, done } from "./database.js";

/** Counts the changes, and so tells which copy is ahead. */
const COUNT = "notes-made";

/** Brings the two copies level, and keeps them so. */
export async function mirrorNotes() {
  const stored = await storedNotes();
  const isAhead = stored[COUNT] > recall(COUNT, 0);
  for (const [name, value] of Object.entries(stored)) if (isAhead) remember(name, value);
  const differs = (/** @type {string} */ name) => JSON.stringify(stored[name]) !== JSON.stringify(recall(name, null));
  copy([...new Set([...Object.keys(stored), ...rememberedNames()])].filter(differs));
  rememberers.add((name) => {
    if (name === COUNT) return;
    remember(COUNT, recall(COUNT, 0) + 1);
    copy([name, COUNT]);
  });
}

/** For a backup. */
export async function allNotes() {
  const names = new Set([...Object.keys(await storedNotes()), ...rememberedNames()]);
  names.delete(COUNT);
  const notes = [...names].map((name) => [name, recall(name, null)]).filter(([, value]) => value !== null);
  return { ...Object.fromEntries(notes), home: homeAddress };
}

/**
 * From a backup. Lists and maps are joined, so that this phone keeps the way to its own clubs and tables.
 * @param {Record<string, unknown>} notes
 */
export function addNotes({ home, ...notes }) {
  /** @param {any} item */
  const identity = (item) => item?.id ?? JSON.stringify(item);
  for (const [name, theirs] of Object.entries(notes)) {
    /** @type {unknown} */
    const ours = recall(name, null);
    if (Array.isArray(ours) && Array.isArray(theirs))
      remember(name, [...new Map([...ours, ...theirs].map((item) => [identity(item), item])).values()]);
    else if (ours instanceof Object) remember(name, { .../** @type {object} */ (theirs), ...ours });
    // A private link leads into the app, which may have lain under another path.
    else if (typeof theirs === "string" && theirs.startsWith(`${home}`) && theirs.includes("#"))
      remember(name, homeAddress + theirs.slice(`${home}`.length));
    else if (name !== COUNT) remember(name, theirs);
  }
  // A table's log may have been replaced by a shorter one. Its club takes each game once, so all are sent again.
  for (const feed of recallAll("feed.")) remember(`feed.${feed.code}`, { ...feed, queued: 0 });
}

/** @returns {Promise<Record<string, any>>} */
const storedNotes = () =>
  database.transact(["notes"], "readonly", async (notes) => {
    const [names, values] = await Promise.all([done(notes.getAllKeys()), done(notes.getAll())]);
    return Object.fromEntries(names.map((name, nth) => [name, values[nth]]));
  });

/** If storage is full, the next move says so. @param {string[]} names */
function copy(names) {
  if (!names.length) return;
  database
    .transact(["notes"], "relaxed", (notes) => {
      for (const name of names) notes.put(recall(name, null), name);
    })
    .catch(() => {});
}
