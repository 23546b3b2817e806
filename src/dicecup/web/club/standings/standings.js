// The standings on a beer mat, their course on the felt, and the honours.

import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { percent, say } from "../../base/words.js";
import { figure, signed } from "../format.js";
import { openPerson } from "../person.js";
import { count, nameList, tally } from "../widgets.js";
import { chart } from "./chart.js";
import { openPicture } from "./picture.js";
import { score, scoreLines } from "./ranking.js";

/** @import { Standing, Standings } from "../../api.js" */
/** @import { Club } from "../club.js" */

// Beyond this a row of strokes is no quicker to read than a number.
const MOST_STROKES = 15;
const MOST_HOLDERS = 3;

/** @param {Club} club */
export function standingsView(club) {
  const { standings } = club;
  const { people, games, nights, ranking } = standings;
  if (!games) return h("p.blank.paper", {}, say("club.no-games"));
  const widest = Math.max(...people.map(({ spared }) => Math.abs(spared)), 1);
  const withStrokes = people.every(({ losses }) => losses <= MOST_STROKES);
  return [
    h(
      "section.board.paper",
      {},
      h(
        ".board-head",
        {},
        h("h2", {}, `${count("games", games)} · ${count("nights", nights)}`),
        h("span", {}, say(`club.ranking.${ranking}.column`)),
      ),
      h(
        "ol.board-lines",
        {},
        people.map((person) => h("li", { key: person.name }, line(club, person, widest, withStrokes))),
      ),
      ranking !== "losses" && h("p.muted", {}, say(`club.ranking.${ranking}.legend`, club.overview.settings.points)),
    ),
    h(
      ".board-extras",
      {},
      h("button.button", { onclick: () => openPicture(club) }, icon("share"), say("club.picture.title")),
      games > 1 && h("section.course.felt", {}, h("h2", {}, say(`club.ranking.${ranking}.course`)), chart(standings)),
      honours(standings),
      standings.unreviewed > 0 && h("p.muted", {}, say("club.board.reviewing", { count: standings.unreviewed })),
    ),
  ];
}

/**
 * @param {Club} club
 * @param {Standing} person
 * @param {number} widest
 * @param {boolean} withStrokes
 */
function line(club, person, widest, withStrokes) {
  const { standings } = club;
  const { name, rank, losses, spared, regular } = person;
  // Until a club has named its regulars, the tag would be on everyone.
  const isGuest = !regular && club.overview.people.some((each) => each.regular);
  return h(
    "button.board-line",
    { onclick: () => openPerson(club, name) },
    h("span.rank", { class: rank === 1 && "first" }, rank),
    h(
      "span.grow",
      {},
      h(
        "span.who",
        {},
        h("bdi", {}, name),
        isGuest && h("span.tag", {}, say("club.people.guest")),
        withStrokes && losses > 0 && tally(losses),
      ),
      scoreLines(standings, person).map((text) => h("small", {}, text)),
    ),
    standings.ranking === "spared"
      ? h(
          "span.balance",
          { class: spared < 0 && "behind", style: { "--size": Math.abs(spared) / widest } },
          score(standings, person),
        )
      : h("span.whole", {}, score(standings, person)),
  );
}

/** @param {Standings} standings */
function honours({ people, estimate }) {
  const feats = [...new Set(people.flatMap((person) => Object.keys(person.feats)))].sort();
  const reviewed = people.filter((person) => person.reviewed);
  // Someone with one reviewed game has had no time to make a mistake.
  const proven = reviewed.filter((person) => 3 * person.reviewed >= Math.max(...reviewed.map((each) => each.reviewed)));
  const noted = (/** @type {string} */ title) => (estimate ? `${title} (${say("club.estimate")})` : title);
  const mats = [
    honour(say("club.honour.safe"), people, (person) => person.longest_safe, figure, 2),
    honour(say("club.honour.losing"), people, (person) => person.longest_losing, figure, 2),
    ...feats.map((feat) => honour(say(`club.feat.${feat}`), people, (person) => person.feats[feat] ?? 0, figure, 1)),
    honour(noted(say("club.honour.luck")), reviewed, (person) => person.luck ?? 0, signed, 0.05),
    honour(noted(say("club.honour.skill")), proven, skillPerGame, (skill) => percent(Math.abs(skill), 1), -Infinity),
  ].filter(Boolean);
  return mats.length > 0 && h("ul.honours", { "aria-label": say("club.honour.title") }, mats);
}

/** @param {Standing} person */
const skillPerGame = ({ skill, reviewed }) => (skill ?? 0) / reviewed;

/**
 * @param {string} title
 * @param {Standing[]} people
 * @param {(person: Standing) => number} measure
 * @param {(value: number) => string} shown
 * @param {number} least what it takes to be worth a mention
 */
function honour(title, people, measure, shown, least) {
  const best = Math.max(...people.map(measure));
  const holders = people.filter((person) => measure(person) === best).map(({ name }) => name);
  if (best < least || !holders.length || holders.length > MOST_HOLDERS) return null;
  return h(
    "li.honour",
    { key: title },
    h("small", {}, title),
    h("span.display", {}, shown(best)),
    h("strong", {}, nameList(holders)),
  );
}
