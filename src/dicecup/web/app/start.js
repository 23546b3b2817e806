// The app's first script. It starts Python if that is needed, and opens the screen without waiting for it.

import { appAdditions, hasServer } from "../base/addresses.js";
import { recallAll } from "../base/storage.js";
import { loadWords } from "../base/words.js";
import { causeOf } from "./database.js";
import { HEAD_START_MS, pause, playing } from "./downloads.js";
import { isHomeIdle, open, openScreensInPlace, prepare } from "./navigation.js";
import { mirrorNotes } from "./notes.js";
import { findPlaces } from "./places.js";
import { routeRequests } from "./routing.js";
import { startService } from "./service.js";
import { update } from "./state.js";
import { announceTab, keepUpToDate, takeOver } from "./updates.js";

/** With a server, the line is the first table's for so long. */
const SERVERS_HEAD_START_MS = 2000;

async function start() {
  routeRequests();
  prepare();
  const loading = Promise.all([import("./additions.js"), loadWords("page", "app")]);
  const notes = mirrorNotes().then(findPlaces);
  await Promise.all([announceTab(), notes.catch(({ name }) => update({ storage: causeOf(name) }))]);
  if (await takeOver().catch(() => false)) return;
  const started = hasServer ? pause(SERVERS_HEAD_START_MS) : startService();
  keepUpToDate(started, Promise.race([playing, started.then(() => pause(HEAD_START_MS))]), isHomeIdle);
  openScreensInPlace();
  const [{ additions, greet }] = await loading;
  Object.assign(appAdditions, additions);
  greet();
  await open();
  if (recallAll("feed.").length) (await import("./feeds.js")).sendAllGames();
}

start().catch((error) => {
  // A first visit has lost its signal, and with no words there is nothing to say about it.
  setInterval(() => fetch(location.pathname).then((page) => page.ok && location.reload()), 3000);
  throw error;
});
