"""Finds the table in a grid: its headings, and under them the rows that may hold a game or a sum."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, starmap, zip_longest
from operator import itemgetter

from dicecup.club.importing.dates import date_in, looks_like_date, year_in
from dicecup.club.importing.headings import meaning_of
from dicecup.club.importing.marks import is_mark_or_number, is_number, is_ruled, mark_of
from dicecup.club.importing.proposal import Place
from dicecup.club.people import key_of
from dicecup.errors import TooLarge
from dicecup.sheets.grid import MAX_CELLS, Cell, Grid, NumberedRow, shown, text_of

Row = tuple[Cell, ...]

LINES_TO_SEARCH = 100
_ROWS_TO_JUDGE_BY = 10
_KINDS_OF_A_TABLE = {"date", "loser", "final", "first-half", "winner", "players", "name", "amount", "fine"}
_UNIT = re.compile(r"[([]?(?:in )?(?:[€$£]|euro?|cents?|ct|usd|chf)[])]?")


@dataclass(eq=False)
class Table:
    """All rows are as long as the headings. `sheet` is named only where the file has several."""

    sheet: str | None
    grid: Grid
    heading_line: int
    headings: list[Cell]
    titles: list[Cell]  # the sheet's name, and what stands above the headings
    rows: dict[int, Row]  # by their lines
    totals: dict[int, Row] = field(default_factory=dict)
    skipped: dict[int, Row] = field(default_factory=dict)  # Their dates hold for the rows below all the same.
    is_own: bool = False  # one of dicecup's exports, whose names are what they say

    @cached_property
    def labels(self) -> list[str]:
        texts = [first_words([heading]) for heading in self.headings]
        times = Counter(map(key_of, texts))
        return [
            text if text and times[key_of(text)] == 1 else f"{text} #{n}".strip() for n, text in enumerate(texts, 1)
        ]

    @cached_property
    def values(self) -> list[Counter[Cell]]:
        """How often each value stands in each column, empty cells aside."""
        columns = [Counter(map(itemgetter(column), self.rows.values())) for column in range(len(self.headings))]
        for column in columns:
            for empty in [cell for cell in column if cell is None or (isinstance(cell, str) and not cell.strip())]:
                del column[empty]
        return columns

    @cached_property
    def day(self) -> Cell:
        return next(filter(None, map(date_in, self.titles)), None)

    @cached_property
    def year(self) -> int | None:
        return next(filter(None, map(year_in, self.titles)), None)

    @property
    def in_sheet(self) -> dict[str, str]:
        """The fact that a note about it has, if the file has several."""
        return {"in_sheet": self.sheet} if self.sheet else {}

    def place(self, line: int) -> Place:
        return f"{self.sheet}:{line}" if self.sheet else line

    def take(self, line: int) -> Row:
        vars(self).pop("values", None)
        return self.rows.pop(line)

    def put(self, line: int, column: int, cell: Cell) -> None:
        row = self.rows[line]
        self.rows[line] = (*row[:column], cell, *row[column + 1 :])
        vars(self).pop("values", None)


def first_words(row: Sequence[Cell]) -> str:
    return next((shown(cell).removesuffix(" 00:00:00") for cell in row if text_of(cell)), "")


def filled_rows(grid: Grid) -> Iterator[NumberedRow]:
    return (row for row in grid.rows if any(map(text_of, row[1])))


def find_headings(grid: Grid, line: int | None = None) -> tuple[int, list[Cell], list[Cell]]:
    """Their last line, the headings, and the titles. Line 0 stands for a table without headings."""
    top = list(islice(filled_rows(grid), LINES_TO_SEARCH + _ROWS_TO_JUDGE_BY))
    rows = [cells for _, cells in top]
    place = _heading_place(rows) if line is None else next((n for n, row in enumerate(top) if row[0] >= line), None)
    if place is None or line == 0:
        return 0, [], [grid.name]
    titles = [grid.name, *(cell for cells in reversed(rows[:place]) for cell in cells if text_of(cell))]
    if place + 1 < len(rows) and _continues(rows[place], rows[place + 1]):
        return top[place + 1][0], list(starmap(_joined, zip_longest(rows[place], rows[place + 1]))), titles
    return top[place][0], list(rows[place]), titles


def find_table(grid: Grid, line: int | None = None) -> Table | None:
    """None for a sheet of notes, on which no row has two cells."""
    line, headings, titles = find_headings(grid, line)
    below = [row for row in filled_rows(grid) if row[0] > line]
    if not headings and not any(sum(map(bool, map(text_of, cells))) > 1 for _, cells in below):
        return None
    width = max([len(headings), *(len(cells) for _, cells in below)])
    if width * len(below) > MAX_CELLS:
        raise TooLarge("sheet-too-big")
    rows = {number: tuple(cells) + (None,) * (width - len(cells)) for number, cells in below}
    table = Table(None, grid, line, [*headings, *[None] * (width - len(headings))], titles, rows)
    _fill_merged(table)
    return table


def weight_as_headings(cells: Sequence[Cell]) -> tuple[bool, int]:
    """A caption may hold a heading's word too, but seldom that for the date."""
    kinds = {kind for kind, _ in map(meaning_of, cells)} & _KINDS_OF_A_TABLE
    return "date" in kinds, len(kinds)


def _heading_place(rows: list[Sequence[Cell]]) -> int | None:
    """The row with the most known words. With none, the widest row of words above the data."""
    dated = [place for place, cells in enumerate(rows) if any(map(looks_like_date, cells))]
    weights = {}
    for place, cells in enumerate(rows[:LINES_TO_SEARCH]):
        filled, (has_date, known) = [cell for cell in cells if text_of(cell)], weight_as_headings(cells)
        if place in dated:
            if _heads_nights(cells, rows[place + 1 :]):
                weights[place] = True, known, len(filled)
            continue
        words = [cell for cell in filled if not (is_number(cell) or is_ruled(cell))]
        is_named = bool(filled) and meaning_of(filled[0]).kind in ("date", "name", "players")
        is_above_data = known or not dated or place < dated[-1] or dated[0] < place < len(rows) - 1
        if len(filled) > 1 and is_above_data and (is_named or len(words) == len(filled) or known > 1):
            weights[place] = has_date, known, 0 if known > 1 else len(filled)
    return max(weights, key=weights.__getitem__, default=None)


def _heads_nights(cells: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    """Whether these are dates over columns of marks, with the people down the side."""
    nights = [column for column, cell in enumerate(cells) if looks_like_date(cell)]
    if len(nights) == 1 and not any(meaning_of(cell).kind in ("name", "players") for cell in cells):
        return False
    rows = below[:_ROWS_TO_JUDGE_BY]
    under = [row[column] for row in rows for column in nights if column < len(row) and text_of(row[column])]
    return 2 * sum(is_mark_or_number(cell) or len(text_of(cell)) < 3 for cell in under) > len(under)


def _continues(upper: Sequence[Cell], lower: Sequence[Cell]) -> bool:
    """Whether the second row is one of headings too: units, or names under one "Present" beside "Date"."""
    pairs = [(text_of(above), text_of(below)) for above, below in zip_longest(upper, lower)]
    filled = [(above, below) for above, below in pairs if below and below != above]
    if all(_UNIT.fullmatch(mark_of(below)) for _, below in filled):
        return bool(filled)
    is_data = any(meaning_of(above).kind in ("date", "loser", "name") for above, _ in filled)
    are_names = not any(is_mark_or_number(b) or looks_like_date(b) or meaning_of(b).kind for _, b in filled)
    return are_names and not is_data and len({above for above, _ in filled} - {""}) < len(filled) > 1


def _joined(above: Cell, below: Cell) -> Cell:
    """A unit says something of the heading above it, and a name takes its place."""
    if text_of(above) and _UNIT.fullmatch(mark_of(below)):
        return f"{text_of(above)} ({text_of(below).strip('()[]')})"
    return below if text_of(below) else above


def _fill_merged(table: Table) -> None:
    """A name or a mark holds for all the cells that it spans. A number counts once, and a date carries on by itself."""
    for lines, columns in table.grid.merged:
        value = table.rows[lines[0]][columns[0]] if lines[0] in table.rows and columns[0] < len(table.headings) else ""
        if text_of(value) and not is_number(value) and not looks_like_date(value):
            for line in filter(table.rows.__contains__, lines[: len(table.grid.rows)]):
                for column in columns[: len(table.headings) - columns[0] if is_mark_or_number(value) else 1]:
                    table.put(line, column, value)
