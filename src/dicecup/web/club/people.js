// The regulars and the guests.

import { lineForm } from "../base/controls.js";
import { h } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { complain } from "../base/toast.js";
import { say } from "../base/words.js";
import { openPerson } from "./person.js";
import { count } from "./widgets.js";

/** @import { PersonView } from "../api.js" */
/** @import { Club } from "./club.js" */

/** @param {Club} club */
export function peopleView(club) {
  const { people } = club.overview;
  /**
   * The field is emptied at once, so that a list of names can be typed without waiting.
   * @param {string} name
   * @param {HTMLFormElement} form
   */
  const submit = (name, form) => {
    form.reset();
    club.change("/people", { name, regular: true }).catch((error) => {
      form.line.value ||= name;
      complain(error);
    });
  };
  const regulars = people.filter(({ regular }) => regular);
  const guests = people.filter(({ regular }) => !regular);
  return [
    club.keepsScore && lineForm({ label: say("club.people.new"), action: say("club.add"), submit, required: true }),
    group(club, say("club.people.regulars"), regulars),
    group(club, say("club.people.guests"), guests),
    !people.length && h("p.blank.paper", {}, say("club.people.none")),
  ];
}

/**
 * @param {Club} club
 * @param {string} title
 * @param {PersonView[]} people
 */
function group(club, title, people) {
  const row = (/** @type {PersonView} */ { name, games }) =>
    h(
      "button.row",
      { key: name, onclick: () => openPerson(club, name) },
      h("span.grow", {}, h("bdi", {}, name)),
      h("small", {}, count("games", games)),
      icon("next"),
    );
  return people.length > 0 && h("section.leaf.paper", { key: title }, h("h2", {}, title), people.map(row));
}
