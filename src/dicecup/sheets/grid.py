"""A sheet as rows of cells, whichever file it came from or goes to."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from typing import NamedTuple

Cell = str | int | float | date | time | timedelta | None
NumberedRow = tuple[int, Sequence[Cell]]

MAX_FILE_BYTES = 20_000_000
MAX_GAMES = 250_000
MAX_COLUMNS = 512
MAX_CELL_LENGTH = 8_000  # A full table of the longest names fits.

_SPACES = re.compile(r"[^\S\t\r\n]{2,}")
# What Excel would run as a formula or turn into a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"'*([-=+@#＝＋－＠]|[.,($€]*\d|(true|false|wahr|falsch)$"
    r"|(jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*[-./ ]*\d)",
    re.IGNORECASE,
)


class Merged(NamedTuple):
    """Cells that are shown as one: their lines, and their places in a row."""

    lines: range
    columns: range


@dataclass(frozen=True, slots=True)
class Grid:
    """Rows that were read, each with the line that an editor or a spreadsheet shows beside it.

    A file's grids are read in their order, and `merged` is whole only once the rows have been.
    """

    name: str | None
    rows: Iterable[NumberedRow]
    merged: list[Merged] = field(default_factory=list)
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows to write."""

    name: str
    headings: list[str]
    rows: Sequence[Sequence[Cell]]


def guarded(text: str) -> str:
    """With an apostrophe in front, where that is needed to keep it text."""
    return "'" + text if _NOT_TEXT.match(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text[:1] == "'" and _NOT_TEXT.match(text) else text


def bounded(text: str) -> str:
    """A cell that is cheap to work on. One that had to be cut ends in a character that no name or date can hold."""
    if len(text) <= MAX_CELL_LENGTH:
        return text
    text = _SPACES.sub(" ", text)
    return text if len(text) <= MAX_CELL_LENGTH else text[:MAX_CELL_LENGTH] + "\0"


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else str(cell)


def column_letters(column: int) -> str:
    """What a spreadsheet calls the column: the first is A."""
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def shown(cell: Cell) -> str:
    """A cell as a message may quote it: short, on one line, and with nothing that steers a terminal."""
    text = "".join(char if char.isprintable() else " " for char in text_of(cell)[:61])
    return text if len(text) <= 60 else text[:59] + "…"
