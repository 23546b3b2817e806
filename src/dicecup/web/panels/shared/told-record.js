// A record in the reader's language. It reads only the one form that the server writes: see record/writer.py.

import { h, loadStyle } from "../../base/dom.js";
import { handName, hasText, isolate, loadWords, say } from "../../base/words.js";
import { callOf } from "../../play/moves.js";
import { presetName, valueLabel } from "../../setup/rule-words.js";
import { infoOf, loadGames } from "../../table/games.js";
import { turnsDice } from "./move-words.js";

// A name is quoted, or else has none of a record's punctuation.
const NAME_OR_WORDS = /("(?:[^"\\\n]|\\.)*"|[^,:=\s][^,:=\n]*)/g;
const HAND_NAME = /^(?!covered$)[a-z][\w-]*$/;
const ABANDONED = "abandoned";

/**
 * The game round by round, and folded away beneath it the text that is saved.
 * @param {string} text the record of one game
 */
export async function toldRecord(text) {
  await Promise.all([loadWords("games", "rules", "panels"), loadStyle(new URL("record.css", import.meta.url))]);
  const [head, ...paragraphs] = text
    .replace(/\n$/, "")
    .split("\n\n")
    .map((paragraph) => paragraph.split("\n"));
  const header = Object.fromEntries(head.map((line) => /^(\S+) = (.*)$/s.exec(line)?.slice(1) ?? [line, ""]));
  // A club's page has not asked for them yet.
  if (!infoOf({ game: header.game })) await loadGames();
  const firstRound = "first" in header ? 0 : 1;
  const told = paragraphs.map((lines, nth) => {
    if (lines[0] === ABANDONED) return h("p", {}, say("told.abandoned"));
    const heading = nth < firstRound ? say("told.roll-off") : say("told.round", { number: nth - firstRound + 1 });
    return h(
      "section",
      {},
      h("h3", {}, heading),
      h(
        "dl",
        {},
        lines.map((line) => toldLine(line, header.game)),
      ),
    );
  });
  return [
    h(".told-record.paper", {}, toldHeader(header), told),
    h("details.record-notation", {}, h("summary", {}, say("told.notation")), notation(text)),
  ];
}

/** @param {Record<string, string>} header */
function toldHeader({ game, rules: preset = "classic", players, first, ...others }) {
  const changes = Object.entries(others).filter(([key]) => hasText(`rule.${game}.${key}.name`));
  return h(
    "div",
    {},
    h("p.display", {}, `${say(`game.${game}.name`)} · ${presetName({ game, preset })}`),
    changes.map(([rule, value]) => h("p", {}, `${say(`rule.${game}.${rule}.name`)}: ${valueLabel(game, rule, value)}`)),
    h("p", {}, (players.match(NAME_OR_WORDS) ?? []).map(unquoted).map(isolate).join(", ")),
    first && h("p", {}, say("told.first", { name: unquoted(first) })),
  );
}

/**
 * @param {string} line
 * @param {string} game
 */
function toldLine(line, game) {
  // An entry has no colon, though a name may.
  const colon = line.lastIndexOf(": ");
  return [h("dt", {}, isolate(unquoted(line.slice(0, colon)))), h("dd", {}, toldEntry(line.slice(colon + 2), game))];
}

/**
 * @param {string} entry
 * @param {string} game
 */
function toldEntry(entry, game) {
  const [first, second, third] = entry.split(" ");
  if (first === "nothing") return handName(null);
  if (first === "lifts") return say("told.lifts", { hand: second });
  if (first === "covered" && second === "in") return say(`told.covered-in.${third}`);
  // Where throws do not count, a call may be the hand's name alone.
  if (second === "in" || (!second && HAND_NAME.test(first)))
    return callOf({ hand: first, throws: Number(third) }, { game });
  return entry.replace(" ?", ", ?").split(", ").map(toldThrow).join(" → ");
}

/** @param {string} written such as `135 keep 1` */
function toldThrow(written) {
  const [dice, , kept] = written.split(" ");
  if (dice === "covered") return say("told.covered");
  if (dice === "?") return say("told.open");
  if (!kept) return dice;
  if (kept === "none") return say("told.keeps-none", { dice });
  return say(turnsDice(`keep ${kept}`, [...dice].map(Number)) ? "told.turns" : "told.keeps", { dice, kept });
}

/** @type {(name: string) => string} */
const unquoted = (name) => (name.startsWith('"') ? JSON.parse(name) : name);

/** @param {string} text */
function notation(text) {
  // Left bare, a right-to-left name would turn round the throws that follow it.
  const shown = text.split(NAME_OR_WORDS).map((part) => (isolate(part) === part ? part : h("bdi", {}, part)));
  return h("pre.record-text.paper", {}, shown);
}
