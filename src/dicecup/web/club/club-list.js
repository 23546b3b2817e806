// What /club shows without a link: this phone's clubs, and the way to found one.

import { homeAddress, pageAddress } from "../base/addresses.js";
import { languageChoices, lineForm } from "../base/controls.js";
import { h, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { randomText, remember } from "../base/storage.js";
import { explain, loadWords, say } from "../base/words.js";
import { Refusal, request } from "../link/link.js";
import { deviceZone } from "./format.js";
import { checkLink, keptClubs } from "./keyring.js";
import { checkSize, patienceFor } from "./transfer.js";
import { stage, tally } from "./widgets.js";

/** @import { ClubKeys } from "../api.js" */

/** A club's key is the same for each try, so that a lost answer does not make two of it. @type {Map<string, string>} */
const keys = new Map();
let isRestoring = false;
let problem = "";

/** @param {string} [why] why the link did not open */
export async function showClubList(why = "") {
  problem = why;
  draw();
  // One at a time, since a server limits how many links that do not work it is shown at once.
  for (const club of keptClubs().filter(({ role }) => role !== "void")) {
    await checkLink(club);
    draw();
  }
}

function draw() {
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
    ),
  );
}

/**
 * A club that is founded here starts with the ranking that needs no explaining.
 * @param {string} name
 * @returns {Promise<ClubKeys>}
 */
function found(name, attempt = name) {
  const key = keys.get(attempt) ?? randomText(16);
  keys.set(attempt, key);
  return request("/api/clubs", { body: { name, zone: deviceZone(), ranking: "losses", key } });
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

/** A club with no games takes the file's settings too. @param {File} file */
async function clubFrom(file) {
  await checkSize(file);
  const club = await found(await nameIn(await file.text()), `${file.name} ${file.size}`);
  const [route, { key }] = [`/api/clubs/${club.id}`, club];
  try {
    await request(`${route}/import`, { body: file, key, patience: patienceFor(file) });
  } catch (error) {
    if (error instanceof Refusal) await request(route, { method: "DELETE", key }).catch(() => {});
    throw error;
  }
  return club;
}

/** @param {string} text */
async function nameIn(text) {
  if (text.slice(0, 40).includes('"dicecup-phone"')) {
    await loadWords("sheets");
    throw new Refusal({ code: "sheet-is-phone-backup" });
  }
  try {
    return JSON.parse(text).settings.name.trim() || say("club.list.title");
  } catch {
    throw new Refusal({ code: "club-not-exported" });
  }
}

/** @param {ClubKeys} club */
function enter({ id, key }) {
  remember("club-is-new", id);
  location.hash = `${id}.${key}`;
}
