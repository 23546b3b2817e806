"""Several names in one cell: "Anna, Ben und Carl"."""

import re
from collections.abc import Iterable

from dicecup.club.people import key_of

_QUOTED = re.compile(r'(?:^|(?<=[,;\n]))[ ]*"((?:[^"]|"")*)"[ ]*(?=[,;\n]|$)')
_STRONG = re.compile(r"[;\r\n\t；]")
_COMMA = re.compile(r"[,，、]")
# Tried only where a run of spaces starts: from each of its spaces, the time would be the square of its length.
_WORD = re.compile(r"(?<!\s)\s++(?:and|und|&|\+|/|\|)\s+|^(?:and|und|&)\s+", re.IGNORECASE)
_SIGN = re.compile(r"[/|+&]")


def join_names(names: Iterable[str]) -> str:
    """A cell that `NameSplitter` takes apart into the same names."""
    return ", ".join(map(_quoted, names))


def _quoted(name: str) -> str:
    if '"' in name or _STRONG.search(name) or _COMMA.search(name) or _WORD.search(name):
        return '"' + name.replace('"', '""') + '"'
    return name


class NameSplitter:
    """A name that is known to be whole (a loser's, or one of the club's) is not cut at its "&" or its comma."""

    def __init__(self, whole_names: Iterable[str]) -> None:
        self._whole = {key_of(name) for name in whole_names}
        self._has_commas = any(_COMMA.search(name) for name in self._whole)

    def split(self, cell: str) -> list[str]:
        usual = cell.split(",")
        if '"' not in cell and not self._has_commas and self._whole.issuperset(map(key_of, usual)):
            return [name.strip() for name in usual]
        parts = _QUOTED.split(cell)
        names: list[str] = []
        for place, part in enumerate(parts):
            names += [part.replace('""', '"')] if place % 2 else self._unquoted(part, len(parts) > 1)
        if len(names) == 1 and len(parts) == 1 and key_of(names[0]) not in self._whole:
            return _pieces(_SIGN, names[0])
        return names

    def _unquoted(self, text: str, beside_quotes: bool) -> list[str]:
        pieces = _pieces(_STRONG, text)
        # "Meier, Hans; Schulz, Anna" is two people if the club writes its names that way.
        if not (self._has_commas and len(pieces) > 1) or beside_quotes:
            pieces = [name for piece in pieces for name in _pieces(_COMMA, piece)]
        return [name for piece in pieces for name in self._cut_at_words(piece)]

    def _cut_at_words(self, piece: str) -> list[str]:
        return [piece] if key_of(piece) in self._whole else _pieces(_WORD, piece)


def _pieces(separator: re.Pattern[str], text: str) -> list[str]:
    return [piece for part in separator.split(text) if (piece := part.strip())]
