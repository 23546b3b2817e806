"""From what people type to the notation's own words."""

import re
import unicodedata

from dicecup.names import normalised
from dicecup.record.numbers import in_digits

_SIGNS = str.maketrans(
    dict(zip("⚀⚁⚂⚃⚄⚅", "123456", strict=True))
    | {"ä": "ae", "ö": "oe", "ü": "ue", ";": ",", "×": "x"}
    | dict.fromkeys("-‐‑‒–—−_!*~()[]\"'`´", " ")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufe0e\ufe0f\ufeff\u20e3", "")
)
_DECORATIONS = {"Pi", "Pf", "Ps", "So", "Sk", "Cf"}  # quotes of all kinds, and emoji
_TOKEN = re.compile(r"[a-z]+|[0-9]+|\S")
# A full stop between digits stays, so that a date is no throw.
_FULL_STOP = re.compile(r"\.(?![0-9])")
_PHRASES = {
    "keep": "keeps|behaelt|behalte",
    "lifts": "lift|(?:deckt|hebt) auf|aufgedeckt",
    "nothing": "nichts|nix",
    "covered": "dunkel|verdeckt",
    "all day": "allday",
    "in 1": "aus der hand|auf anhieb|(?:on|off) the flop",
    "in": "im|in (?:the|dem|den)|(?:mit|beim|nach|auf|on|with|after)(?: the| dem| den)?",
    "": "a|of",
}
_WORDS = tuple(_PHRASES)
_PHRASE = re.compile(r"\b(?:" + "|".join(f"({phrase})" for phrase in _PHRASES.values()) + r")\b")


def tidy(typed: str) -> str:
    """Lower case, digits for die symbols and number words, no quotes or emoji, and one space between all tokens."""
    text = normalised("NFKC", typed).casefold().translate(_SIGNS)
    if not text.isascii():
        text = "".join(" " if unicodedata.category(char) in _DECORATIONS else char for char in text)
    text = " ".join(_TOKEN.findall(_FULL_STOP.sub(" ", text)))
    return in_digits(_PHRASE.sub(lambda phrase: _WORDS[(phrase.lastindex or 0) - 1], text))
