"""Finds the table in a grid: its headings, and under them its rows, each of one night or one game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice, zip_longest
from operator import itemgetter

from dicecup.club.importing.dates import date_in, looks_like_date, year_in
from dicecup.club.importing.headings import is_heading, kinds_in, meaning_of
from dicecup.club.importing.marks import (
    dittos_in,
    has_digit,
    is_blank,
    is_mark,
    is_mark_or_number,
    is_number,
    is_ruled,
    is_total,
)
from dicecup.club.people import key_of
from dicecup.errors import TooLarge
from dicecup.sheets.grid import MAX_GAMES, Cell, Grid, Merged, NumberedRow, shown, text_of

Row = tuple[Cell, ...]

MAX_CELLS = 10_000_000
LOSER_KINDS = {"loser", "final", "first-half", "second-half"}
_LINES_ABOVE_HEADINGS = 100
_ROWS_TO_JUDGE_BY = 10
_LABEL_COLUMNS = 3
_EMPTY: set[Cell] = {None, ""}


@dataclass
class Table:
    """All rows are as long as the headings. `day` and `year` are those of the sheet's name or its title."""

    sheet: str | None
    heading_line: int
    headings: list[Cell]
    lines: list[int]
    rows: list[Row]
    day: Cell = None
    year: int | None = None
    names_people: bool = False  # its headings are from a column of names
    counts_losses: bool = False  # its headings say what its numbers are
    unused: list[str] = field(default_factory=list)  # columns that were dropped in turning it
    passed: list[tuple[int, str]] = field(default_factory=list)  # rows that hold no game, by line and first words

    @cached_property
    def labels(self) -> list[str]:
        texts = [shown(heading) for heading in self.headings]
        times = Counter(map(key_of, texts))
        return [
            text if text and times[key_of(text)] == 1 else f"{text} #{n}".strip() for n, text in enumerate(texts, 1)
        ]

    @cached_property
    def values(self) -> list[Counter[Cell]]:
        """How often each value stands in each column, empty cells aside."""
        columns = [Counter(map(itemgetter(column), self.rows)) for column in range(len(self.headings))]
        for column in columns:
            for empty in [cell for cell in column if cell is None or (isinstance(cell, str) and not cell.strip())]:
                del column[empty]
        return columns

    def keep(self, wanted: Iterable[bool]) -> None:
        """The other rows are passed over."""
        rows, self.rows, lines, self.lines = self.rows, [], self.lines, []
        for line, row, is_wanted in zip(lines, rows, wanted, strict=True):
            if is_wanted:
                self.lines.append(line)
                self.rows.append(row)
            else:
                self.passed.append((line, first_words(row)))
        vars(self).pop("values", None)


def first_words(row: Sequence[Cell]) -> str:
    return next((shown(cell).removesuffix(" 00:00:00") for cell in row if text_of(cell)), "")


def find_table(grid: Grid, before: Sequence[Table]) -> Table | None:
    """`before` are the file's earlier tables, with which this one shares the limits."""
    rows = (row for row in grid.rows if not _EMPTY.issuperset(row[1]) and any(map(text_of, row[1])))
    top = list(islice(rows, _LINES_ABOVE_HEADINGS + _ROWS_TO_JUDGE_BY))
    place = _heading_place([cells for _, cells in top], date_in(grid.name) is not None)
    if place is None:
        return None
    line, headings = top[place]
    below = top[place + 1 :]
    if below and _continues(headings, below[0][1]):
        headings, below = _joined(headings, below[0][1]), below[1:]
    table = _table(grid.name, line, headings, chain(below, rows), before)
    titles = [grid.name, *(cell for _, cells in reversed(top[:place]) for cell in cells if text_of(cell))]
    table.day = next((day for title in titles if not is_total(title) and (day := date_in(title))), None)
    table.year = next(filter(None, map(year_in, titles)), None)
    _fill_merged(table, grid.merged)
    return table


def tidy_rows(table: Table) -> None:
    """Passes over totals, ruled lines and repeated headings, and writes out what ditto marks stand for."""
    # Lists of players and timestamps are most of a long sheet's values, and none is a label.
    firsts = {c for column in table.values[:_LABEL_COLUMNS] for c in column if isinstance(c, str) and "," not in c}
    headings = [key_of(text_of(cell)) for cell in table.headings]
    again = {*table.headings[:_LABEL_COLUMNS]} - _EMPTY
    odd = {cell for cell in firsts if is_total(cell) or is_ruled(cell) or cell in again or _is_heading_word(cell)}

    def holds_games(row: Row) -> bool:
        filled = [cell for cell in row if not is_blank(cell)]
        figures = [cell for cell in filled if not is_total(cell)]
        is_labelled = len(figures) < len(filled) and not looks_like_date(filled[0])
        is_sums = is_labelled and all(has_digit(cell) or is_number(cell) for cell in figures)
        return not (is_sums or all(map(is_ruled, filled)) or [key_of(text_of(cell)) for cell in row] == headings)

    if odd:
        table.keep([odd.isdisjoint(row[:_LABEL_COLUMNS]) or holds_games(row) for row in table.rows])
    for column, dittos in enumerate([dittos_in(values) for values in table.values]):
        if dittos:
            _fill_dittos(table, column, dittos)


def _is_heading_word(cell: Cell) -> bool:
    return isinstance(cell, str) and cell.strip().isalpha() and meaning_of(cell).kind in ("date", "loser")


def _heading_place(top: list[Sequence[Cell]], is_dated: bool) -> int | None:
    rows = top[:_LINES_ABOVE_HEADINGS]
    sure = (place for place, cells in enumerate(rows) if is_heading(cells))
    of_nights = (place for place, cells in enumerate(rows) if heads_nights(cells, top[place + 1 :]))
    if (place := next(chain(sure, of_nights), None)) is not None:
        return place
    words = {place: count for place, cells in enumerate(rows) if (count := _count_words(cells)) > 1}
    known = {place: kinds for place in words if (kinds := kinds_in(rows[place]) & {"date", "players", *LOSER_KINDS})}
    dated = [place for place, cells in enumerate(top) if any(map(looks_like_date, cells))]
    for place, kinds in known.items():
        if len(kinds) > 1:
            return place
    if known:
        return max(known, key=lambda place: words[place])
    # Headings of which none is known count only above something that has a date.
    above = [place for place in words if is_dated or (dated and (place < dated[-1] or dated[0] < place < len(top) - 1))]
    marked = (place for place in words if place + 1 < len(top) and all(map(is_mark_or_number, top[place + 1])))
    return max(above or marked, key=lambda place: words[place], default=None)


def _count_words(cells: Sequence[Cell]) -> int:
    """None count in a row with a date."""
    filled = [cell for cell in cells if text_of(cell)]
    if any(map(looks_like_date, filled)):
        return 0
    count = sum(not is_ruled(cell) and (len(text_of(cell)) == 1 or not is_mark_or_number(cell)) for cell in filled)
    return len(filled) if "players" in kinds_in(filled[:2]) else count


def heads_nights(cells: Sequence[Cell], below: Sequence[Sequence[Cell]]) -> bool:
    """Whether these are dates over columns of marks, with the people down the side."""
    nights = [column for column, cell in enumerate(cells) if looks_like_date(cell)]
    if not nights or not nights[0] or (len(nights) == 1 and "players" not in kinds_in(cells[: nights[0]])):
        return False
    rows = below[:_ROWS_TO_JUDGE_BY]
    under = [row[column] for row in rows for column in nights if column < len(row) and text_of(row[column])]
    is_dated = any(looks_like_date(cell) for row in rows for cell in row)
    return not is_dated and 2 * sum(is_mark_or_number(cell) or len(text_of(cell)) < 3 for cell in under) > len(under)


def _continues(upper: Sequence[Cell], lower: Sequence[Cell]) -> bool:
    """Whether the second row is one of headings too, such as the names under one "Present"."""
    pairs = [(text_of(above), text_of(below)) for above, below in zip_longest(upper, lower)]
    filled = [(above, below) for above, below in pairs if below and below != above]
    if len(filled) < 2 or any(map(looks_like_date, [*upper, *lower])):
        return False
    first = next(pair for pair in pairs if pair[0])
    is_free = first[1] in ("", first[0]) and all(meaning_of(above).kind != "date" for above, _ in filled)
    losers = [below for above, below in filled if meaning_of(above).kind in LOSER_KINDS]
    has_loser = any(not meaning_of(cell).kind and not is_number(cell) for cell in losers)
    spreads = any(not above for above, _ in filled) or len({above for above, _ in filled}) < len(filled)
    return is_free and spreads and not has_loser and (bool(losers) or not all(is_mark_or_number(b) for _, b in filled))


def _joined(upper: Sequence[Cell], lower: Sequence[Cell]) -> list[Cell]:
    headings: list[Cell] = []
    group = ""
    for above, below in zip_longest(map(text_of, upper), map(text_of, lower), fillvalue=""):
        group = above or group
        kind = meaning_of(group).kind
        if group and not kind and meaning_of(below).kind == "loser":  # "Lost" under a name, beside that person's fines
            headings.append(group)
            continue
        is_part = kind in LOSER_KINDS or (bool(group) and is_number(below)) or (not kind and meaning_of(below).kind)
        headings.append(f"{group} {below}".strip() if below and below != above and is_part else below or above)
    return headings


def _table(
    sheet: str | None, line: int, headings: Sequence[Cell], below: Iterator[NumberedRow], before: Sequence[Table]
) -> Table:
    room = MAX_GAMES - sum(len(table.rows) for table in before)
    cell_room = MAX_CELLS - sum(len(table.rows) * len(table.headings) for table in before)
    lines: list[int] = []
    rows: list[Row] = []
    width = len(headings)
    for number, cells in below:
        lines.append(number)
        rows.append(tuple(cells))
        width = max(width, len(cells))
        if len(rows) > room or len(rows) * width > cell_room:
            raise TooLarge("sheet-too-big")
    padded = [row + (None,) * (width - len(row)) for row in rows]
    return Table(sheet, line, [*headings, *[None] * (width - len(headings))], lines, padded)


def _fill_merged(table: Table, merged: list[Merged]) -> None:
    """A name or a mark holds for all the cells that it spans. A number counts once, and a date carries on by itself."""
    places = {line: place for place, line in enumerate(table.lines)} if merged else {}
    room = MAX_CELLS
    for lines, columns in merged:
        if not lines or lines[0] not in places or not columns or not 0 <= columns[0] < len(table.headings):
            continue
        value = table.rows[places[lines[0]]][columns[0]]
        if is_number(value) or looks_like_date(value):
            continue
        room -= len(lines) * len(table.headings)
        if room < 0:
            raise TooLarge("sheet-too-intricate")
        span = columns if is_mark(value) else columns[:1]
        for place in (places[line] for line in lines if line in places):
            table.rows[place] = tuple(value if n in span else cell for n, cell in enumerate(table.rows[place]))


def _fill_dittos(table: Table, column: int, dittos: set[Cell]) -> None:
    above: Cell = None
    for place, row in enumerate(table.rows):
        cell = row[column]
        # Whoever is in the row's list of players is no ditto mark, whatever they call themself.
        if cell in dittos and above and not any("," in (text := text_of(c)) and text_of(cell) in text for c in row):
            table.rows[place] = (*row[:column], None if looks_like_date(above) else above, *row[column + 1 :])
        elif text_of(cell):
            above = cell
    vars(table).pop("values", None)
