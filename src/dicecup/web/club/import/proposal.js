// All else about how a file is read, with each part open to change: the answers so far, sheets, marks, games and names.

import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { isolate, say } from "../../base/words.js";
import { part } from "../widgets.js";
import * as answers from "./answers.js";
import { own, picker } from "./answers.js";

/** @import { Preview } from "../../api.js" */
/** @import { Form } from "./answers.js" */

const MOST_NAMES = 60;

/**
 * @param {Form} form
 * @param {Preview | null} preview
 * @param {string[]} people the club's
 */
export function proposalForm(form, preview, people) {
  const { proposal, choices, choose } = form;
  const said = { ...choices, numbers: proposal.numbers };
  const keys = /** @type {(keyof typeof answers.ANSWERS)[]} */ (Object.keys(answers.ANSWERS));
  /** @type {(key: string, options: string[][], value: string | null | undefined) => HTMLElement} */
  const plain = (key, options, value) =>
    setting(say(`import.part.${key}`), options, value, (chosen) => choose({ [key]: chosen }));
  const several = (/** @type {"sheets" | "games"} */ key) => {
    const { rows, on } = answers.switches(key, form);
    return group(key, on.map(isolate).join(", "), rows);
  };
  return part(
    say("import.how"),
    h(
      "div",
      {},
      keys.filter((key) => said[key]).map((key) => plain(key, answers.answersFor(key), said[key])),
      proposal.encoding && plain("encoding", answers.encodingsOf(proposal), proposal.encoding),
      Boolean(choices.year) && labelled(say("import.part.year"), answers.yearPicker(form)),
      choices.date && labelled(say("import.part.date"), answers.dateField(form)),
      headings(form),
      several("sheets"),
      marks(form),
      several("games"),
      names(form, preview, people),
    ),
  );
}

/** @param {Form} form */
function headings({ proposal, choose }) {
  const [first] = proposal.excerpts;
  if (!first) return null;
  const lines = Object.entries(first.top).map(([line, words]) => [line, `${line}: ${words}`]);
  const options = [...lines, ["0", say("import.no-headings")]];
  // What was said of the old headings' columns and rows would not fit the new ones.
  const set = (/** @type {string} */ line) => choose({ headings: Number(line), columns: undefined });
  return setting(say("import.part.headings"), options, `${first.headings}`, set);
}

/** @param {Form} form */
function marks({ proposal, choices, choose }) {
  const shown = (/** @type {string} */ mark) => mark || say("import.empty");
  const rows = proposal.marks.map(({ mark, meaning, options }) =>
    setting(shown(mark), answers.meaningsOf(options), own(choices.marks, mark) ?? meaning, (chosen) =>
      choose({ marks: { [mark]: chosen } }),
    ),
  );
  const gist = proposal.marks.map(
    ({ mark, meaning }) => `${shown(mark)} = ${meaning ? say(`import.meaning.${meaning}`) : "?"}`,
  );
  return group("marks", gist.join(", "), rows);
}

/**
 * Each name that the club does not have may be one of its people, or another of the new names.
 * @param {Form} form
 * @param {Preview | null} preview
 * @param {string[]} people
 */
function names({ proposal, choices, choose }, preview, people) {
  const fresh = preview?.new_people ?? [];
  const readAs = { ...proposal.people, ...choices.people };
  const all = [...new Set([...fresh, ...Object.keys(readAs)])].sort((one, other) => one.localeCompare(other));
  const rows = all.slice(0, MOST_NAMES).map((name) => {
    const [person, alike] = [own(readAs, name) ?? name, own(preview?.alike, name)];
    const others = [...new Set([alike ?? person, person, ...people, ...fresh])].filter((other) => other !== name);
    const options = others.map((other) => [other, say("import.same-as", { name: other })]);
    /** Whoever was read as this name goes along with it. @param {string} chosen */
    const set = (chosen) => {
      const followers = Object.keys(readAs).filter((other) => readAs[other] === name);
      choose({ people: Object.fromEntries([...followers, name].map((each) => [each, chosen])) });
    };
    const hint = alike && say("import.perhaps", { name: alike });
    return labelled(name, picker(name, [[name, say("import.new-person")], ...options], person, set), hint);
  });
  const gist = all.map((name) => [...new Set([name, own(readAs, name) ?? name])].map(isolate).join(" = "));
  return group("people", gist.join(", "), rows);
}

/**
 * Folded up, it shows the gist of its rows.
 * @param {string} name
 * @param {string} gist
 * @param {HTMLElement[]} rows
 */
function group(name, gist, rows) {
  const label = h("span.grow", {}, say(`import.part.${name}`), h("small", {}, gist));
  return rows.length > 0 && h("details.proposed", { key: name }, h("summary.row", {}, label, icon("down")), rows);
}

/** @type {typeof picker} */
const setting = (label, ...rest) => labelled(label, picker(label, ...rest));

/**
 * @param {string} label
 * @param {HTMLElement} field
 * @param {string} [hint]
 */
const labelled = (label, field, hint) =>
  h(".setting", { key: label }, h("span", {}, h("bdi", {}, label), hint && h("small", {}, hint)), field);
