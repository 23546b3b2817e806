"""Where a sheet keeps its players: in one cell, in a column for each seat, or in a column for each person."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import takewhile

from dicecup.club.people import key_of
from dicecup.club.sheets.columns import Columns, is_blank, read_mark
from dicecup.club.sheets.grid import Cell, shown, text_of
from dicecup.club.sheets.player_lists import NameSplitter
from dicecup.errors import DicecupError


@dataclass(frozen=True, slots=True)
class Layout:
    """`names` gets a row's cells in the `columns`."""

    columns: list[int]
    names: Callable[[Sequence[Cell]], list[str]]


def find_layout(columns: Columns, rows: Sequence[Sequence[Cell]], known_names: set[str]) -> Layout | None:
    if len(columns.players) > 1:
        return _seats(columns, rows, known_names)
    if columns.players:
        return _listed(columns, rows, NameSplitter(known_names))
    known = {key_of(name) for name in known_names}
    people = [column for column in columns.spare if _is_person(columns.headings[column], column, rows, known)]
    if len(people) > 1:
        return Layout(people, lambda cells: _marked([columns.headings[column] for column in people], cells))
    return None


def _seats(columns: Columns, rows: Sequence[Sequence[Cell]], known_names: set[str]) -> Layout:
    """On a crowded night the names run on past the last heading. Remarks there hold nobody's name."""
    seats = list(columns.players)
    if beyond := _without_heading_after(seats[-1], columns):
        known = {key_of(name) for name in known_names | {text_of(row[seat]) for row in rows for seat in seats}} - {""}
        seats += [column for column in beyond if any(key_of(text_of(row[column])) in known for row in rows)]
    return Layout(seats, _one_each)


def _without_heading_after(column: int, columns: Columns) -> list[int]:
    return list(takewhile(lambda later: not columns.headings[later], range(column + 1, len(columns.headings))))


def _listed(columns: Columns, rows: Sequence[Sequence[Cell]], splitter: NameSplitter) -> Layout:
    """One heading may stand over several columns: a merged cell, or commas in a CSV file that nobody quoted."""
    first = columns.players[0]
    beyond = _without_heading_after(first, columns)
    # Beside cells that are whole lists, a column with no heading holds remarks.
    if beyond and not all(is_blank(row[first + 1]) for row in rows):
        cells = {text_of(row[first]) for row in rows}
        if all(len(splitter.split(cell)) < 2 for cell in cells):
            return Layout([first, *beyond], _one_each)
    return Layout([first], lambda cells: splitter.split(text_of(cells[0])))


def _one_each(cells: Sequence[Cell]) -> list[str]:
    return [text_of(cell) for cell in cells if not is_blank(cell)]


def _is_person(heading: str, column: int, rows: Sequence[Sequence[Cell]], known: set[str]) -> bool:
    """Someone who is known, or a column that is mostly marks: a stray remark in it is then refused by its line."""
    if key_of(heading) in known:
        return True
    marks = {cell: read_mark(cell, heading) for cell in {row[column] for row in rows}}
    filled = [marks[row[column]] for row in rows if marks[row[column]] is not False]
    return 2 * filled.count(True) > len(filled)


def _marked(people: list[str], cells: Sequence[Cell]) -> list[str]:
    present = []
    for person, cell in zip(people, cells, strict=True):
        mark = read_mark(cell, person)
        if mark is None:
            raise DicecupError("sheet-mark", name=shown(person), value=shown(cell))
        if mark:
            present.append(person)
    return present
