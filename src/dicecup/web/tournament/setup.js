// What the page shows without a link: this device's tournaments, and the way from a list of names to a new one.

import { appAdditions, go, homeAddress, pageAddress } from "../base/addresses.js";
import { choices, languageChoices, menuRow, toggle } from "../base/controls.js";
import { openDialog } from "../base/dialog.js";
import { h, render, whenLeft } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { legalLink } from "../base/legal.js";
import { nameKey } from "../base/names.js";
import { randomText, recall, remember } from "../base/storage.js";
import { explain, say } from "../base/words.js";
import { keptClubs } from "../club/keyring.js";
import { captioned, part, stage, typed } from "../club/widgets.js";
import { insist } from "../link/insist.js";
import { Refusal, request } from "../link/link.js";
import { bookOf, presetRules, rulePicker } from "../setup/rule-picker.js";
import { changesInWords, presetName } from "../setup/rule-words.js";
import { notice } from "./fields.js";
import { keptTournaments } from "./keyring.js";
import { commasPart, hasDoubtfulCommas, namesIn } from "./names.js";
import { halfOf, scheduleControls } from "./schedule.js";
import { duration } from "./texts.js";

/** @import { ClubView, GameInfo, Proposal, Schedule } from "../api.js" */
/**
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} list the names, as they were typed
 * @property {boolean} [byCommas] whether a line's only comma parts two names, once the organiser has said
 * @property {string} seed
 * @property {Partial<Schedule>} wishes what the organiser has decided; the rest is proposed
 * @property {import("../setup/rule-words.js").Rules} rules
 * @property {string} dice
 * @property {{ of: string, key: string }} [attempt] the same key for each try, so that a lost answer makes no second
 */

const FEWEST_PLAYERS = 2;
const MOST_PLAYERS = 512;
/** A straight knock-out is proposed at tables of four up to so many players, and at tables of six beyond. */
const SMALL_FIELD = 16;
const TYPING_MS = 200;
const RETRY_MS = 3000;

/** @type {GameInfo[]} */
let games;
/** Kept on the device, so that no list is typed twice. @type {Draft} */
let draft;
/** @type {Proposal | undefined} */
let proposal;
let problem = "";
/** @type {number | undefined} */
let timer;
let drawDialog = () => {};

export async function showSetup() {
  document.title = `${say("tournament.title")} · dicecup`;
  [proposal, problem] = [undefined, ""];
  whenLeft(() => {
    clearTimeout(timer);
    timer = Number.NaN; // An answer that is on its way is then nobody's turn.
  });
  timer = undefined;
  ({ games } = await insist("/api/games"));
  const rules = presetRules(bookOf(games, say("page.setup.tournament.game")), say("page.setup.tournament.preset"));
  draft = recall("tournament-draft", { name: "", list: "", seed: "", wishes: {}, rules, dice: "tally" });
  draw();
  propose();
}

/** @param {Partial<Draft>} more */
function change(more) {
  remember("tournament-draft", Object.assign(draft, more));
  clearTimeout(timer);
  timer = setTimeout(propose, TYPING_MS);
  draw();
}

const listed = () => namesIn(draft.list, draft.byCommas);

const isStraight = () => draft.wishes.rounds === 0;

/** @param {boolean} straight */
const chooseFormat = (straight, { rounds: _, advance: __, ...others } = draft.wishes) =>
  change({ wishes: straight ? { ...others, rounds: 0 } : others });

function wanted() {
  const { wishes, rules, dice } = draft;
  const halving = isStraight() && { advance: halfOf(wishes.table_size ?? (listed().length > SMALL_FIELD ? 6 : 4)) };
  return { ...halving, ...wishes, game: rules.game, rules: rules.preset, house: rules.house, dice };
}

async function propose() {
  const [turn, players] = [timer, listed().length];
  try {
    const body = { ...wanted(), players };
    const answer = players < FEWEST_PLAYERS ? undefined : await request("/api/tournaments/proposal", { body });
    if (turn !== timer) return;
    [proposal, problem] = [answer, ""];
  } catch (error) {
    if (turn !== timer) return;
    const isWrong = error instanceof Refusal && error.status === 400;
    if (isWrong) proposal = undefined;
    else timer = setTimeout(propose, RETRY_MS);
    problem = players > MOST_PLAYERS ? tooMany(players) : explain(error);
  }
  draw();
}

/** @param {number} count */
const tooMany = (count) => say("error.tournament-players", { fewest: FEWEST_PLAYERS, most: MOST_PLAYERS, count });

const found = async () => {
  const name = draft.name.trim() || say("tournament.title");
  const body = { ...wanted(), name, players: listed(), seed: draft.seed.trim() || null };
  const of = JSON.stringify(body);
  const attempt = draft.attempt?.of === of ? draft.attempt : { of, key: randomText(16) };
  remember("tournament-draft", Object.assign(draft, { attempt }));
  try {
    const { id, key } = await request("/api/tournaments", { body: { ...body, key: attempt.key } });
    clearTimeout(timer);
    remember("tournament-draft", null);
    remember("tournament-is-new", id);
    go(pageAddress("tournament", `${id}.${key}`));
  } catch (error) {
    clearTimeout(timer);
    timer = undefined;
    problem = explain(error);
    draw();
  }
};

function draw() {
  const names = listed();
  const count = names.length;
  const field = (/** @type {"name" | "list"} */ name) => ({
    dir: "auto",
    autocomplete: "off",
    oninput: (/** @type {Event} */ event) => change({ [name]: typed(event) }),
  });
  const title = say("tournament.title");
  render(
    stage,
    h(
      "main.club.setup.actions-aside",
      {},
      h(
        "header.club-head",
        {},
        h("a.icon-button", { href: homeAddress, "aria-label": say("club.home") }, icon("home")),
        h("h1", {}, title),
        h("span.icon-button"),
      ),
      h(
        ".club-view",
        {},
        keptTournaments().map(keptRow),
        appAdditions.whereNew?.("tournament"),
        h("p.aside", {}, say("tournament.setup.about")),
        captioned(
          say("tournament.setup.name"),
          h("input.field", { ...field("name"), value: draft.name, placeholder: title, maxlength: 60 }),
        ),
        captioned(
          say("tournament.setup.names"),
          h("textarea.field", { ...field("list"), rows: 4, spellcheck: "false" }, draft.list),
        ),
        understood(names),
        h(".chips", {}, keptClubs().map(clubChip)),
        choices(
          say("tournament.setup.format"),
          [
            [false, say("tournament.setup.with-rounds")],
            [true, say("tournament.setup.straight")],
          ],
          isStraight(),
          chooseFormat,
        ),
        proposal && count >= FEWEST_PLAYERS && plan(proposal, count),
        h(
          ".leather",
          {},
          proposal && menuRow("edit", say("tournament.setup.change"), () => openPart("schedule", scheduleParts)),
          menuRow("rules", say("tournament.setup.game"), () => openPart("game", gameParts), gameInBrief()),
        ),
        languageChoices(),
        legalLink(),
      ),
      h(
        ".club-actions.stack",
        {},
        notice(problem),
        h(
          "button.button.primary.big",
          { disabled: count < FEWEST_PLAYERS, onclick: found },
          say("tournament.setup.go"),
        ),
      ),
    ),
  );
  drawDialog();
}

/** @param {string[]} names */
const understood = (names) =>
  names.length > 0 &&
  h(
    ".leather",
    {},
    h(
      "ol.understood",
      { tabindex: 0, "aria-label": say("tournament.setup.understood") },
      names.slice(0, MOST_PLAYERS).map((name) => h("li", {}, h("bdi", {}, name))),
    ),
    hasDoubtfulCommas(draft.list) &&
      toggle(say("tournament.setup.by-commas"), draft.byCommas ?? commasPart(draft.list), (byCommas) =>
        change({ byCommas }),
      ),
  );

/** @param {import("./keyring.js").Kept} tournament */
const keptRow = ({ id, key, name, role }) =>
  h(
    "a.row.paper.table-mat",
    { key: id, href: pageAddress("tournament", `${id}.${key}`) },
    h("span.grow", {}, h("bdi.display", {}, name), h("small", {}, say(`tournament.links.${role}`))),
    icon("next"),
  );

/** Adds a club's regulars, or all of its people if it has named none. @param {import("../club/keyring.js").Kept} club */
function clubChip({ id, key, name, role }) {
  const onclick = async () => {
    /** @type {ClubView} */
    const { people } = await request(`/api/clubs/${id}`, { key });
    const regulars = people.filter(({ regular }) => regular);
    const known = new Set(listed().map(nameKey));
    const more = (regulars.length ? regulars : people).map(({ name }) => name);
    const list = [...listed(), ...more.filter((name) => !known.has(nameKey(name)))].join("\n");
    /** @type {HTMLTextAreaElement} */ (stage.querySelector("textarea")).value = list;
    change({ list, byCommas: list.includes(",") ? false : undefined });
  };
  const label = say("tournament.setup.from-club", { name });
  return role !== "void" && h("button.chip", { key: id, onclick }, icon("plus"), label);
}

/**
 * @param {Proposal} proposal
 * @param {number} count
 */
function plan({ schedule, tables, knock_out, minutes }, count) {
  const sizes = [...new Set(tables)].map((size) =>
    say("tournament.plan.tables", { count: tables.filter((each) => each === size).length, size }),
  );
  const { rounds, games, cut, advance } = schedule;
  const lives = say("tournament.lives", { count: schedule.lives });
  const lines = [
    sizes.join(", "),
    rounds && `${say("tournament.plan.rounds", { count: rounds })} ${say("tournament.plan.games", { count: games })}`,
    say(rounds ? "tournament.plan.cut" : "tournament.plan.straight", { count: Math.min(cut, count), lives }),
    advance &&
      knock_out.length > 1 &&
      say("tournament.plan.advance", { count: advance, fields: knock_out.join(" → ") }),
  ];
  return h(
    "section.paper.plan",
    { role: "status" },
    h("h2", {}, say("tournament.plan.title", { count, time: duration(minutes) })),
    lines.filter(Boolean).map((line) => h("p", {}, line)),
  );
}

function gameInBrief() {
  const { rules, dice } = draft;
  const changes = changesInWords(bookOf(games, rules.game), rules);
  return [say(`game.${rules.game}.name`), presetName(rules), changes, diceName(dice)].filter(Boolean).join(" · ");
}

/** @param {string} dice */
const diceName = (dice) => say(dice === "tally" ? "bar.tally" : `page.setup.${dice}`);

/**
 * @param {"schedule" | "game"} name
 * @param {() => import("../base/dom.js").Child} contents
 */
function openPart(name, contents) {
  const dialog = openDialog(say(name === "game" ? "tournament.setup.game" : "tournament.schedule.title"));
  drawDialog = () =>
    dialog.show(
      contents(),
      h(
        ".dialog-foot",
        {},
        proposal &&
          h("p.aside", { role: "status" }, say("tournament.plan.takes", { time: duration(proposal.minutes) })),
        h("button.button.primary", { onclick: dialog.close }, say("tournament.done")),
      ),
    );
  drawDialog();
}

function scheduleParts() {
  if (!proposal) return notice(problem);
  const schedule = { ...proposal.schedule, ...draft.wishes };
  // Once one number is touched all stand, or raising the rounds would lower the games. The clock follows until it is set.
  const { minutes: _, ...standing } = schedule;
  const wish = (/** @type {Partial<Schedule>} */ more) => change({ wishes: { ...draft.wishes, ...standing, ...more } });
  const isDecided = Object.keys(draft.wishes).some((field) => field !== "rounds");
  const oninput = (/** @type {Event} */ event) => change({ seed: typed(event).replace(/[^!-~]/g, "") });
  return [
    scheduleControls(schedule, wish, { players: listed().length, hasHalves: proposal.has_halves }),
    isDecided && menuRow("undo", say("tournament.setup.as-proposed"), proposeAfresh),
    part(
      say("tournament.seed.title"),
      captioned(
        say("tournament.seed.own"),
        h("input.field", { value: draft.seed, maxlength: 64, autocomplete: "off", autocapitalize: "none", oninput }),
      ),
    ),
  ];
}

function proposeAfresh() {
  chooseFormat(isStraight(), {});
  document.querySelector("dialog")?.close();
}

const gameParts = () => [
  rulePicker(games, draft.rules, (rules) => change({ rules }), { anyGame: true }),
  choices(
    say("page.setup.dice"),
    ["tally", "real", "virtual"].map((dice) => [dice, diceName(dice)]),
    draft.dice,
    (dice) => change({ dice }),
  ),
  h("p.muted.two-lines", {}, say(`tournament.setup.dice.${draft.dice}`)),
];
