// Making a new club, empty or from a file of "Export everything".

import { randomText } from "../base/storage.js";
import { loadWords, say } from "../base/words.js";
import { Refusal, request } from "../link/link.js";
import { deviceZone } from "./format.js";
import { checkSize, patienceFor } from "./transfer.js";

/** @import { ClubKeys } from "../api.js" */

/** A file's second try goes into the club of its first, which may have taken it unheard. @type {Map<string, ClubKeys>} */
const begun = new Map();

/**
 * A club that is founded here starts with the ranking that needs no explaining.
 * @param {string} name
 * @returns {Promise<ClubKeys>}
 */
export const found = (name, send = request) =>
  send("/api/clubs", { body: { name, zone: deviceZone(), ranking: "losses", key: randomText(16) } });

/** A club with no games takes the file's settings too. @param {File} file */
export async function clubFrom(file, send = request) {
  await checkSize(file);
  const attempt = `${file.name} ${file.size}`;
  const club = begun.get(attempt) ?? (await found(await nameIn(await file.text()), send));
  const [route, { key }] = [`/api/clubs/${club.id}`, club];
  begun.set(attempt, club);
  try {
    await send(`${route}/import`, { body: file, key, patience: patienceFor(file) });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    begun.delete(attempt);
    await send(route, { method: "DELETE", key }).catch(() => {});
    throw error;
  }
  begun.delete(attempt);
  return club;
}

/** @param {string} text */
async function nameIn(text) {
  if (text.slice(0, 40).includes('"dicecup-phone"')) {
    await loadWords("sheets");
    throw new Refusal({ code: "sheet-is-phone-backup" });
  }
  try {
    return JSON.parse(text).settings.name.trim() || say("club.list.title");
  } catch {
    throw new Refusal({ code: "club-not-exported" });
  }
}
