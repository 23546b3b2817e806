// What /club shows without a link: this phone's clubs, and the way to found one.

import { appAdditions, go, homeAddress, pageAddress } from "../base/addresses.js";
import { languageChoices, lineForm } from "../base/controls.js";
import { h, render, whenLeft } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { legalLink } from "../base/legal.js";
import { remember } from "../base/storage.js";
import { explain, say } from "../base/words.js";
import { clubFrom, found } from "./founding.js";
import { checkLink, keptClubs } from "./keyring.js";
import { stage, tally } from "./widgets.js";

/** @import { ClubKeys } from "../api.js" */

let isRestoring = false;
let problem = "";
let isOnShow = false;

/** @param {string} [why] why the link did not open */
export async function showClubList(why = "") {
  [isOnShow, isRestoring, problem] = [true, false, why];
  whenLeft(() => {
    isOnShow = false;
  });
  draw();
  // One at a time, since a server limits how many links that do not work it is shown at once.
  for (const club of keptClubs().filter(({ role }) => role !== "void")) {
    await checkLink(club);
    draw();
  }
}

function draw() {
  if (!isOnShow) return;
  document.title = `${say("club.list.title")} · dicecup`;
  render(
    stage,
    h(
      "main.club-list",
      {},
      h(
        "header.club-list-sign",
        {},
        h(".club-list-mat.paper", { "aria-hidden": true }, tally(13)),
        h("h1", {}, say("club.list.title")),
        h("p", {}, say("club.list.about")),
      ),
      problem && h("p.notice", { role: "alert" }, problem),
      keptClubs().map(({ id, key, name, role }) =>
        h(
          "a.row.paper",
          { href: pageAddress("club", `${id}.${key}`) },
          h("span.grow", {}, h("bdi.display", {}, name), h("small", {}, say(`club.role.${role}`))),
          icon("next"),
        ),
      ),
      appAdditions.whereNew?.("club"),
      lineForm({
        label: say("club.list.name"),
        action: say("club.list.found"),
        submit: (name) => found(name).then(enter),
        required: true,
      }),
      h("p.muted", {}, say("club.list.private")),
      h(
        "label.button.quiet.file",
        {},
        icon("list"),
        say(isRestoring ? "club.list.restoring" : "club.list.restore"),
        h("input", { type: "file", accept: ".json,.txt", disabled: isRestoring, onchange: restore }),
      ),
      h("a.button.quiet", { href: pageAddress("tournament") }, icon("star"), say("page.home.tournament")),
      h(
        ".club-list-links",
        {},
        h("a.button.quiet", { href: homeAddress }, icon("back"), say("club.home")),
        languageChoices(),
      ),
      legalLink(),
    ),
  );
}

/** Makes a new club of a file from "Export everything". @param {Event} event */
async function restore(event) {
  const field = /** @type {HTMLInputElement} */ (event.currentTarget);
  const body = field.files?.[0];
  if (!body) return;
  [isRestoring, problem] = [true, ""];
  draw();
  try {
    enter(await clubFrom(body));
  } catch (error) {
    [isRestoring, problem] = [false, explain(error)];
    field.value = "";
    draw();
  }
}

/** @param {ClubKeys} club */
function enter({ id, key }) {
  remember("club-is-new", id);
  go(pageAddress("club", `${id}.${key}`));
}
