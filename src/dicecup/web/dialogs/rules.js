// Another game, or other rules, at the same table.

import { h } from "../base/dom.js";
import { loadWords, say } from "../base/words.js";
import { fetchGames } from "../setup/rule-picker.js";
import { setupControls } from "../setup/table-setup.js";
import { openLiveDialog } from "./live.js";

/** @param {import("../table/scene.js").Scene} scene */
export async function open(scene) {
  const [games] = await Promise.all([fetchGames(), loadWords("rules")]);
  const { game, rules, house, dice, stake, per_head, together } = scene.table.view.settings;
  const settings = { game, rules, house, dice, stake, per_head, together };
  return openLiveDialog(scene, say("page.menu.change-rules"), ({ close, redraw }) => {
    const change = (/** @type {object} */ changed) => {
      Object.assign(settings, changed);
      redraw();
    };
    const save = async () => (await scene.ask({ move: "set", settings })) && close();
    return [
      setupControls(games, settings, change, { anyGame: true }),
      h(".dialog-foot.stack", {}, h("button.button.primary.big", { onclick: save }, say("page.setup.save"))),
    ];
  });
}
