// Opens the club whose link this is, or else the list of this phone's clubs.

import "../base/guard.js";
import { loadWords } from "../base/words.js";
import { sendWaiting } from "../link/queue.js";
import { Club } from "./club.js";
import { showClubList } from "./club-list.js";
import { showClub } from "./screen.js";

const RETRY_MS = 3000;

addEventListener("hashchange", () => location.reload());
try {
  await loadWords("page", "errors", "games", "rules", "club", "kitty", "treasurer");
  sendWaiting();
  const [id, key = ""] = location.hash.slice(1).split(".");
  if (id) await showClub(new Club(id, key));
  else showClubList();
} catch (error) {
  // A bar's Wi-Fi drops files, and with no words there is nothing to say about it.
  setInterval(() => fetch(location.pathname).then((page) => page.ok && location.reload()), RETRY_MS);
  throw error;
}
