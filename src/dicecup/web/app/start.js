// Runs in the app in place of a page's own script: it starts Python, and opens that script without waiting for it.

import { appAdditions } from "../base/addresses.js";
import { loadWords } from "../base/words.js";
import { transport } from "../link/link.js";
import { causeOf } from "./database.js";
import { HEAD_START_MS, pause, playing } from "./downloads.js";
import { isHomeIdle, openTablesInPlace } from "./navigation.js";
import { mirrorNotes } from "./notes.js";
import { connect, request, startService } from "./service.js";
import { update } from "./state.js";
import { announceTab, keepUpToDate, takeOver } from "./updates.js";

async function open() {
  const started = startService();
  Object.assign(transport, { request, connect });
  const loading = Promise.all([import("./additions.js"), loadWords("page", "app")]);
  await Promise.all([announceTab(), mirrorNotes().catch(({ name }) => update({ storage: causeOf(name) }))]);
  if (await takeOver().catch(() => false)) return;
  keepUpToDate(started, Promise.race([playing, started.then(() => pause(HEAD_START_MS))]), isHomeIdle);
  openTablesInPlace();
  const [{ additions, greet }] = await loading;
  Object.assign(appAdditions, additions);
  greet();
  await import(/** @type {HTMLLinkElement} */ (document.getElementById("screen")).href);
}

open().catch((error) => {
  // A first visit has lost its signal, and with no words there is nothing to say about it.
  setInterval(() => fetch(location.pathname).then((page) => page.ok && location.reload()), 3000);
  throw error;
});
