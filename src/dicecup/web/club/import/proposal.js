// How a file is read, with each part of that open to change: sheets, columns, marks, numbers, games and names.

import { toggle } from "../../base/controls.js";
import { h } from "../../base/dom.js";
import { icon } from "../../base/icons.js";
import { isolate, say } from "../../base/words.js";
import { part } from "../widgets.js";

/** @import { Preview, SheetProposal, ProposedColumn } from "../../api.js" */
/**
 * @typedef {object} Choices what someone has said in place of the proposal; club/importing/proposal.py reads them
 * @property {"day-first" | "month-first"} [dates]
 * @property {number} [year]
 * @property {string} [numbers]
 * @property {string[]} [sheets]
 * @property {string[]} [games]
 * @property {Record<string, string>} [columns]
 * @property {Record<string, string>} [marks]
 * @property {Record<string, string>} [people]
 */
/** @typedef {(more: Choices) => unknown} Choose */
/** @typedef {{ proposal: SheetProposal, preview: Preview | null, choices: Choices, people: string[], choose: Choose }} Form */

export const MEANINGS = /** @type {const} */ (["played", "absent", "lost"]);
export const NUMBERS = ["losses", "fines", "lowest", "highest", "played"];
/** @type {ProposedColumn["role"][]} */
const ROLES = [
  "date",
  "loser",
  "players",
  "person",
  "others",
  "guests",
  "first-half",
  "second-half",
  "sweep",
  "game",
  "time",
  "unused",
];
const MOST_NAMES = 60;

/** @param {Form} form */
export function proposalForm(form) {
  const { proposal, choose } = form;
  const [sheets, games] = [sheetSwitches(proposal, choose), gameSwitches(proposal, choose)];
  const groups = [
    group("sheets", sheets.on.map(isolate).join(", "), sheets.rows),
    columns(form),
    marks(form),
    proposal.has_numbers && numbers(form),
    group("games", games.on.map(isolate).join(", "), games.rows),
    names(form),
  ].filter(Boolean);
  return groups.length > 0 && part(say("import.how"), h("div", {}, groups));
}

/**
 * @param {SheetProposal} proposal
 * @param {Choose} choose
 */
export function sheetSwitches({ sheets }, choose) {
  const items = sheets.map(({ name, read }) => ({ name, isOn: read }));
  return switches(items, (names) => choose({ sheets: names }));
}

/**
 * @param {SheetProposal} proposal
 * @param {Choose} choose
 */
export function gameSwitches({ games }, choose) {
  const items = games.map(({ name, counts, rows }) => ({
    name,
    isOn: counts,
    hint: say("import.rows", { count: rows }),
  }));
  return switches(items, (names) => choose({ games: names }));
}

/**
 * @param {{ name: string, isOn: boolean, hint?: string }[]} items
 * @param {(names: string[]) => unknown} set
 */
function switches(items, set) {
  const on = items.filter(({ isOn }) => isOn).map(({ name }) => name);
  const rows = items.map(({ name, isOn, hint }) =>
    toggle(name, isOn, (wanted) => set(wanted ? [...on, name] : on.filter((other) => other !== name)), hint),
  );
  return { rows, on };
}

/** @param {Form} form */
function columns({ proposal, choices, choose }) {
  const options = ROLES.map((role) => [role, say(`import.role.${role}`)]);
  const rows = proposal.columns.map(({ label, role, examples }) =>
    setting(label, examples.join(" · "), options, own(choices.columns, label) ?? role, (chosen) =>
      choose({ columns: { ...choices.columns, [label]: chosen } }),
    ),
  );
  const used = proposal.columns.filter(({ role }) => role !== "unused");
  return group("columns", used.map(({ label }) => isolate(label)).join(", "), rows);
}

/** @param {Form} form */
function marks({ proposal, choices, choose }) {
  const options = MEANINGS.map((meaning) => [meaning, say(`import.meaning.${meaning}`)]);
  const shown = (/** @type {string} */ mark) => mark || say("import.empty");
  const rows = proposal.marks.map(({ mark, meaning }) =>
    setting(shown(mark), "", options, own(choices.marks, mark) ?? meaning, (chosen) =>
      choose({ marks: { ...choices.marks, [mark]: chosen } }),
    ),
  );
  const gist = proposal.marks.map(
    ({ mark, meaning }) => `${shown(mark)} = ${meaning ? say(`import.meaning.${meaning}`) : "?"}`,
  );
  return group("marks", gist.join(", "), rows);
}

/** @param {Form} form */
function numbers({ proposal, choices, choose }) {
  const options = NUMBERS.map((kind) => [kind, say(`import.numbers.${kind}`)]);
  const chosen = choices.numbers ?? proposal.numbers;
  return setting(say("import.part.numbers"), "", options, chosen, (kind) => choose({ numbers: kind }));
}

/** Each name that the club does not have may be one of its people, or another of the new names. @param {Form} form */
function names({ proposal, preview, choices, people, choose }) {
  const fresh = preview?.new_people ?? [];
  const readAs = { ...proposal.people, ...choices.people };
  const all = [...new Set([...fresh, ...Object.keys(readAs)])].sort((one, other) => one.localeCompare(other));
  const rows = all.slice(0, MOST_NAMES).map((name) => {
    const [person, alike] = [own(readAs, name) ?? name, own(preview?.alike, name)];
    const others = [...new Set([alike ?? person, person, ...people, ...fresh])].filter((other) => other !== name);
    const options = others.map((other) => [other, say("import.same-as", { name: other })]);
    const hint = alike ? say("import.perhaps", { name: alike }) : "";
    return setting(name, hint, [[name, say("import.new-person")], ...options], person, (chosen) => {
      // Whoever was read as this name goes along with it.
      const followers = Object.keys(readAs).filter((other) => readAs[other] === name);
      const said = Object.fromEntries([...followers, name].map((each) => [each, chosen]));
      choose({ people: { ...choices.people, ...said } });
    });
  });
  const gist = all.map((name) => [...new Set([name, own(readAs, name) ?? name])].map(isolate).join(" = "));
  return group("people", gist.join(", "), rows);
}

/**
 * A heading in a sheet may be "constructor".
 * @param {Record<string, string> | undefined} said
 * @param {string} key
 */
const own = (said, key) => new Map(Object.entries(said ?? {})).get(key);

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

/**
 * @param {string} label
 * @param {string} hint
 * @param {string[][]} options each value with its words
 * @param {string | null} value null while it is in doubt
 * @param {(value: string) => unknown} set
 */
function setting(label, hint, options, value, set) {
  const onchange = (/** @type {Event} */ event) => set(/** @type {HTMLSelectElement} */ (event.currentTarget).value);
  return h(
    ".setting",
    { key: label },
    h("span", {}, h("bdi", {}, label), hint && h("small", {}, hint)),
    h(
      "select.field",
      { "aria-label": label, "data-value": value ?? "", onchange },
      value === null && h("option", { value: "", disabled: true }, say("import.unsettled")),
      options.map(([each, words]) => h("option", { value: each, key: each }, words)),
    ),
  );
}
