// Opens what the address names: a tournament, its projector view or its printed pages; or else the set-up.

import { pageAddressed } from "../base/addresses.js";
import { loadWords } from "../base/words.js";
import { setStage } from "../club/stage.js";
import { Tournament } from "./tournament.js";

export async function open() {
  await setStage(["../tournament/tournament.css"], loadWords("tournament", "organiser"));
  const { id, key, screen } = pageAddressed();
  const tournament = new Tournament(id, key);
  if (!id) await (await import("./setup.js")).showSetup();
  else if (screen === "screen") await (await import("./room/projector.js")).showProjector(tournament);
  else if (screen === "signs" || screen === "cards")
    await (await import("./room/print.js")).showSheets(tournament, screen);
  else await (await import("./screen.js")).showTournament(tournament);
}
