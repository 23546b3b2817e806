// The club's name and calendar, and the rules that its tables start with.

import { openDialog } from "../base/dialog.js";
import { h } from "../base/dom.js";
import { say } from "../base/words.js";
import { bookOf, fetchGames, rulePicker } from "../setup/rule-picker.js";
import { dayName, deviceZone } from "./format.js";
import { settingsSaver } from "./settings-saver.js";
import { captioned, select } from "./widgets.js";

/** @import { ClubSettings } from "../api.js" */
/** @import { Rules } from "../setup/rule-words.js" */
/** @import { Club } from "./club.js" */

/** @param {ClubSettings} settings */
export function rulesName({ game, rules, house }) {
  const count = Object.keys(house).length;
  const names = [say(`game.${game}.name`), say(`preset.${game}.${rules}.name`)];
  return [...names, ...(count ? [say("club.settings.changed", { count })] : [])].join(" · ");
}

/** Which of tonight's tables will not follow a change of the club's rules. @param {{ code: string }[]} tables */
export const keepsOldRules = (tables) =>
  say("club.tonight.keeps-rules", { count: tables.length, codes: tables.map(({ code }) => code) });

/** @param {Club} club */
export async function openRules(club) {
  const games = await fetchGames();
  const dialog = openDialog(say("club.settings.rules"));
  const save = settingsSaver(club, dialog, () => openRules(club));
  const store = async (/** @type {Rules} */ { game, preset, house }) =>
    (await save({ game, rules: preset, house })) && dialog.close();
  const { game, rules, house } = club.overview.settings;
  const changed = Object.fromEntries(Object.entries(house).map(([rule, value]) => [rule, String(value)]));
  const saved = { game, preset: rules, house: { ...bookOf(games, game).presets[rules], ...changed } };
  let latest = saved;
  const show = (/** @type {Rules} */ chosen) => {
    latest = chosen;
    dialog.show(
      rulePicker(games, chosen, show, { anyGame: true }),
      club.overview.tables.length > 0 && h("p.notice", {}, keepsOldRules(club.overview.tables)),
      h("button.button.primary", { onclick: () => store(chosen) }, say("club.save")),
    );
  };
  dialog.guard(() => JSON.stringify(latest) !== JSON.stringify(saved));
  show(saved);
}

/** @param {Club} club */
export function openSettings(club) {
  const { name, zone, season_start, stake } = club.overview.settings;
  const store = async (/** @type {Record<string, unknown>} */ fields) =>
    (await save({ ...fields, season_start: Number(fields.season_start) })) && dialog.close();
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    return store(Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget))));
  };
  const zones = [...new Set([deviceZone(), zone, ...(Intl.supportedValuesOf?.("timeZone") ?? [])])];
  const months = Array.from({ length: 12 }, (_, nth) => nth + 1);
  const monthName = (/** @type {number} */ month) =>
    dayName(`2000-${`${month}`.padStart(2, "0")}-01`, { month: "long" });
  const dialog = openDialog(
    say("club.settings.title"),
    h(
      "form.stack",
      { onsubmit },
      captioned(say("club.column.name"), h("input.field", { name: "name", value: name, dir: "auto", required: true })),
      captioned(
        say("club.settings.stake"),
        h("input.field", { name: "stake", value: stake, dir: "auto", placeholder: say("club.settings.a-round") }),
      ),
      captioned(say("club.settings.season"), select("season_start", months, season_start, monthName)),
      captioned(
        say("club.settings.zone"),
        select("zone", zones, zone, (each) => each.replaceAll("_", " ")),
      ),
      h("p.muted", {}, say("club.settings.night")),
      h("button.button.primary", {}, say("club.save")),
    ),
  );
  const save = settingsSaver(club, dialog, () => openSettings(club));
  dialog.guard();
}
