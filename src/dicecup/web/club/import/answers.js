// What can be said of a file in place of the proposal, and the words for it.

import { toggle } from "../../base/controls.js";
import { h } from "../../base/dom.js";
import { say } from "../../base/words.js";
import { typed } from "../widgets.js";

/** @import { Choices as AllChoices, ProposedColumn, SheetProposal } from "../../api.js" */
/** @typedef {Partial<AllChoices>} Choices */
/** @typedef {(more: Record<string, unknown>) => unknown} Choose adds to the choices; a map is added key by key */
/**
 * @typedef {object} Form
 * @property {SheetProposal} proposal
 * @property {Record<string, any>} said what has been chosen on this screen
 * @property {Choices} choices that, and what the club remembers
 * @property {Choose} choose
 */
/** @typedef {{ code: string, facts: Record<string, any> }} Doubt */

/** The choices that are one of a few words. */
export const ANSWERS = {
  numbers: ["losses", "fines", "payments", "lowest", "highest", "played"],
  totals: ["each", "running"],
  unit: ["whole", "cents"],
  dates: ["day-first", "month-first"],
  struck: ["skip", "count"],
  earlier: ["replace", "keep"],
};
/** @type {NonNullable<ProposedColumn["role"]>[]} */
// biome-ignore format: the commonest first
const ROLES = [
  "unused", "date", "person", "name", "loser", "winner", "players", "others", "guests", "score", "amount", "paid",
  "reason", "kind", "night", "table", "total", "first-half", "second-half", "sweep", "feat", "game", "time",
  "currency", "id",
];

/**
 * @param {keyof typeof ANSWERS} key
 * @returns {[string, string][]}
 */
export const answersFor = (key) => ANSWERS[key].map((value) => [value, say(`import.answer.${key}.${value}`)]);

/**
 * @param {string[]} meanings
 * @returns {[string, string][]}
 */
export const meaningsOf = (meanings) => meanings.map((meaning) => [meaning, say(`import.meaning.${meaning}`)]);

/**
 * Each encoding, shown by the names that it gives.
 * @param {SheetProposal} proposal
 * @returns {[string, string][]}
 */
export const encodingsOf = ({ encodings }) =>
  Object.entries(encodings).map(([name, names]) => [name, names.slice(0, 3).join(", ")]);

/**
 * A heading in a sheet may be "constructor".
 * @param {Record<string, string> | undefined} said
 * @param {string} key
 */
export const own = (said, key) => new Map(Object.entries(said ?? {})).get(key);

/**
 * @param {string} label
 * @param {string[][]} options each value with its words
 * @param {string | null | undefined} value none while it is in doubt
 * @param {(value: string) => unknown} set
 */
export function picker(label, options, value, set) {
  const onchange = (/** @type {Event} */ event) => set(typed(event));
  return h(
    "select.field",
    { "aria-label": label, "data-value": value ?? "", class: !value && "in-doubt", onchange },
    !value && h("option", { value: "", disabled: true }, say("import.unsettled")),
    options.map(([each, words]) => h("option", { value: each, key: each }, words)),
  );
}

/**
 * @param {string} label
 * @param {Form} form
 */
export function rolePicker(label, { proposal, choices, choose }) {
  const column = proposal.columns.find((each) => each.label.toLowerCase() === label.toLowerCase());
  const options = ROLES.map((role) => [role, say(`import.role.${role}`)]);
  const role = own(choices.columns, label) ?? column?.role;
  return picker(say("import.role-of", { label }), options, role, (chosen) => choose({ columns: { [label]: chosen } }));
}

/** @param {Form} form */
export function yearPicker({ choices, choose }) {
  const years = Array.from({ length: 60 }, (_, ago) => `${new Date().getFullYear() - ago}`);
  const options = years.map((year) => [year, year]);
  return picker(say("import.part.year"), options, choices.year?.toString(), (year) => choose({ year: Number(year) }));
}

/** A year that is still being typed is no answer yet. @param {Form} form */
export function dateField({ choices, choose }) {
  const onchange = (/** @type {Event} */ event) => typed(event) > "1900" && choose({ date: typed(event) });
  return h("input.field", { type: "date", "aria-label": say("import.part.date"), value: choices.date, onchange });
}

/**
 * A switch for each sheet or game, and the names of those that are on.
 * @param {"sheets" | "games"} key
 * @param {Form} form
 */
export function switches(key, { proposal, choose }) {
  const items =
    key === "sheets"
      ? proposal.sheets.map(({ name, read }) => ({ name, isOn: read, hint: "" }))
      : proposal.games.map(({ name, counts, rows }) => ({
          name,
          isOn: counts,
          hint: say("import.rows", { count: rows }),
        }));
  const on = items.filter(({ isOn }) => isOn).map(({ name }) => name);
  const rows = items.map(({ name, isOn, hint }) =>
    toggle(name, isOn, (wanted) => choose({ [key]: wanted ? [...on, name] : on.filter((n) => n !== name) }), hint),
  );
  return { rows, on };
}

/**
 * Leaves these rows out, or counts them again.
 * @param {(string | number)[]} places
 * @param {boolean} isSkipped
 * @param {Form} form
 */
export function skip(places, isSkipped, { choices, choose }) {
  const [to, from] = isSkipped ? /** @type {const} */ (["skip", "count"]) : /** @type {const} */ (["count", "skip"]);
  const others = (choices[from] ?? []).filter((place) => !places.includes(place));
  return choose({ [to]: [...new Set([...(choices[to] ?? []), ...places])], [from]: others });
}
