"""Several names in one cell: "Anna, Ben und Carl"."""

import re
from collections.abc import Iterable

from dicecup.club.people import key_of

_QUOTED = re.compile(r'(?:^|(?<=[,;\n]))[ ]*"((?:[^"]|"")*)"[ ]*(?=[,;\n]|$)')
_STRONG = re.compile(r"[;\r\n\t；]")
_COMMA = re.compile(r"[,，、]")
# Tried only where a run of spaces starts: from each of its spaces, the time would be the square of its length.
_WORD = re.compile(
    r"(?<!\s)\s++(?:(?:and|und|sowie|(?-i:en|et|og|och)|&|\+|/|\|)\s+|(?-i:u)\.\s*)|^(?:and|und|&)\s+", re.IGNORECASE
)
_SIGN = re.compile(r"[/|+&]")
_BRACKETED = re.compile(r"\([^()]*+\)|\[[^][]*+\]")
# A note after a name: "Uwe (Gast)", "Ben ab 21 Uhr". Its separators hide as private characters while a cell is cut.
NOTE = re.compile(rf"(?<=\S) ?(?:{_BRACKETED.pattern}|(?<![*?])[*?]++|(?<= )(?:ab|bis|from|until|till) \d.*)$")
_SEPARATORS = ",;/|+& "
_STAND_INS = "".join(chr(0xF8F0 + place) for place in range(len(_SEPARATORS)))
_HIDE, _SHOW = str.maketrans(_SEPARATORS, _STAND_INS), str.maketrans(_STAND_INS, _SEPARATORS)
_SHORTEST_NAME = 3
_MOST_REMEMBERED = 10_000


def join_names(names: Iterable[str]) -> str:
    """A cell that `NameSplitter` takes apart into the same names."""
    return ", ".join(map(_quoted, names))


def _quoted(name: str) -> str:
    if any(sign in name for sign in '"()[]') or any(cut.search(name) for cut in (_STRONG, _COMMA, _WORD, _SIGN, NOTE)):
        return '"' + name.replace('"', '""') + '"'
    return name


def quoted_names(cell: str) -> list[str]:
    return [name.replace('""', '"') for name in _QUOTED.findall(cell)]


class NameSplitter:
    """A name that is known to be whole (a loser's, or one of the club's) is not cut at its "&" or its comma."""

    def __init__(self, whole_names: Iterable[str]) -> None:
        self._whole = {key_of(name) for name in whole_names}
        self._has_commas = any(_COMMA.search(name) for name in self._whole)
        self._single: dict[str, str] = {}  # what stood between two commas and was one name

    def split(self, cell: str) -> list[str]:
        usual = cell.split(",")
        if len(usual) > 1 and all(map(self._single.__contains__, usual)):
            return list(map(self._single.__getitem__, usual))
        is_plain = '"' not in cell and not self._has_commas
        stripped = [name.strip() for name in usual]
        names = stripped if is_plain and self._whole.issuperset(map(key_of, usual)) else self._cut(cell)
        if is_plain and names == stripped and len(self._single) < _MOST_REMEMBERED:
            self._single.update(zip(usual, names, strict=True))
        return names

    def _cut(self, cell: str) -> list[str]:
        parts = _QUOTED.split(cell)
        names: list[str] = []
        for place, part in enumerate(parts):
            names += [part.replace('""', '"')] if place % 2 else self._unquoted(part, len(parts) > 1)
        return names

    def _unquoted(self, text: str, beside_quotes: bool) -> list[str]:
        hides = ("(" in text or "[" in text) and not any(char in text for char in _STAND_INS)
        if hides:
            text = _BRACKETED.sub(lambda note: note[0].translate(_HIDE), text)
        pieces = _pieces(_STRONG, text)
        # "Meier, Hans; Schulz, Anna" is two people if the club writes its names that way.
        if not (self._has_commas and len(pieces) > 1) or beside_quotes:
            pieces = [name for piece in pieces for name in _pieces(_COMMA, piece)]
        pieces = [name for piece in pieces for name in self._cut_at_words(piece)]
        is_alone = len(pieces) == 1 and not beside_quotes
        names = [name for piece in pieces for name in self._cut_at_signs(piece, is_alone)]
        return [name.translate(_SHOW) for name in names] if hides else names

    def _cut_at_words(self, piece: str) -> list[str]:
        return [piece] if key_of(piece) in self._whole else _pieces(_WORD, piece)

    def _cut_at_signs(self, piece: str, is_alone: bool) -> list[str]:
        """In a list, "Ben/Uwe" is two people and "AC/DC" is one."""
        if key_of(piece) in self._whole or not _SIGN.search(piece):
            return [piece]
        names = _pieces(_SIGN, piece)
        are_names = any(key_of(name) in self._whole for name in names) or all(len(n) >= _SHORTEST_NAME for n in names)
        return names if is_alone or (len(names) > 1 and are_names) else [piece]


def _pieces(separator: re.Pattern[str], text: str) -> list[str]:
    return [piece for part in separator.split(text) if (piece := part.strip())]
