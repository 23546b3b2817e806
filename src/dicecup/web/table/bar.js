// The bar on top: the code to show to friends, where the game stands, help and the menu.

import { appAdditions, hasServer, homeAddress, onPhone } from "../base/addresses.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { legalLink } from "../base/legal.js";
import { say } from "../base/words.js";
import { opens, opensPanel } from "./dialogs.js";

/**
 * @param {import("./scene.js").Scene} scene
 * @param {HTMLElement} [own] a heading in place of the game's name
 */
export function topBar(scene, own) {
  const { code, settings, game } = scene.view;
  const name = say(`game.${(game ?? settings).game}.name`);
  const heading = own ?? h("h1", { style: { "--letters": name.length } }, name, " ", h("small", {}, stage(scene)));
  if (scene.large) return h("header.bar", {}, heading, legalLink());
  const button = (
    /** @type {"help" | "menu"} */ picture,
    /** @type {string} */ label,
    /** @type {Function} */ onclick,
  ) => h("button.icon-button", { "aria-label": label, onclick }, icon(picture));
  return h(
    "header.bar",
    {},
    !hasServer && h("a.icon-button", { href: homeAddress, "aria-label": say("page.menu.home") }, icon("home")),
    hasServer && onPhone() && appAdditions.phoneChip?.(code),
    !onPhone() &&
      h(
        "button.code-chip",
        { onclick: opens("invite", scene) },
        icon(settings.locked ? "lock" : "qr"),
        h("span.unseen", {}, say("page.invite.title")),
        ` ${code}`,
      ),
    heading,
    button("help", say("page.menu.how-to-play"), opensPanel("how-to-play", scene)),
    button("menu", say("page.menu.title"), opens("menu", scene)),
  );
}

/** @param {import("./scene.js").Scene} scene */
function stage({ view: { game, settings }, running, result }) {
  if (!game) return say(`preset.${settings.game}.${settings.rules}.name`);
  if (!running) return say("page.stage.game", { number: game.number });
  if (game.phase === "roll-off") return say("page.stage.roll-off");
  if (game.score.stage) return say(`page.stage.${game.score.stage}`);
  if (game.tally) return say("page.stage.game", { number: game.number });
  return say("page.stage.round", { number: result?.number ?? game.round });
}
