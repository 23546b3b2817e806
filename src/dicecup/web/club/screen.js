// A club's page: its name, a few views of it, and the way to tonight's table.

import { appAdditions, homeAddress, onPhone } from "../base/addresses.js";
import { choices } from "../base/controls.js";
import { h, listen, render, whenLeft } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { recall, remember } from "../base/storage.js";
import { explain, say } from "../base/words.js";
import { Refusal } from "../link/link.js";
import { showClubList } from "./club-list.js";
import { clockTime, deviceZone } from "./format.js";
import { openNewGame } from "./game-form.js";
import { gamesView } from "./games.js";
import { openImport } from "./import/import.js";
import { checkLink, forgetClub, keepClub, keptClubs } from "./keyring.js";
import { kittyView } from "./kitty/kitty.js";
import { seenAt } from "./last-seen.js";
import { openLinks } from "./links.js";
import { openMenu } from "./menu.js";
import { peopleView } from "./people.js";
import { periodBar } from "./period.js";
import { keepPlace, place } from "./place.js";
import { keepsOldRules } from "./settings.js";
import { standingsView } from "./standings/standings.js";
import { tablesButton } from "./tables.js";
import { stage, tally } from "./widgets.js";

/** @import { Club } from "./club.js" */

const NEWS_MS = 10_000;
const SOON_MS = 2000;
/** With no answer by then, the club is shown as it was last seen. */
const PATIENCE_MS = 1500;
const LONG_NAME = 16;
const VIEWS = { standings: standingsView, games: gamesView, people: peopleView, kitty: kittyView };

/** @param {Club} club */
export async function showClub(club) {
  let { view } = place();
  let problem = "";
  /** @type {number | undefined} */
  let timer;
  const isLoaded = () => "version" in club.overview;
  const draw = () => {
    if (!isLoaded()) return problem && render(stage, absence(problem));
    document.title = `${club.overview.settings.name} · dicecup`;
    const show = (/** @type {keyof typeof VIEWS} */ chosen) => {
      view = chosen;
      keepPlace({ view });
      draw();
    };
    render(stage, page(club, viewsOf(club).find((each) => each === view) ?? "standings", show, problem));
  };
  let isLeft = false;
  const look = async () => {
    clearTimeout(timer);
    try {
      if (!document.hidden || !isLoaded()) await (isLoaded() ? club.lookForNews() : club.load());
      problem = "";
    } catch (error) {
      if (isLeft) return;
      if (error instanceof Refusal && (error.status === 401 || error.status === 404)) return shutOut(club, error);
      problem = explain(error);
      club.goStale();
    }
    // What failed to load gets another try.
    club.tell();
    clearTimeout(timer);
    if (!isLeft) timer = setTimeout(look, problem || club.standings.unreviewed ? SOON_MS : NEWS_MS);
  };
  const makeDo = setTimeout(() => {
    if (isLoaded()) return;
    club.goStale();
    club.tell();
  }, PATIENCE_MS);
  club.watch(draw);
  listen("visibilitychange", look);
  whenLeft(() => {
    isLeft = true;
    clearTimeout(timer);
  });
  await look();
  clearTimeout(makeDo);
  if (isLeft || !isLoaded() || club.isStale) return;
  if (!club.keepsScore) await replaceVoidLink(club);
  if (!onPhone() && recall("club-is-new", "") === club.id) {
    remember("club-is-new", null);
    openLinks(club, "keep");
  }
}

/** @param {Club} club */
function staleNotice(club) {
  const when = clockTime(seenAt(club) / 1000, deviceZone(), { dateStyle: "medium" });
  const { waiting } = club;
  return h(
    ".notice.club-stale",
    {},
    h("p", { role: "alert" }, say("club.stale.as-of", { when })),
    waiting.length
      ? h(
          "details",
          {},
          h("summary", {}, say("club.stale.waiting", { count: waiting.length }), icon("down")),
          h(
            "ul",
            {},
            waiting.map(({ label }) => h("li", { dir: "auto" }, label)),
          ),
        )
      : club.keepsScore && h("small", {}, say("club.stale.enter-on")),
  );
}

/** The kitty is out of sight until the club has prices or money. @param {Club} club */
const viewsOf = (club) =>
  /** @type {(keyof typeof VIEWS)[]} */ (Object.keys(VIEWS)).filter((view) => view !== "kitty" || club.kitty);

/** This phone's link that keeps score outranks one for looking only as long as it works. @param {Club} club */
async function replaceVoidLink({ id, key, overview }) {
  const kept = keptClubs().find((each) => each.id === id && each.key !== key);
  if (!kept) return;
  await checkLink(kept);
  keepClub({ id, key, name: overview.settings.name, role: overview.role });
}

/**
 * The club is gone, or its links have changed.
 * @param {Club} club
 * @param {Refusal} refusal
 */
function shutOut(club, refusal) {
  forgetClub(club);
  club.watchers.clear();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showClubList(explain(refusal));
}

/** @param {string} text */
const notice = (text) => h("p.notice", { role: "alert" }, text);

/** An icon on the home screen has no back button. @param {string} problem */
const absence = (problem) =>
  h(
    "main.club-list",
    {},
    h("h1", {}, "dicecup"),
    notice(problem),
    h("a.button", { href: homeAddress }, icon("home"), say("club.home")),
  );

/**
 * @param {Club} club
 * @param {keyof typeof VIEWS} view
 * @param {(view: keyof typeof VIEWS) => void} show
 * @param {string} problem
 */
function page(club, view, show, problem) {
  const { name } = club.overview.settings;
  const isDated = view === "standings" || view === "games";
  const isBlank = isDated && !club.overview.nights.length && !club.results.length && !club.chosen;
  const behind = club.overview.tables.filter(({ old_rules }) => old_rules);
  return h(
    "main.club",
    { class: club.keepsScore && "actions-aside" },
    h(
      "header.club-head",
      {},
      h("a.icon-button", { href: homeAddress, "aria-label": say("club.home") }, icon("home")),
      h("h1", { dir: "auto", class: name.length > LONG_NAME && "long" }, name),
      h(
        "button.icon-button",
        { "aria-label": say("club.menu.title"), onclick: () => openMenu(club, () => show("kitty")) },
        icon("menu"),
      ),
    ),
    choices(
      say("club.view.title"),
      viewsOf(club).map((each) => [each, say(`club.view.${each}`)]),
      view,
      show,
    ),
    club.isStale ? staleNotice(club) : problem && notice(problem),
    zoneHint(club),
    behind.length > 0 && h("p.muted.aside", { role: "status" }, keepsOldRules(behind)),
    appAdditions.clubReminder?.(club),
    isDated && !isBlank && periodBar(club),
    h(".club-view", { key: view }, isBlank ? blankPage(club, () => show("people")) : VIEWS[view](club)),
    club.keepsScore && actions(club),
  );
}

/** A club that came from the command line is on UTC, where most bars are not. @param {Club} club */
function zoneHint(club) {
  const zone = deviceZone();
  if (!club.keepsScore || club.overview.settings.zone !== "UTC" || /UTC|GMT/.test(zone)) return null;
  const onclick = () => club.change("", { zone }, { method: "PATCH" });
  return h("button.button.hint", { onclick }, say("club.settings.use-zone", { zone }));
}

/**
 * @param {Club} club
 * @param {() => void} showPeople
 */
function blankPage(club, showPeople) {
  return [
    h(
      "section.blank.paper",
      {},
      tally(3),
      h("h2", {}, say("club.blank.title")),
      h("p", {}, say(club.keepsScore ? "club.blank.keep" : "club.blank.look")),
    ),
    club.keepsScore && [
      h("button.button", { onclick: showPeople }, icon("people"), say("club.blank.regulars")),
      h("button.button", { onclick: () => openImport(club) }, icon("list"), say("club.import.title")),
    ],
  ];
}

/** @param {Club} club */
function actions(club) {
  return h(
    ".club-actions",
    {},
    tablesButton(club),
    h("button.button.add-game", { onclick: () => openNewGame(club) }, icon("plus"), say("club.game.add-short")),
  );
}
