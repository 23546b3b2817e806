"""Several names in one cell: "Anna, Ben und Carl"."""

import re
from collections.abc import Container, Iterable, Sequence

from dicecup.club.people import key_of

_QUOTED = re.compile(r'(?:^|(?<=[,;\n])) *+"((?:[^"]|"")*+)" *+(?=[,;\n]|$)')
_OUTSIDE_BRACKETS = r"(?![^()[\]]{0,60}[)\]])"
_STRONG, _COMMA, _WORD, _SIGN = _SEPARATORS = [
    re.compile(f"(?:{separator}){_OUTSIDE_BRACKETS}", re.IGNORECASE)
    for separator in (
        r"[;\r\n\t；]",
        r"[,，、]",
        # Tried only where a run of spaces starts: from each of its spaces, the time would be the square of its length.
        r"(?<!\s)\s++(?:(?:and|und|sowie|(?-i:en|et|og|och)|[&+/|])\s+|(?-i:u)\.\s*)|^(?:and|und|&)\s+",
        r"[/|+&]",
    )
]
_SHORTEST_NAME = 3


def join_names(names: Iterable[str]) -> str:
    """A cell that `split_names` takes apart into the same names."""
    return ", ".join(name if _is_plain(name) else '"' + name.replace('"', '""') + '"' for name in names)


def split_names(cell: str, whole: Container[str] = (), is_all: bool = True) -> list[str]:
    """A name in double quotes, or whose key is among the `whole` ones, is not cut at its "&" or its comma.

    `is_all` unless the text is a piece of a longer list.
    """
    parts = _QUOTED.split(cell)
    is_all &= len(parts) == 1
    names: list[str] = []
    for place, part in enumerate(parts):
        names += [part.replace('""', '"')] if place % 2 else _cut(part.strip(" ,;\n"), _SEPARATORS, whole, is_all)
    return names


def _is_plain(name: str) -> bool:
    return not any(sign in name for sign in '"()[]') and not any(cut.search(name) for cut in _SEPARATORS)


def _cut(text: str, separators: Sequence[re.Pattern[str]], whole: Container[str], is_alone: bool) -> list[str]:
    if not separators or key_of(text) in whole:
        return [text] if text else []
    separator, *weaker = separators
    pieces = [piece for part in separator.split(text) if (piece := part.strip())]
    known = [piece for piece in pieces if key_of(piece) in whole]
    # In a list, "Ben/Uwe" is two people and "AC/DC" is one.
    if separator is _SIGN and not (is_alone or known) and min(map(len, pieces), default=0) < _SHORTEST_NAME:
        return [text] if text else []
    # "Meier, Hans; Schulz, Anna" is two people if one of them is known to be written that way.
    if separator is _STRONG and any(map(_COMMA.search, known)):
        weaker.remove(_COMMA)
    return [name for piece in pieces for name in _cut(piece, weaker, whole, is_alone and len(pieces) == 1)]
