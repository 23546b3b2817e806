// The page's side of dicecup.names. The server has the last word on who is who.

/** What a phone's keyboard puts in place of the plain signs. */
const APOSTROPHES = /[’‘‚‛ʼʹ′`´]/g;
const QUOTES = /[“”„″]/g;
const DASHES = /[‐‑‒–—−]/g;

/** What two names share when they look the same but for case, form, spacing or punctuation. @param {string} name */
export const nameKey = (name) =>
  name
    .replace(APOSTROPHES, "'")
    .replace(QUOTES, '"')
    .replace(DASHES, "-")
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .replace(/\p{Cf}|\ufe0e|\ufe0f/gu, "")
    .trim()
    .replace(/\s+/g, " ");
