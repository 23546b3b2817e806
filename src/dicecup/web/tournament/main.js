// Opens what the address names: a tournament, its projector view or its printed pages; or else the set-up.

import "../base/guard.js";
import { loadWords } from "../base/words.js";
import { sendWaiting } from "../link/queue.js";
import { Tournament } from "./tournament.js";

const RETRY_MS = 3000;

addEventListener("hashchange", () => location.reload());
try {
  await loadWords("page", "errors", "games", "rules", "table", "club", "tournament", "organiser");
  sendWaiting();
  const [id, key = "", screen] = location.hash.slice(1).split(".");
  const tournament = new Tournament(id, key);
  if (!id) await (await import("./setup.js")).showSetup();
  else if (screen === "screen") await (await import("./room/projector.js")).showProjector(tournament);
  else if (screen === "signs" || screen === "cards")
    await (await import("./room/print.js")).showSheets(tournament, screen);
  else await (await import("./screen.js")).showTournament(tournament);
} catch (error) {
  // A hall's Wi-Fi drops files, and with no words there is nothing to say about it.
  setInterval(() => fetch(location.pathname).then((page) => page.ok && location.reload()), RETRY_MS);
  throw error;
}
