"""A sheet as rows of cells, whichever file it came from or goes to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from decimal import Decimal
from typing import NamedTuple

Cell = str | int | float | Decimal | date | time | timedelta | None
NumberedRow = tuple[int, Sequence[Cell]]

MAX_FILE_BYTES = 20_000_000
MAX_ROWS = 250_000
MAX_COLUMNS = 512
MAX_CELLS = 10_000_000

# Where Excel would begin a formula, a number, a date or a truth value: at a cell's start, and, if the file's
# separator is not that of its own language, after that one too.
_NOT_TEXT = (
    r"^(?='*(?:[-=+@#＝＋－＠]|[.,($€]*\d|(?:true|false|wahr|falsch)$"
    r"|(?:jan|feb|m[aä]r|mrz|apr|ma[iy]|ju[nl]|aug|sep|o[ck]t|nov|de[cz])[a-z]*[-./ ]*\d))"
    r"""|(?<=[,;])(?='*"*[-=+@])"""
)
_UNGUARDED, _GUARD = (re.compile(f"(?:{_NOT_TEXT}){guard}", re.IGNORECASE) for guard in ("", "'"))


class Merged(NamedTuple):
    """Cells that are shown as one: their lines, and their places in a row."""

    lines: range
    columns: range


@dataclass(slots=True)
class Grid:
    """Rows that were read, each with the line that an editor or a spreadsheet shows beside it.

    `struck_lines` have a cell that is struck through. It is None for a kind of workbook in which that cannot be seen.
    """

    name: str | None
    rows: list[NumberedRow]
    merged: list[Merged] = field(default_factory=list)
    hidden: bool = False
    hidden_lines: set[int] = field(default_factory=set)
    struck_lines: set[int] | None = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class Sheet:
    """Rows to write. A float has two decimals, and a Decimal its own."""

    name: str
    headings: list[str]
    rows: Sequence[Sequence[Cell]]
    decimal_mark: str = "."


def guarded(text: str) -> str:
    """With an apostrophe wherever one is needed to keep it text."""
    return _UNGUARDED.sub("'", text)


def unguarded(text: str) -> str:
    return _GUARD.sub("", text) if "'" in text else text


def text_of(cell: Cell) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float):  # A formula's 0.1 + 0.2 is shown as 0.3.
        return f"{cell:.9f}".rstrip("0").rstrip(".")
    return "" if cell is None else str(cell)


def shown(cell: Cell) -> str:
    """A cell as a message may quote it: short, on one line, and with nothing that steers a terminal."""
    text = "".join(char if char.isprintable() else " " for char in text_of(cell)[:61])
    return text if len(text) <= 60 else text[:59] + "…"
