"""What a club remembers of how a sheet was read, for the next sheet that is laid out like it."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from dicecup.club.importing.dates import MONTHS
from dicecup.club.importing.headings import meaning_of
from dicecup.club.importing.proposal import Choices
from dicecup.club.importing.tables import Row, find_headings
from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell, Grid, shown, text_of

_WORD = re.compile(r"[^\W\d_]{2,}")
_MOST_WORDS = 50


class Answers(Struct, omit_defaults=True):
    """Lines and sheets move from month to month, so skipped rows go by their digests and sheets by those left out.

    A total so far can be read only from where it began, which was `first_night`.
    """

    layout: str
    choices: Choices = Choices()
    unread: list[str] = []
    skipped: list[str] = []
    first_night: date | None = None


def layout_of(grids: Sequence[Grid], chosen: list[str] | None) -> str:
    """The words of the first table's titles and known headings. People come and go, and months and years pass."""
    wanted = [grid for grid in grids if key_of(shown(grid.name)) in map(key_of, chosen or ())]
    found = (find_headings(grid) for grid in wanted or grids if wanted or not grid.hidden)
    _, headings, titles = next((each for each in found if each[1]), (0, [], []))
    return words_in([*titles, *(heading for heading in headings if meaning_of(heading).kind)])


def words_in(cells: Iterable[Cell]) -> str:
    words = {word for cell in cells for word in _WORD.findall(key_of(text_of(cell)[:200]))} - MONTHS.keys()
    return " ".join(sorted(words)[:_MOST_WORDS])


def digest(row: Row) -> str:
    """Knows a row again in next month's sheet, wherever it stands."""
    return hashlib.sha256("\t".join(filter(None, map(text_of, row))).encode()).hexdigest()[:16]


def recall(remembered: Iterable[dict[str, Any]], layout: str) -> Answers:
    """The latest for this layout. They may have come in somebody's file, so they are checked."""
    for stored in reversed([each for each in remembered if each.get("layout") == layout]):
        try:
            return msgspec.convert(stored, Answers)
        except msgspec.ValidationError:
            continue
    return Answers(layout)


def with_remembered(given: Choices, remembered: Choices) -> Choices:
    said = {name: value for name, value in asdict(given).items() if value is not None}
    joined = {name: getattr(remembered, name) | said[name] for name in ("columns", "marks", "people")}
    return replace(remembered, **said | joined)
