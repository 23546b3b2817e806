"""From a file to its games, or to the lines that are wrong with it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache

from msgspec import Struct

from dicecup.club.changes import check_players
from dicecup.club.people import key_of, tidy
from dicecup.club.sheets.columns import Columns, is_blank, is_heading, meanings, read_headings
from dicecup.club.sheets.csv_file import read_csv
from dicecup.club.sheets.dates import DateOrder, DateReader
from dicecup.club.sheets.grid import MAX_FILE_BYTES, MAX_GAMES, Cell, Grid, NumberedRow, shown, text_of
from dicecup.club.sheets.layout import Layout, find_layout
from dicecup.errors import DicecupError, TooLarge
from dicecup.games.catalogue import RULEBOOKS

MAX_PROBLEMS = 20
_LINES_ABOVE_HEADINGS = 100
_MAX_CELLS = 10_000_000
_EMPTY: set[Cell] = {None, ""}
_SEPARATOR = re.compile(r"[;\t|]|,.*,.*,")


class SheetGame(Struct, frozen=True, gc=False):
    """One row. Its names are keys, spelled out in `SheetGames.names`."""

    sheet: str | None
    line: int
    night: date
    players: tuple[str, ...]
    loser: str
    game: str | None


@dataclass(slots=True)
class SheetGames:
    """What a file holds, and what of it was passed over, so that a preview can say so."""

    games: list[SheetGame] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)
    sheets: list[str] = field(default_factory=list)
    unused_columns: list[str] = field(default_factory=list)
    rows_without_game: int = 0


class SheetProblems(DicecupError):
    """The first thing that is wrong with a sheet. `problems` has the next ones too, to be mended in one go."""

    def __init__(self, problems: list[DicecupError]) -> None:
        super().__init__(problems[0].code, **problems[0].facts)
        self.problems = problems

    def __reduce__(self) -> tuple[type, tuple[list[DicecupError]]]:
        return SheetProblems, (self.problems,)


@dataclass(frozen=True, slots=True)
class _Table:
    """The rows under a sheet's headings, all of one length."""

    name: str | None
    heading_line: int
    columns: Columns
    lines: list[int]
    rows: list[tuple[Cell, ...]]


def located(error: DicecupError, sheet: str | None, line: int) -> DicecupError:
    return DicecupError(error.code, **error.facts, line=line, **({"sheet": shown(sheet)} if sheet else {}))


def read_sheet(data: bytes, zone: str, known_names: Iterable[str] = (), dates: DateOrder | None = None) -> SheetGames:
    """The games of a CSV file, or of every sheet of a workbook that has the headings."""
    tables = _tables(_grids(data))
    reader = _Reader(DateReader((row[table.columns.date] for table in tables for row in table.rows), dates, zone))
    losers = {text_of(row[table.columns.loser]) for table in tables for row in table.rows}
    for table in filter(lambda table: table.rows, tables):
        layout = find_layout(table.columns, table.rows, {*known_names, *losers} - {""})
        if layout is None:
            raise located(DicecupError("sheet-no-players"), table.name, table.heading_line)
        reader.read(table, layout)
    return reader.finish()


def _grids(data: bytes) -> list[Grid]:
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge("sheet-too-big")
    if data.startswith(b"PK\x03\x04"):
        from dicecup.club.sheets.xlsx_file import read_xlsx  # openpyxl is slow to import

        return read_xlsx(data)
    if data.startswith((b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")):
        raise DicecupError("sheet-unreadable")
    return [read_csv(data, lambda cells: len(meanings(cells).keys() & {"date", "loser", "players"}) > 1)]


def _tables(grids: list[Grid]) -> list[_Table]:
    tables: list[_Table] = []
    near_miss = None
    for grid in grids:
        rows = iter(grid.rows)
        for line, cells in rows:
            found = meanings(cells).keys()
            if is_heading(cells):
                tables.append(_table(grid.name, line, cells, rows, tables))
            elif "players" in found and ("date" in found or "loser" in found) and near_miss is None:
                missing = DicecupError("sheet-no-loser") if "date" in found else DicecupError("sheet-no-date")
                near_miss = located(missing, grid.name, line)
            elif line > _LINES_ABOVE_HEADINGS:
                break
    if not tables:
        raise near_miss or DicecupError("sheet-no-headings", line=1)
    return tables


def _table(
    name: str | None, line: int, headings: Sequence[Cell], below: Iterable[NumberedRow], before: list[_Table]
) -> _Table:
    room = MAX_GAMES - sum(len(table.rows) for table in before)
    cell_room = _MAX_CELLS - sum(len(table.rows) * len(table.columns.headings) for table in before)
    lines: list[int] = []
    rows: list[tuple[Cell, ...]] = []
    width = len(headings)
    for number, cells in below:
        if not _EMPTY.issuperset(cells):
            lines.append(number)
            rows.append(tuple(cells))
            width = max(width, len(cells))
            if len(rows) > room or len(rows) * width > cell_room:
                raise TooLarge("sheet-too-big")
    try:
        columns = read_headings([*headings, *[None] * (width - len(headings))])
    except DicecupError as error:
        raise located(error, name, line) from None
    return _Table(name, line, columns, lines, [row + (None,) * (width - len(row)) for row in rows])


class _Reader:
    def __init__(self, dates: DateReader) -> None:
        self._dates = dates
        self._found = SheetGames()
        self._problems: list[DicecupError] = []
        self._keys: dict[str, str] = {}
        self._spellings: Counter[str] = Counter()

    def read(self, table: _Table, layout: Layout) -> None:
        columns = table.columns
        used = {columns.date, columns.loser, columns.game, columns.time, *layout.columns}
        for column, heading in enumerate(columns.headings):
            if column not in used and any(text_of(row[column]) for row in table.rows):
                self._found.unused_columns.append(shown(heading) or f"#{column + 1}")
        self._found.sheets += [shown(table.name)] if table.name else []
        for line, row in zip(table.lines, table.rows, strict=True):
            try:
                self._read_row(table, layout, line, row)
            except DicecupError as error:
                self._refuse(table, line, row, error)

    def finish(self) -> SheetGames:
        if self._problems:
            raise SheetProblems(self._problems)
        if not self._found.games:
            raise DicecupError("sheet-no-games")
        # Of "ANNA", "anna" and "Anna" the last is the name; of two like that, the commoner.
        for name, _ in sorted(self._spellings.most_common(), key=lambda item: item[0].islower() or item[0].isupper()):
            self._found.names.setdefault(self._keys[name], tidy(name))
        self._found.unused_columns = list(dict.fromkeys(self._found.unused_columns))
        return self._found

    def _read_row(self, table: _Table, layout: Layout, line: int, row: tuple[Cell, ...]) -> None:
        columns = table.columns
        seats = [row[column] for column in layout.columns]
        loser = text_of(row[columns.loser])
        # A dash stands for nobody, unless it is what one of the players calls themself.
        if not loser or (is_blank(loser) and not {loser} < set(layout.names(seats))):
            self._pass_over(row[columns.date], seats)
            return
        night = self._dates.night(row[columns.date], None if columns.time is None else row[columns.time])
        names = layout.names(seats)
        players = tuple([self._keys.get(name) or self._learn(name) for name in names])
        loser_key = self._keys.get(loser) or self._learn(loser)
        check_players(names, players, loser, loser_key)
        self._spellings.update([*names, loser])
        game = None if columns.game is None else _game_named(row[columns.game])
        self._found.games.append(SheetGame(table.name, line, night, players, loser_key, game))

    def _pass_over(self, day: Cell, seats: list[Cell]) -> None:
        """A row with neither loser nor players is a subtitle or a night off, and one of sums has only numbers."""
        if _SEPARATOR.search(text_of(day)):
            raise DicecupError("sheet-one-cell")
        is_sums = all(is_blank(cell) or text_of(cell).isdigit() for cell in seats) and not _has_digit(day)
        if not (is_sums or all(map(is_blank, seats))):
            raise DicecupError("sheet-loser-missing")
        self._found.rows_without_game += 1

    def _learn(self, name: str) -> str:
        try:
            self._keys[name] = key_of(tidy(name))
        except DicecupError:
            raise DicecupError("sheet-name", name=shown(name)) from None
        return self._keys[name]

    def _refuse(self, table: _Table, line: int, row: tuple[Cell, ...], error: DicecupError) -> None:
        if is_heading(row):
            # Headings come again on each printed page. Other ones would change what the rows below them mean.
            if [key_of(text_of(cell)) for cell in row] == [key_of(text) for text in table.columns.headings]:
                return
            error = DicecupError("sheet-new-headings")
        self._problems.append(located(error, table.name, line))
        if len(self._problems) == MAX_PROBLEMS:
            raise SheetProblems(self._problems)


def _has_digit(cell: Cell) -> bool:
    return any(char.isdigit() for char in text_of(cell))


@lru_cache(maxsize=64)
def _game_named(cell: Cell) -> str | None:
    """Schocken is `schock`. Anything else is no game's name: the column often numbers the night's games."""
    letters = "".join(filter(str.isalpha, key_of(text_of(cell))))
    return next((game for game in RULEBOOKS if letters.startswith(game.replace("-", ""))), None)
