// The page's side of dicecup.words: the same keys, filled in the same way.

import { isBuilt, onPhone } from "./addresses.js";
import { recall, remember } from "./storage.js";

/** @typedef {Record<string, any>} Facts */

/** Each language by its own name. @type {Record<string, string>} */
export const LANGUAGES = { en: "English", de: "Deutsch" };

export const language =
  [recall("language", ""), ...navigator.languages.map((tag) => tag.split("-")[0])].find((tag) => tag in LANGUAGES) ??
  "en";

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** @type {Record<string, string>} */
const texts = {};
/** @type {Set<string>} */
const loaded = new Set();

/**
 * Fetches the words files that are not here yet: `await loadWords("page", "errors")`.
 * @param {...string} topics
 */
export async function loadWords(...topics) {
  const missing = topics.filter((topic) => !loaded.has(topic));
  if (!missing.length) return;
  // A server joins topics into one answer.
  const files = isBuilt ? missing.map((t) => `../words/${language}/${t}`) : [`/words/${language}/${missing.join("+")}`];
  const responses = await Promise.all(files.map((file) => fetch(new URL(`${file}.json`, import.meta.url))));
  if (!responses.every(({ ok }) => ok)) throw new TypeError(`could not load the words of ${missing}`);
  for (const response of responses) Object.assign(texts, await response.json());
  for (const topic of missing) loaded.add(topic);
  document.documentElement.lang = language;
}

/** @param {string} chosen */
export function switchLanguage(chosen) {
  remember("language", chosen);
  location.reload();
}

/** @param {string} key */
export const hasText = (key) => key in texts || `${key}.other` in texts;

/**
 * The text for a key. A fact whose name ends in `hand` is called by its name.
 * A list is joined with commas, and in a reason with a last "and".
 * @param {string} key
 * @param {Facts} [facts]
 * @returns {string}
 */
export function say(key, facts = {}) {
  const instead = texts[`app.instead.${key}`];
  const text = (instead && onPhone() ? instead : texts[key]) ?? texts[key + (facts.count === 1 ? ".one" : ".other")];
  if (text === undefined) {
    console.error(`no text for ${key}`);
    return key;
  }
  return text.replace(/\{(\w+)\}/g, (_, name) => {
    if (!(name in facts)) console.error(`no fact ${name} for ${key}`);
    if (name.endsWith("hand")) return handName(facts[name]);
    const items = [facts[name]].flat().map(isolate);
    const last = key.startsWith("reason.") && items.length > 1 ? ` ${say("list.and")} ${items.pop()}` : "";
    return items.join(", ") + last;
  });
}

/** A hand as players call it. One that has no text, such as 43, is its own name. @param {string | null} [hand] */
export const handName = (hand) => (hand ? (texts[`hand.${hand}`] ?? hand) : say("hand.nothing"));

/**
 * An error as a sentence. Anything that is no refusal by the server is taken for a failure of the network.
 * @param {any} error
 */
export function explain(error) {
  const { code, facts = {}, message } = error;
  if (typeof code !== "string") return say("page.unreachable");
  if (!hasText(`error.${code}`) || "hint" in facts) return message;
  const cause = say(`error.${code}`, facts);
  return "line" in facts ? say("error.at-line", { line: facts.line, cause }) : cause;
}

/**
 * Keeps a right-to-left name from turning round the sentence that it stands in.
 * @param {unknown} value
 */
export function isolate(value) {
  const text = String(value);
  return RIGHT_TO_LEFT.test(text) ? `\u2068${text}\u2069` : text;
}

/** @param {number} chance from 0 to 1 */
export function percent(chance, digits = 0) {
  return chance.toLocaleString(language, {
    style: "percent",
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}
