// Reading a pasted list: from a chat, a spreadsheet or a single line.

/** "12. ", "12) ", "- " or a spreadsheet's column of numbers. */
const LIST_MARK = /^(\d+[.)]\s+|\d+\t|[-–•*]\s+)/;

/** A name a line. Only a single line is split at its commas, since a list may have "Meier, Anna". @param {string} text */
export function namesIn(text) {
  const lines = text.trim().split(/[\r\n]+/);
  return (lines.length === 1 ? lines[0].split(/[,;\t]/) : lines)
    .map((line) => line.trim().replace(LIST_MARK, "").replace(/\s+/g, " ").trim())
    .filter(Boolean);
}
