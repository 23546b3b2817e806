// Reading a pasted list: from a chat, a spreadsheet or a single line.

/** What chats put round names. A joiner between two signs is part of an emoji or a word, and stays. */
const INVISIBLE = /[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/g;
const EDGES = /^[\s\u200c\u200d]+|[\s\u200c\u200d]+$/g;
/** "12.", "(12)", "#12", "12:", "12 - ", a number as an emoji, a bullet, or a spreadsheet's column of numbers. */
const LIST_MARK = /^(\(?\d+ ?[.):]+|#\d+|\d+ ?[-–] |(\d\ufe0f?\u20e3)+|\d+\t|[-–—•·*@])\s*/u;
/** The "2." of "1. Anna 2. Ben". */
const NEXT_NUMBER = /\s(?=\d+[.)] ?\p{L})/u;
const LAST_OF_SEVERAL = / (?:and|und|&) /;

/** @param {string} text */
const linesIn = (text) =>
  text
    .replace(INVISIBLE, "")
    .split(/[\r\n\u2028\u2029]/)
    .map((line) => line.replace(/^[\s,;]+|[\s,;]+$/g, ""))
    .filter(Boolean);

/** Whether some line has just one comma, and so may be "Meier, Anna" or two people. @param {string} text */
export const hasDoubtfulCommas = (text) => linesIn(text).some((line) => line.split(",").length === 2);

/** Commas part names, unless each of three lines or more reads like "Meier, Anna". @param {string} text */
export function commasPart(text) {
  const lines = linesIn(text);
  return lines.length < 3 || lines.some((line) => line.split(",").length !== 2);
}

/**
 * @param {string} text
 * @param {boolean} [byCommas] whether a line's only comma parts two names
 */
export function namesIn(text, byCommas = commasPart(text)) {
  const lines = linesIn(text);
  // A bare number may belong to a name, unless the lines are counted with it.
  const isCounted = lines.length > 1 && lines.every((line) => /^\d+[ ,;]/.test(line));
  return lines
    .flatMap((line) => partsOf(isCounted ? line.replace(/^\d+[ ,;.):]+/, "") : line, byCommas, lines.length === 1))
    .map((part) => part.replace(EDGES, "").replace(LIST_MARK, "").replace(/\s+/g, " ").trim())
    .filter(Boolean);
}

/**
 * @param {string} line
 * @param {boolean} byCommas
 * @param {boolean} isOnly a spreadsheet's only row has a name in each cell
 */
function partsOf(line, byCommas, isOnly) {
  const parts = line.split(byCommas || line.split(",").length > 2 ? /[,;]/ : ";");
  if (parts.length > 1) parts.push(...(parts.pop() ?? "").split(LAST_OF_SEVERAL));
  return parts
    .flatMap((part) => (/^\d+[.)]/.test(line) ? part.split(NEXT_NUMBER) : part))
    .flatMap((part) => (isOnly ? part.split("\t") : part));
}
