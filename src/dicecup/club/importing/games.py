"""A table's rows as games, once it is settled what they mean."""

from collections.abc import Hashable, Iterator
from datetime import date
from decimal import Decimal

from msgspec import Struct

from dicecup.club.changes import PLAYERS, check_players
from dicecup.club.exchange.rows import GameRow
from dicecup.club.importing.calendar import Calendar
from dicecup.club.importing.findings import Findings
from dicecup.club.importing.game_names import game_named
from dicecup.club.importing.headings import feat_named
from dicecup.club.importing.layout import Layout
from dicecup.club.importing.marks import ABSENT, mark_of
from dicecup.club.importing.spellings import Spellings
from dicecup.club.importing.tables import Row, first_words
from dicecup.errors import DicecupError
from dicecup.sheets.grid import shown, text_of

_MOST_LOSSES_A_NIGHT = 50
_NOBODY = ABSENT | {"keine", "keiner", "niemand", "none", "nobody"}


class _Sitting(Struct, gc=False):
    """Who sat together, for one game or for a night of them. `column` is the night's, where each has one."""

    row: Row  # the first of those on its `lines`
    night: date | None
    column: int | None = None
    lines: list[int] = []
    players: list[str] = []
    losers: list[str] = []  # one for each game
    marked: list[str] = []  # as the loser of its one game
    winners: list[str] = []
    numbers: dict[str, Decimal] = {}
    is_sound: bool = True


class GameReader:
    def __init__(self, layout: Layout, calendar: Calendar, spellings: Spellings, findings: Findings) -> None:
        self._layout, self._table, self._calendar = layout, layout.table, calendar
        self._spellings, self._findings = spellings, findings
        self._game, self._sweep, self._id = layout.column("game"), layout.column("sweep"), layout.column("id")
        self._losers, self._winners = layout.naming("loser"), layout.naming("winner")
        self._lists, self._guests = layout.naming("players", "others"), layout.columns("guests")
        self._lists += [] if layout.is_down or "person" in layout.roles else layout.columns("name")
        self._halves, self._feats = layout.columns("first-half") + layout.columns("second-half"), layout.columns("feat")
        self._people = [(n, layout.person(n), layout.meanings[n]) for n in layout.columns("person")]
        self._scores = [(n, seat) for n in layout.columns("score") if (seat := layout.seat_of(n)) is not None]
        self._adds_loser = not layout.columns("players", "person", "name")
        self._counts = layout.numbers == "losses" and not layout.names_losers

    def games(self, is_clear: bool) -> Iterator[GameRow]:
        """Until the layout `is_clear`, only what is wrong with a cell itself is named: all else might be untrue."""
        has_games = self._layout.has_games
        if not (has_games or self._layout.figure_columns):
            return
        for sitting in self._gathered() if self._layout.is_down else self._row_by_row():
            try:
                if is_clear and has_games and sitting.is_sound:
                    yield from self._games_of(sitting)
            except DicecupError as error:
                self._findings.fault(error, self._table, sitting.lines, sitting.column)

    def _row_by_row(self) -> Iterator[_Sitting]:
        above, seats = _Sitting((), None), self._lists + self._layout.columns("person")
        for line, night in self._calendar.of_rows.items():
            sitting = _Sitting(row := self._table.rows[line], night)
            self._read_row(sitting, line, self._scores)
            if sitting.losers and above.night == night and seats and not any(text_of(row[n]) for n in seats):
                sitting.players = list(dict.fromkeys([*above.players, *sitting.players]))
                self._findings.remark("players-above", self._table, line)
            yield (above := sitting)

    def _gathered(self) -> list[_Sitting]:
        """From a row for each person. Those of one night and one table sat together, until a name comes again."""
        layout, name = self._layout, self._layout.columns("name")[0]
        keys, nights, presence = layout.columns("table", "game"), layout.columns("night"), layout.column("players")
        figures = [(column, name) for column in layout.figure_columns or [name]]
        sittings: list[_Sitting] = []
        latest: dict[Hashable, _Sitting] = {}
        at = [""] * len(keys)
        for line in self._calendar.of_rows:
            row = self._table.rows[line]
            at = [mark_of(row[column]) or above for column, above in zip(keys, at, strict=True)]
            for column, _ in figures if presence is None or mark_of(row[presence]) not in ABSENT else ():
                key = (column, night := self._calendar.night(line, column), *at)
                names = (
                    (mark_of(self._table.rows[n][name]) for n in latest[key].lines[-PLAYERS[-1] :])
                    if key in latest
                    else None
                )
                if names is None or (not nights and mark_of(row[name]) in names):
                    sittings.append(_Sitting(row, night, column if nights else None, is_sound=night is not None))
                    latest[key] = sittings[-1]
                self._read_row(latest[key], line, [(column, name)])
        return sittings

    def _read_row(self, sitting: _Sitting, line: int, figures: list[tuple[int, int]]) -> None:
        """`figures` are columns of marks or numbers, each with the column that says whose they are."""
        row, spellings = self._table.rows[line], self._spellings
        sitting.lines.append(line)
        try:
            for column in self._lists:
                cell = text_of(row[column])
                sitting.players += (spellings.people if len(self._lists) == 1 or "," in cell else spellings.one)(cell)
            for column, name, meanings in self._people:
                if meanings.get(row[column]) != "absent":
                    self._seat(sitting, name, column, row)
            for column, whose in figures:
                self._seat(sitting, text_of(row[whose]), column, row)
            for column in self._guests:
                guests = [] if mark_of(row[column]) in _NOBODY else spellings.people(text_of(row[column]))
                sitting.players += [guest for guest in guests if guest not in sitting.players]
            for column in self._winners:
                sitting.winners += spellings.people(text_of(row[column]))
            for column in self._losers:
                losers = self._loser_in(text_of(row[column]), sitting.players)
                sitting.losers += [] if self._layout.is_down and losers == sitting.losers else losers
        except DicecupError as error:
            sitting.is_sound = False
            self._findings.fault(error, self._table, [line])

    def _seat(self, sitting: _Sitting, name: str, column: int, row: Row) -> None:
        meanings = self._layout.meanings.get(column)
        meaning = meanings.get(row[column], "unreadable") if meanings else "played"
        if meaning == "unreadable":
            raise DicecupError("sheet-number", label=self._table.labels[column], value=shown(row[column]))
        if not name and meaning != "absent":
            raise DicecupError("sheet-no-name")
        for person in self._spellings.one(name) if meaning != "absent" else ():
            if not (self._lists and person in sitting.players):
                sitting.players.append(person)
            if meaning == "lost":
                sitting.marked.append(person)
            elif isinstance(meaning, Decimal):
                sitting.numbers[person] = meaning

    def _loser_in(self, cell: str, players: list[str]) -> list[str]:
        if cell in players:
            return [cell]
        several = self._spellings.cut(cell)
        if len(several) > 1 and (self._adds_loser or {*several} <= {*players}):
            raise DicecupError("sheet-two-losers", names=several)
        return self._spellings.one(cell)

    def _games_of(self, sitting: _Sitting) -> Iterator[GameRow]:
        row, line, players = sitting.row, sitting.lines[0], tuple(sitting.players)
        halves = [name for n in self._halves for name in self._spellings.cut(text_of(row[n]))] if self._halves else []
        if self._adds_loser:
            players += tuple(winner for winner in sitting.winners if winner not in players)
        losers = sitting.losers or self._losers_of(sitting, halves)
        if len(sitting.losers) == 1 and sitting.marked not in ([], losers):
            raise DicecupError("sheet-two-losers", names=list(dict.fromkeys([*losers, *sitting.marked])))
        if not losers or len(players) < 2:
            is_bye = len({*players, *losers}) < 2 and any(map(self._spellings.is_bye, map(text_of, row)))
            if losers and self._counts:
                return self._findings.remark("alone", self._table, line, f"{sitting.night}: {losers[0]}")
            if is_bye or not losers:
                return self._pass_over(sitting, is_bye or not (players or halves))
        game = None if self._game is None else game_named(row[self._game])
        row_id = "" if self._id is None else text_of(row[self._id])
        for loser in losers:
            seated = (loser, *players) if self._adds_loser and loser not in players else players
            check_players(seated, seated, loser, loser)
            if sitting.night:
                found = GameRow(sitting.night, seated, loser, (), game, {}, row_id, self._table.sheet, line)
                if len(losers) == 1 and (halves or self._feats or self._sweep is not None):
                    self._add_details(found, row, halves)
                yield found
        return None

    def _losers_of(self, sitting: _Sitting, halves: list[str]) -> list[str]:
        """Where no column names them."""
        layout, numbers, marked = self._layout, sitting.numbers, sitting.marked
        if len(halves) == 2 and halves[0] == halves[1]:
            return halves[:1]
        if self._counts:
            is_one_game = layout.has_negatives and min(numbers.values(), default=0) == -1  # The others have won.
            counted = {name: n for name, n in numbers.items() if not (is_one_game and n > 0)}
            return marked + [name for name, n in counted.items() for _ in range(self._count(name, n))]
        if len(marked) > 1:
            raise DicecupError("sheet-two-losers", names=marked)
        if marked or layout.names_losers:
            return marked
        if sitting.winners:
            marked = [player for player in sitting.players if player not in sitting.winners]
            if not self._adds_loser and sitting.winners[0] not in sitting.players:
                raise DicecupError("sheet-winner-absent", name=sitting.winners[0], players=sitting.players)
        elif numbers and layout.numbers in ("lowest", "highest"):
            if unscored := [player for player in sitting.players if player not in numbers]:
                raise DicecupError("sheet-no-score", names=unscored)
            worst = (min if layout.numbers == "lowest" else max)(numbers.values())
            marked = [name for name, number in numbers.items() if number == worst]
        if len(marked) > 1:
            raise DicecupError("sheet-tie", names=marked)
        return marked

    def _count(self, name: str, number: Decimal) -> int:
        if (self._layout.has_negatives and number > 0) or number % 1 or abs(number) > _MOST_LOSSES_A_NIGHT:
            raise DicecupError("sheet-count", name=shown(name), value=str(number))
        return int(abs(number))

    def _pass_over(self, sitting: _Sitting, is_no_game: bool) -> None:
        """Where losses are counted by the night, or the rows hold money too, nobody need have lost."""
        layout = self._layout
        if not (is_no_game or (self._counts and "table" not in layout.roles) or (layout.is_money and sitting.numbers)):
            raise DicecupError("sheet-loser-missing")
        if sitting.column is None and not (layout.is_money or layout.columns("amount", "paid")):
            self._findings.remark("passed", self._table, sitting.lines[0], first_words(sitting.row))

    def _add_details(self, game: GameRow, row: Row, halves: list[str]) -> None:
        """A game stands without its halves and feats, so those that cannot be right are only left out."""
        if len(halves) == 2 and game.loser in halves and {*halves} <= {*game.players}:
            game.halves = halves
        elif halves:
            self._findings.remark("halves", self._table, game.line, ", ".join(halves))
        elif self._sweep is not None and mark_of(row[self._sweep]) not in ABSENT:
            game.halves = [game.loser] * 2
        for column in self._feats:
            feat, names = feat_named(self._table.labels[column]), self._spellings.people(text_of(row[column]))
            if feat and {*names} <= {*game.players}:
                for name in names:
                    game.feats.setdefault(name, {})[feat] = names.count(name)
            elif names:
                self._findings.remark("feats", self._table, game.line, shown(row[column]))
