// What /club shows without a link: this phone's clubs, and the way to found one.

import { homeAddress, pageAddress } from "../base/addresses.js";
import { languageChoices, lineForm } from "../base/controls.js";
import { h, render } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { randomText, remember } from "../base/storage.js";
import { say } from "../base/words.js";
import { request } from "../link/link.js";
import { deviceZone } from "./format.js";
import { keptClubs } from "./keyring.js";
import { once, stage, tally } from "./parts.js";

/** @param {string} [problem] why the link did not open */
export function showClubList(problem) {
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
      lineForm({ label: say("club.list.name"), action: say("club.list.found"), submit: once(found), required: true }),
      h("p.muted", {}, say("club.list.private")),
      h(
        ".club-list-links",
        {},
        h("a.button.quiet", { href: homeAddress }, icon("back"), say("club.home")),
        languageChoices(),
      ),
    ),
  );
}

/** @param {string} name */
async function found(name) {
  const { id, key } = await request("/api/clubs", { body: { name, zone: deviceZone(), key: randomText(16) } });
  remember("club-is-new", id);
  location.hash = `${id}.${key}`;
}
