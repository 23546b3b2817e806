// The game's rounds so far, the latest first.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { reasonText } from "../play/moves.js";
import { turnList } from "../play/result.js";
import { loadDialogStyle } from "./live.js";

/** @param {import("../table/scene.js").Scene} scene */
export async function open({ table }) {
  /** @type {{ rounds: import("../api.js").RoundView[] }} */
  const { rounds } = await table.request("rounds");
  await loadDialogStyle();
  const game = /** @type {import("../api.js").GameView} */ (table.view.game);
  openDialog(
    say("page.rounds.title"),
    !rounds.length && h("p.muted", {}, say("page.rounds.none")),
    rounds
      .reverse()
      .map((round) =>
        h(
          "section.stack.tight",
          {},
          h("h3", {}, say("page.stage.round", { number: round.number })),
          turnList(game, round),
          h("p.muted", {}, round.reasons.map(reasonText).join(" ")),
        ),
      ),
  );
}
