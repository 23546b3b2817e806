// Saying who is there: a tap for each of the club's people, and a line for anyone new.

import { lineForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { nameKey } from "../base/names.js";
import { say } from "../base/words.js";

/** @import { PersonView } from "../api.js" */

const GUESTS_OFFERED = 6;

/**
 * @param {PersonView[]} people
 * @param {string[]} chosen in the order of the taps, which is the order of the seats
 * @param {(chosen: string[]) => void} choose
 */
export function playerPicker(people, chosen, choose) {
  const regulars = people.filter(({ regular }) => regular);
  const guests = people.filter(({ regular }) => !regular).sort((one, other) => other.games - one.games);
  const offered = [...regulars, ...guests.slice(0, GUESTS_OFFERED)].map(({ name }) => name);
  const flip = (/** @type {string} */ name) =>
    choose(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
  /**
   * @param {string} text
   * @param {HTMLFormElement} form
   */
  const submit = (text, form) => {
    const isIt = (/** @type {string} */ name) => nameKey(name) === nameKey(text);
    const name = people.map((person) => person.name).find(isIt) ?? text.trim();
    form.reset();
    if (name && !chosen.some(isIt)) choose([...chosen, name]);
  };
  return [
    h(
      ".chips",
      { role: "group", "aria-label": say("club.column.players") },
      [...new Set([...offered, ...chosen])].map((name) =>
        chip(name, chosen.includes(name), () => flip(name), chosen.indexOf(name) + 1 || "+"),
      ),
    ),
    lineForm({ label: say("club.people.other"), action: say("club.add"), submit, list: "club-guests" }),
    h(
      "datalist",
      { id: "club-guests" },
      guests.slice(GUESTS_OFFERED).map(({ name }) => h("option", { value: name })),
    ),
  ];
}

/** Whoever is typed into a dialog's picker but not yet added is meant too. @param {HTMLElement} dialog */
export function addTypedName(dialog) {
  /** @type {HTMLElement | null} */ (dialog.querySelector(".line-form button"))?.click();
}

/**
 * @param {string} name
 * @param {boolean} isOn
 * @param {() => void} onclick
 * @param {import("../base/dom.js").Child} mark what the coaster beside the name shows
 */
const chip = (name, isOn, onclick, mark) =>
  h(
    "button.chip",
    { type: "button", key: name, "aria-pressed": isOn, onclick },
    h("span.mark", { "aria-hidden": true }, mark),
    h("bdi", {}, name),
  );
