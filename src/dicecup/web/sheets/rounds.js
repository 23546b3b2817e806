// The game's rounds so far, the latest first.

import { h } from "../base/dom.js";
import { openSheet } from "../base/sheet.js";
import { say } from "../base/words.js";
import { reasonText } from "../play/moves.js";
import { turnList } from "../play/result.js";
import { loadSheetStyle } from "./live.js";

/** @param {import("../table/scene.js").Scene} scene */
export async function open({ table }) {
  /** @type {{ rounds: import("../protocol.js").RoundView[] }} */
  const { rounds } = await table.request("rounds");
  await loadSheetStyle();
  const players = table.view.game?.players ?? [];
  openSheet(
    say("page.rounds.title"),
    !rounds.length && h("p.muted", {}, say("page.rounds.none")),
    rounds
      .reverse()
      .map((round) =>
        h(
          "section.stack.tight",
          {},
          h("h3", {}, say("page.stage.round", { number: round.number })),
          turnList(players, round),
          h("p.muted", {}, round.reasons.map(reasonText).join(" ")),
        ),
      ),
  );
}
