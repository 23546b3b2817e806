// The first screen: pick a game, or type a friend's code.

import { appAdditions, go, hasServer, livesOnPhone, pageAddress, tableAddress } from "../base/addresses.js";
import { languageChoices, lineForm } from "../base/controls.js";
import { diceRow } from "../base/die.js";
import { h, loadStyle, prefersStillness } from "../base/dom.js";
import { icon } from "../base/icons.js";
import { legalLink } from "../base/legal.js";
import { whenLoaded } from "../base/panels.js";
import { recall } from "../base/storage.js";
import { complain } from "../base/toast.js";
import { loadWords, say } from "../base/words.js";
import { comeToRest, cube, lyingAt } from "../felt/cube.js";
import { request } from "../link/link.js";
import { fetchGames } from "../setup/rule-picker.js";
import { ticketIn } from "../table/tickets.js";
import { openLinkedRules } from "./linked-rules.js";
import { openNewTable } from "./new-table.js";

const RECENT_MS = 12 * 60 * 60 * 1000;
/** A tournament that nobody here has looked at for so long is over, winner or not. */
const RUNNING_MS = 14 * 24 * 60 * 60 * 1000;
const LARGE_MATS = 2;
const POSTER_DICE = [
  { face: 1, x: 56, y: 68, turn: -16 },
  { face: 6, x: 69, y: 33, turn: 24 },
  { face: 1, x: 84, y: 63, turn: 9 },
];

export async function open() {
  const style = loadStyle(new URL("home.css", import.meta.url));
  const [games] = await Promise.all([fetchGames(), loadWords("rules"), style]);
  document.body.append(
    h(
      "main.home",
      {},
      h("header.poster", {}, h("h1", {}, "dicecup"), h("p", {}, say("page.home.tagline")), posterTray()),
      h(
        ".home-menu",
        {},
        appAdditions.whereNew?.("home"),
        wayBack(),
        kept(),
        games.slice(0, LARGE_MATS).map(({ game }) => gameMat(game, () => openNewTable(games, game))),
        h(
          ".small-mats",
          {},
          games
            .slice(LARGE_MATS)
            .map(({ game }) => smallMat(say(`game.${game}.name`), bestDice(game), () => openNewTable(games, game))),
          smallMat(say("page.home.cup"), h("i.home-cup"), () => whenLoaded(import("./cup.js"), (cup) => cup.open())),
        ),
        hasServer &&
          lineForm({
            label: say("page.home.code"),
            placeholder: say("page.home.code-or-link"),
            action: say("page.home.join"),
            submit: join,
            class: "code-field",
            autocapitalize: "characters",
            spellcheck: "false",
            required: true,
          }),
        appAdditions.home?.(),
        h(
          ".home-links",
          {},
          h("a.button.quiet", { href: pageAddress("club") }, icon("tab"), say("page.home.club")),
          h("a.button.quiet", { href: pageAddress("tournament") }, icon("star"), say("page.home.tournaments")),
        ),
        h(".home-links", {}, h("p.muted", {}, say("page.home.responsibly")), languageChoices()),
        legalLink(),
      ),
    ),
  );
  openLinkedRules();
}

function posterTray() {
  return h(
    ".dice-tray.felt",
    { "aria-hidden": true },
    h(".cup"),
    POSTER_DICE.map(({ face, ...spot }, nth) =>
      h(
        "span.thrown",
        {
          class: !prefersStillness() && "tumbling",
          onanimationend: comeToRest,
          style: { ...lyingAt(spot), "--nth": nth * 3 + 2 },
        },
        cube(face),
      ),
    ),
  );
}

/**
 * @param {string} game
 * @param {() => void} onclick
 */
function gameMat(game, onclick) {
  return h(
    "button.game-mat.paper",
    { onclick },
    h("span.display", {}, say(`game.${game}.name`)),
    bestDice(game),
    h("small", {}, say(`game.${game}.tagline`)),
  );
}

/**
 * @param {string} name
 * @param {Element} picture
 * @param {() => void} onclick
 */
const smallMat = (name, picture, onclick) => h("button.small-mat.paper", { onclick }, picture, h("b", {}, name));

/** @param {string} game */
const bestDice = (game) =>
  h("span", { "aria-hidden": true }, diceRow([...say(`page.home.best-dice.${game}`)].map(Number)));

/** From the home screen's icon, or after a slip of the thumb, the evening's table is one tap away. */
function wayBack() {
  const { code, at } = recall("last-table", { code: "", at: 0 });
  const isRecent = Date.now() - at < RECENT_MS;
  const label = () => say(livesOnPhone(`/api/tables/${code}`) ? "app.phone.back" : "page.home.back", { code });
  return isRecent && h("a.button", { href: tableAddress(code) }, label(), icon("next"));
}

/** This phone's running tournaments and its clubs, from what it remembers: the home page fetches nothing for them. */
function kept() {
  /** @type {import("../tournament/keyring.js").Kept[]} */
  const tournaments = recall("tournaments", []);
  /** @type {import("../club/keyring.js").Kept[]} */
  const clubs = recall("clubs", []);
  /** @type {(page: string, picture: "star" | "tab") => (kept: { id: string, key: string, name: string }) => HTMLElement} */
  const link =
    (page, picture) =>
    ({ id, key, name }) =>
      h("a.button", { href: pageAddress(page, `${id}.${key}`) }, icon(picture), h("bdi", {}, name));
  const links = [
    ...tournaments.filter(({ running = 0 }) => Date.now() - running < RUNNING_MS).map(link("tournament", "star")),
    ...clubs.filter(({ role }) => role !== "void").map(link("club", "tab")),
  ];
  return links.length > 0 && h(".home-kept", {}, links);
}

/** @param {string} typed a code, or a whole link: an iPhone's home screen has no other way to open one */
function join(typed) {
  const [link] = typed.match(/https?:\/\/\S+#\S+/) ?? [];
  if (link && !link.includes("/t/")) return go(link);
  const code = encodeURIComponent(typed.replace(/^.*\/t\/|[\s-]|[/#?].*$/g, ""));
  const ticket = ticketIn(typed);
  const address = `/t/${code.toUpperCase()}${ticket ? `#ticket=${ticket}` : ""}`;
  request(`/api/tables/${code || "-"}`).then(() => go(address), complain);
}
