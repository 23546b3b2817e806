// The home page, opened by a link to a set of rules.

import { whenLoaded } from "../base/panels.js";
import { fetchGames } from "../setup/rule-picker.js";
import { openNewTable } from "./new-table.js";

export function openLinkedRules() {
  const link = location.hash;
  if (!link.startsWith("#rules") || !document.querySelector("main.home")) return;
  whenLoaded(import("../setup/rule-sets.js"), async ({ openLinked }) => {
    const games = await fetchGames();
    const rules = await openLinked(games, link);
    if (rules) openNewTable(games, rules.game, rules);
    // Until now a reload has shown them again. The way back from a table should not.
    if (location.hash === link) history.replaceState(history.state, "", location.pathname);
  });
}

addEventListener("hashchange", openLinkedRules);
