"""Players' names: kept as typed, compared whatever their case or Unicode form."""

import unicodedata
from itertools import pairwise
from typing import Literal

from dicecup.errors import DicecupError

MAX_NAME_LENGTH = 24
# One character on screen can be many code points (a family emoji has seven), but not without end.
_CODE_POINTS_PER_CHARACTER = 10
_JOINER = "\u200d"
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# These turn round the text that follows them, and so would reach beyond the name.
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANKS = set("\u115f\u1160\u2800\ufe0e\ufe0f")
# What a phone's keyboard or a word processor puts in place of the plain signs.
_PLAIN_SIGNS = str.maketrans(
    dict.fromkeys("’‘‚‛ʼʹ′`´", "'") | dict.fromkeys("“”„″", '"') | dict.fromkeys("‐‑‒–—−", "-")
)
# Longer than any name that is stored. Normalising a run of accents takes the square of its length.
_NORMALISED_AT_ONCE = 512


def normalised(form: Literal["NFC", "NFKC"], text: str) -> str:
    starts = range(0, len(text), _NORMALISED_AT_ONCE)
    return "".join(unicodedata.normalize(form, text[start : start + _NORMALISED_AT_ONCE]) for start in starts)


def loose_key(name: str) -> str:
    """As `name_key`, but O'Neil is O’Neil too. New names go by this; stored games may hold both, and go by that."""
    return name_key(name.translate(_PLAIN_SIGNS))


def name_key(name: str) -> str:
    """What two names share when they look the same but for case, Unicode form, spacing or invisible characters."""
    folded = normalised("NFKC", normalised("NFKC", name).casefold())
    visible = "".join(char for char in folded if unicodedata.category(char) != "Cf" and char not in _BLANKS)
    return " ".join(visible.split())


def is_printable(text: str) -> bool:
    """Whether the text stays on its line and leaves what surrounds it alone."""
    return not any(unicodedata.category(char) in _UNPRINTABLE or char in _DIRECTION_OVERRIDES for char in text)


def clean_name(name: str, longest: int | None = MAX_NAME_LENGTH) -> str:
    """The name without the spaces round it, or an error that says what is wrong with it."""
    name = name.strip()
    if longest is not None and is_longer_than(name, longest):
        raise DicecupError("name-too-long", longest=longest)
    if not is_printable(name):
        raise DicecupError("name-unprintable")
    if not name_key(name):
        raise DicecupError("name-empty")
    return name


def is_longer_than(text: str, longest: int) -> bool:
    """Counts characters as a reader does: an accent, a skin tone or a joined emoji adds none, and a flag is one."""
    if len(text) > longest * _CODE_POINTS_PER_CHARACTER:
        return True
    length = 0.0
    for before, char in pairwise(" " + normalised("NFC", text)):
        if "\U0001f1e6" <= char <= "\U0001f1ff":
            length += 0.5
        elif not _attaches(before, char):
            length += 1
    return length > longest


def _attaches(before: str, char: str) -> bool:
    category = unicodedata.category(char)
    is_skin_tone = "\U0001f3fb" <= char <= "\U0001f3ff"
    return category in {"Mn", "Mc", "Me", "Cf"} or is_skin_tone or (before == _JOINER and category == "So")
