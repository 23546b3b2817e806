"""The last step of an import: a table's rows as games and fines, once it is settled what they mean."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache

from msgspec import Struct

from dicecup.club.changes import check_players
from dicecup.club.importing.dates import DateReader, date_in, lacks_year, looks_like_date, year_in
from dicecup.club.importing.game_names import game_named, kind_of
from dicecup.club.importing.headings import is_heading
from dicecup.club.importing.layout import Layout, located
from dicecup.club.importing.marks import ABSENT, is_blank, is_called_off, is_total, mark_of, number_in
from dicecup.club.importing.player_lists import NameSplitter
from dicecup.club.importing.proposal import MarkMeaning
from dicecup.club.importing.spellings import Spellings
from dicecup.club.importing.tables import Row, first_words
from dicecup.errors import DicecupError, TooLarge
from dicecup.sheets.grid import MAX_GAMES, Cell, shown, text_of

MAX_PROBLEMS = 20
_MOST_LOSSES_A_NIGHT = 50
_DAYS_OF_A_NEW_YEAR = 270  # From December, January of the same year is so far away.
_NAMES_COUNTED_AT_ONCE = 10_000
_SEPARATOR = re.compile(r"[;\t|]|,.*,.*,")
_NOBODY = ABSENT | {"keine", "keiner", "niemand", "none", "nobody"}


class SheetGame(Struct, frozen=True, gc=False):
    """Its names are keys, spelled out in `SheetGames.names`."""

    sheet: str | None
    line: int
    night: date
    players: tuple[str, ...]
    loser: str
    game: str | None
    halves: tuple[str, ...] = ()


class SheetFine(Struct, frozen=True, gc=False):
    sheet: str | None
    line: int
    night: date
    person: str
    amount: Decimal


@dataclass(slots=True)
class Harvest:
    """What one table gave. `remarks` has the rows that a preview must name, each by its line and some words."""

    games: list[SheetGame] = field(default_factory=list)
    fines: list[SheetFine] = field(default_factory=list)
    names: Counter[str] = field(default_factory=Counter)
    remarks: defaultdict[str, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))
    lone_losses: int = 0
    years: set[int] = field(default_factory=set)  # that were given to dates without one
    problems: list[DicecupError] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Context:
    """What all tables of a file share. `latest` is the last night that is not in the future."""

    dates: DateReader
    spellings: Spellings
    other_games: set[str]
    year: int | None
    latest: date


@dataclass(slots=True)
class _Seats:
    """What a row says of its people."""

    names: list[str] = field(default_factory=list)
    lost: list[str] = field(default_factory=list)
    numbers: dict[str, Decimal] = field(default_factory=dict)


def make_games(layout: Layout, context: Context, room: int = MAX_GAMES) -> Harvest:
    return _GameMaker(layout, context, room).harvest()


class _GameMaker:
    def __init__(self, layout: Layout, context: Context, room: int) -> None:
        self._layout, self._table, self._context, self._room = layout, layout.table, context, room
        self._key, self._splitter = cache(context.spellings.key), context.spellings.splitter
        self._found = Harvest()
        self._spelled: list[str] = []
        self._date, self._time, self._game, self._sweep = (
            next(iter(layout.columns(role)), None) for role in ("date", "time", "game", "sweep")
        )
        self._losers, self._guests = layout.columns("loser"), layout.columns("guests")
        self._halves = layout.columns("first-half")[:1] + layout.columns("second-half")[:1]
        self._lists, self._people = layout.columns("players", "others"), layout.columns("person")
        self._seat_columns = self._lists + self._people
        self._adds_loser = bool(layout.columns("others"))
        self._marks = [(column, layout.person(column), self._marks_of_presence(column)) for column in self._people]
        self._day: tuple[Cell, Cell] = (None if self._date is not None else self._table.day, None)
        self._year = context.year or self._table.year
        self._lack_year = set() if self._date is None else set(filter(lacks_year, self._table.values[self._date]))
        self._above: tuple[date, list[str]] | None = None

    def harvest(self) -> Harvest:
        found = self._found
        found.remarks["passed"] += self._table.passed
        for line, row in zip(self._table.lines, self._table.rows, strict=True):
            try:
                self._read_row(line, row)
            except TooLarge:
                raise
            except DicecupError as error:
                # Headings come again on each printed page. Other ones would change what the rows below them mean.
                cause = DicecupError("sheet-new-headings") if is_heading(row) else error
                found.problems.append(located(cause, self._table.sheet, line))
                if len(found.problems) == MAX_PROBLEMS:
                    break
        self._count_names()
        return found

    def _count_names(self) -> None:
        self._found.names.update(self._spelled)
        self._spelled.clear()

    def _marks_of_presence(self, column: int) -> dict[Cell, MarkMeaning | Decimal | None]:
        marks = {cell: self._layout.mark(column, cell) for cell in [*self._table.values[column], None, ""]}
        meanings = {cell: self._layout.marks.get(mark) or number_in(mark) for cell, mark in marks.items()}
        return {cell: meaning for cell, meaning in meanings.items() if meaning != "absent"}

    def _read_row(self, line: int, row: Row) -> None:
        day = None if self._date is None else row[self._date]
        is_dated = not is_blank(day)
        if is_dated:
            self._day = day, None if self._time is None else row[self._time]
        if self._game is not None and kind_of(row[self._game]) in self._context.other_games:
            return None
        if self._date is None and len(filled := [cell for cell in row if text_of(cell)]) == 1 and date_in(filled[0]):
            return self._pass_over(line, row)
        seats = self._seats(row)
        losers = self._named_losers(row, seats) or self._marked_losers(seats)
        if not losers and not (self._layout.numbers == "fines" and any(seats.numbers.values())):
            return self._pass_over(line, row, seats)
        night = self._night()
        if not is_dated and self._date is not None:
            self._found.remarks["date-above"].append((line, ""))
        if self._layout.numbers == "fines":
            self._fine(line, night, seats)
        if losers and self._above and self._above[0] == night and not any(text_of(row[n]) for n in self._seat_columns):
            seats.names = [*self._above[1], *(name for name in seats.names if name not in self._above[1])]
            self._found.remarks["players-above"].append((line, ""))
        self._above = night, seats.names
        if seats.numbers and len(seats.names) == 1 and losers and not self._layout.names_losers:
            self._found.remarks["alone"].append((line, f"{night}: {shown(seats.names[0])}"))
            self._found.lone_losses += len(losers)
            return None
        for loser in losers:
            self._add_game(line, row, night, seats.names, loser)
        return None

    def _night(self) -> date:
        day, clock = self._day
        year = None
        if day in self._lack_year or (self._date is None and lacks_year(day)):
            year = self._year or (self._above[0].year if self._above else None)
            if year is None:
                raise DicecupError("sheet-date-no-year", value=shown(day))
            self._found.years.add(year)
        night = self._context.dates.night(day, clock, year)
        if night > self._context.latest:
            raise DicecupError("sheet-date-future", value=first_words([day]))
        if (
            year
            and self._above
            and abs((self._above[0] - night).days) > _DAYS_OF_A_NEW_YEAR
            and night.year == self._above[0].year
        ):
            raise DicecupError("sheet-date-new-year", value=shown(day))
        return night

    def _seats(self, row: Row) -> _Seats:
        seats = _Seats()
        for column in self._lists:
            cell = text_of(row[column])
            if len(self._lists) == 1 or "," in cell:
                seats.names += [] if is_blank(cell) else self._splitter.split(cell)
            elif not is_blank(cell):
                seats.names.append(cell)
        for column, name, marks in self._marks:
            if (mark := marks.get(row[column])) is not None:
                seats.names.append(name)
                if mark == "lost":
                    seats.lost.append(name)
                elif isinstance(mark, Decimal):
                    seats.numbers[name] = mark
        for column in self._guests:
            if mark_of(row[column]) not in _NOBODY:
                listed = set(map(self._key, seats.names))
                seats.names += [n for n in self._splitter.split(text_of(row[column])) if self._key(n) not in listed]
        return seats

    def _named_losers(self, row: Row, seats: _Seats) -> list[str]:
        cells = [text_of(row[column]) for column in self._losers]
        if len(seats.names) > 1 and len(cells) == 1 and len(cells[0]) > 1:
            return cells
        # A dash stands for nobody, unless it is what one of the players calls themself.
        losers = [cell for cell in cells if cell and (not is_blank(cell) or cell in seats.names)]
        if losers and len(seats.names) < 2 and all(map(is_called_off, losers + seats.names)):
            losers, seats.names = [], []
        if not losers and len(halves := self._halves_of(row)) == 2 and self._key(halves[0]) == self._key(halves[1]):
            return halves[:1]
        return losers

    def _marked_losers(self, seats: _Seats) -> list[str]:
        numbers, losers = seats.numbers, seats.lost
        if not losers and numbers and not self._layout.names_losers:
            if self._layout.numbers == "losses":
                return [name for name in numbers for _ in range(self._losses(name, numbers))]
            if self._layout.numbers in ("lowest", "highest"):
                worst = (min if self._layout.numbers == "lowest" else max)(numbers.values())
                losers = [name for name, number in numbers.items() if number == worst]
        if len(losers) > 1:
            raise DicecupError("sheet-two-losers", names=list(map(shown, losers)))
        return losers

    def _losses(self, name: str, numbers: dict[str, Decimal]) -> int:
        """Where losses are written below zero, a number above it is a winner's."""
        number = numbers[name]
        if self._layout.has_negatives and number > 0 and min(numbers.values()) == -1:
            return 0
        is_other_sign = self._layout.has_negatives and number > 0
        if is_other_sign or number % 1 or abs(number) > _MOST_LOSSES_A_NIGHT:
            raise DicecupError("sheet-count", name=shown(name), value=str(number))
        return int(abs(number))

    def _fine(self, line: int, night: date, seats: _Seats) -> None:
        for name, amount in seats.numbers.items():
            if self._layout.has_negatives and amount > 0:
                raise DicecupError("sheet-amount-signs", name=shown(name), value=str(amount))
            if amount and self._key(name):
                self._found.fines.append(SheetFine(self._table.sheet, line, night, self._key(name), abs(amount)))
                self._found.names[name] += 1
        if len(self._found.fines) > self._room:
            raise TooLarge("sheet-too-big")

    def _add_game(self, line: int, row: Row, night: date, names: list[str], loser: str) -> None:
        key, found = self._key, self._found
        players, loser_key = tuple(map(key, names)), key(loser)
        if "" in players:
            names, players = [name for name in names if key(name)], tuple(filter(None, players))
        if loser_key and loser_key not in players:
            several = NameSplitter(self._context.spellings.known).split(loser)
            if len(several) > 1 and (self._adds_loser or {*map(key, several)} <= {*players}):
                raise DicecupError("sheet-two-losers", names=list(map(shown, several)))
            if self._adds_loser:
                names, players = [loser, *names], (loser_key, *players)
        check_players(names, players, loser, loser_key)
        self._spelled += names
        self._spelled.append(loser)
        if len(self._spelled) > _NAMES_COUNTED_AT_ONCE:
            self._count_names()
        game = None if self._game is None else game_named(row[self._game])
        halves = self._checked_halves(line, row, players, loser_key) if self._halves or self._sweep is not None else ()
        found.games.append(SheetGame(self._table.sheet, line, night, players, loser_key, game, halves))
        if len(found.games) > self._room:
            raise TooLarge("sheet-too-big")

    def _halves_of(self, row: Row) -> list[str]:
        return [text_of(row[column]) for column in self._halves if text_of(row[column])]

    def _checked_halves(self, line: int, row: Row, players: tuple[str, ...], loser: str) -> tuple[str, ...]:
        """A game stands without its halves, so those that cannot be right are only left out."""
        names = self._halves_of(row)
        if all(map(is_blank, names)) and not {*names} & {*players}:
            is_sweep = self._sweep is not None and mark_of(row[self._sweep]) not in ABSENT and len(self._losers) < 2
            return (loser, loser) if is_sweep else ()
        try:
            halves = tuple(map(self._key, names))
        except DicecupError:
            halves = ()
        if len(halves) == 2 and loser in halves and {*halves} <= {*players}:
            return halves
        self._found.remarks["halves"].append((line, ", ".join(map(shown, names))))
        return ()

    def _pass_over(self, line: int, row: Row, seats: _Seats | None = None) -> None:
        """A row with neither loser nor players is a subtitle or a night off, and one of sums has only numbers."""
        day = "" if self._date is None else text_of(row[self._date])
        if _SEPARATOR.search(day):
            raise DicecupError("sheet-one-cell")
        if seats and (seats.names or any(not is_blank(name) for name in self._halves_of(row))):
            is_sums = all(map(str.isdigit, seats.names)) and not any(map(str.isdigit, day))
            counts_none = self._layout.numbers in ("losses", "fines") and not self._layout.names_losers
            is_night_off = len(seats.names) == 1 and is_called_off(seats.names[0])
            if not ((is_sums and seats.names) or counts_none or is_night_off):
                raise DicecupError("sheet-loser-missing")
        self._take_subtitle(next(cell for cell in row if text_of(cell)) if any(map(text_of, row)) else None)
        self._found.remarks["passed"].append((line, first_words(row)))

    def _take_subtitle(self, words: Cell) -> None:
        """It may give the night of the rows below it, or their year."""
        if not is_total(words) and (day := date_in(words)):
            self._day = self._day if self._day[0] == words else (day, None)
            self._lack_year |= {day} if lacks_year(day) else set()
        elif not looks_like_date(words) and self._context.year is None and (year := year_in(words)):
            self._year = year
