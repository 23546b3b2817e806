"""A table's rows as games, once it is settled what they mean."""

from collections import Counter
from collections.abc import Hashable, Iterator
from datetime import date
from decimal import Decimal

from msgspec import Struct

from dicecup.club.changes import check_players
from dicecup.club.exchange.rows import GameRow
from dicecup.club.importing.calendar import Calendar
from dicecup.club.importing.findings import Findings
from dicecup.club.importing.game_names import game_named
from dicecup.club.importing.headings import feat_named
from dicecup.club.importing.layout import Layout
from dicecup.club.importing.marks import ABSENT, is_blank, is_called_off, mark_of
from dicecup.club.importing.player_lists import split_names
from dicecup.club.importing.spellings import Spellings
from dicecup.club.importing.tables import Row, first_words
from dicecup.errors import DicecupError
from dicecup.sheets.grid import shown, text_of

_MOST_LOSSES_A_NIGHT = 50
_NOBODY = ABSENT | {"keine", "keiner", "niemand", "none", "nobody"}


class _Sitting(Struct, gc=False):
    """Who sat together, for one game or for a night of them. `row` is the first of the rows on its `lines`.

    Where it is a column and no rows that hold the night, `lines` begin with 0 and that column.
    """

    lines: list[int]
    row: Row
    night: date | None
    players: list[str] = []
    losers: list[str] = []  # one for each game
    marked: list[str] = []  # as the loser of its one game
    winners: list[str] = []
    numbers: dict[str, Decimal] = {}
    is_sound: bool = True


class GameReader:
    """While the layout is not `is_clear`, only what is wrong with a cell itself is named: all else might be untrue."""

    def __init__(
        self, layout: Layout, calendar: Calendar, spellings: Spellings, findings: Findings, is_clear: bool
    ) -> None:
        self._layout, self._table, self._calendar = layout, layout.table, calendar
        self._spellings, self._findings, self._is_clear = spellings, findings, is_clear and layout.has_games
        self._game, self._sweep, self._id = (layout.column(role) for role in ("game", "sweep", "id"))
        self._losers = [column for column in layout.columns("loser") if column not in layout.flags]
        self._lists, self._guests = layout.columns("players", "others"), layout.columns("guests")
        self._winners, self._feats = layout.columns("winner"), layout.columns("feat")
        self._halves = layout.columns("first-half")[:1] + layout.columns("second-half")[:1]
        self._people = [(n, layout.person(n), layout.meanings[n]) for n in layout.columns("person")]
        self._scores = [(column, layout.seat_of(column)) for column in layout.columns("score")]
        self._adds_loser = not layout.columns("players", "person", "name")
        self._counts = layout.numbers == "losses" and not layout.names_losers

    def games(self) -> Iterator[GameRow]:
        for sitting in self._gathered() if self._layout.is_down else self._row_by_row():
            try:
                if self._is_clear and sitting.is_sound:
                    yield from self._games_of(sitting)
            except DicecupError as error:
                self._fault(error, sitting, sitting.lines)

    def _fault(self, error: DicecupError, sitting: _Sitting, lines: list[int]) -> None:
        sitting.is_sound = False
        if lines is sitting.lines and not lines[0]:
            self._findings.column_fault(error, self._table, lines[1])
        else:
            self._findings.fault(error, self._table, lines)

    def _row_by_row(self) -> Iterator[_Sitting]:
        above = _Sitting([], (), None)
        seat_columns = self._lists + self._layout.columns("person")
        for line, night in self._calendar.of_rows.items():
            row = self._table.rows[line]
            sitting = _Sitting([line], row, night)
            try:
                self._read_row(sitting, row)
            except DicecupError as error:
                self._fault(error, sitting, [line])
            if sitting.losers and above.night == night and seat_columns and not any(row[n] for n in seat_columns):
                sitting.players = list(dict.fromkeys([*above.players, *sitting.players]))
                sitting.is_sound &= above.is_sound or bool(above.players)
                self._findings.remark("players-above", self._table, line)
            above = sitting
            yield sitting

    def _read_row(self, sitting: _Sitting, row: Row) -> None:
        spellings = self._spellings
        for column in self._lists:
            cell = text_of(row[column])
            is_list = len(self._lists) == 1 or "," in cell
            sitting.players += spellings.people(cell) if is_list else spellings.one(cell)
        for column, name, meanings in self._people:
            if meanings.get(row[column]) != "absent":
                self._seat(sitting, name, column, row)
        for column, seat in self._scores:
            if seat is not None and text_of(row[seat]):
                self._seat(sitting, text_of(row[seat]), column, row)
        for column in self._guests:
            if mark_of(row[column]) not in _NOBODY:
                sitting.players += [n for n in spellings.people(text_of(row[column])) if n not in sitting.players]
        for column in self._winners:
            sitting.winners += spellings.people(text_of(row[column]))
        for column in self._losers:
            sitting.losers += self._loser_in(text_of(row[column]), sitting.players)

    def _loser_in(self, cell: str, players: list[str]) -> list[str]:
        if cell in players:
            return [cell]
        if len(players) < 2 and is_called_off(cell):
            return []
        several = self._spellings.cut(cell)
        if len(several) > 1 and (self._adds_loser or {*several} <= {*players}):
            raise DicecupError("sheet-two-losers", names=several)
        return self._spellings.one(cell)

    def _gathered(self) -> Iterator[_Sitting]:
        """From a row for each person. Those of one night and one table sat together, until a name comes again."""
        layout, table = self._layout, self._table
        name_column, keys, nights = layout.columns("name")[0], layout.columns("table", "game"), layout.columns("night")
        scores = layout.columns("score")
        sittings: list[_Sitting] = []
        latest: dict[Hashable, tuple[_Sitting, set[str]]] = {}
        at = [""] * len(keys)
        for line in self._calendar.of_rows if layout.has_games or layout.figure_columns else ():
            row = table.rows[line]
            at = [mark_of(row[column]) or above for column, above in zip(keys, at, strict=True)]
            name = text_of(row[name_column])
            for column in nights or [name_column]:
                night = self._calendar.night(line, column)
                key = (column, night, *at)
                if key not in latest or (mark_of(name) in latest[key][1] and not nights):
                    is_column = column in self._calendar.of_columns
                    latest[key] = _Sitting([0, column] if is_column else [], row, night), set()
                    sittings.append(latest[key][0])
                sitting, names = latest[key]
                names.add(mark_of(name))
                sitting.lines.append(line)
                sitting.is_sound &= night is not None
                try:
                    self._read_person(sitting, name, [column] if nights else scores, row)
                except DicecupError as error:
                    self._fault(error, sitting, [line])
        yield from sittings

    def _read_person(self, sitting: _Sitting, name: str, figures: list[int], row: Row) -> None:
        layout = self._layout
        said = {layout.roles[n]: layout.meanings[n].get(row[n]) for n in layout.flags}
        if "absent" in said.values() or said.get("players") == 0:
            return
        for column in figures:
            self._seat(sitting, name, column, row)
        if "night" in layout.roles:
            return
        for person in self._named(name):
            sitting.players += [person] * (person not in sitting.players and not any(row[n] for n in figures))
            lost = said.get("loser")
            sitting.losers += [person] * (self._count(person, lost) if isinstance(lost, Decimal) else lost == "lost")
            sitting.winners += [person] * (said.get("winner") == 1)
        for loser in (each for column in self._losers for each in self._spellings.one(text_of(row[column]))):
            sitting.marked += [loser] * (loser not in sitting.marked)

    def _named(self, name: str) -> list[str]:
        if not name:
            raise DicecupError("sheet-no-name")
        return self._spellings.one(name)

    def _seat(self, sitting: _Sitting, name: str, column: int, row: Row) -> None:
        meanings = self._layout.meanings[column]
        if row[column] not in meanings:
            raise DicecupError("sheet-number", label=self._table.labels[column], value=shown(row[column]))
        meaning = meanings[row[column]]
        for person in self._named(name) if meaning != "absent" else ():
            if self._layout.is_down or not (self._lists and person in sitting.players):
                sitting.players.append(person)
            if meaning == "lost":
                sitting.marked.append(person)
            elif isinstance(meaning, Decimal):
                sitting.numbers[person] = meaning

    def _games_of(self, sitting: _Sitting) -> list[GameRow]:
        row, line, players = sitting.row, sitting.lines[0] or self._table.heading_line, sitting.players
        if self._adds_loser:
            players = players + [winner for winner in sitting.winners if winner not in players]
        halves = [name for n in self._halves for name in self._half_in(text_of(row[n]))] if self._halves else []
        losers = self._losers_of(sitting, halves)
        if not losers or (len(players) < 2 and len({*players, *losers}) < 2 and self._is_bye(row)):
            self._check_holds_no_game(sitting, players, halves)
            return []
        if len(players) == 1 and (self._counts or self._layout.flags):
            self._findings.remark("alone", self._table, line, f"{sitting.night}: {players[0]} × {len(losers)}")
            return []
        game = None if self._game is None else game_named(row[self._game])
        row_id = "" if self._id is None else text_of(row[self._id])
        games = []
        for loser in losers:
            seated = (loser, *players) if self._adds_loser and loser not in players else tuple(players)
            check_players(seated, seated, loser, loser)
            games.append(
                GameRow(sitting.night or date.min, seated, loser, (), game, {}, row_id, self._table.sheet, line)
            )
        if len(games) == 1 and (self._halves or self._feats or self._sweep is not None):
            self._add_details(games[0], row, halves)
        return games if sitting.night else []

    def _losers_of(self, sitting: _Sitting, halves: list[str]) -> list[str]:
        layout, numbers, marked = self._layout, sitting.numbers, sitting.marked
        if sitting.losers:
            if len(sitting.losers) == 1 and marked and marked != sitting.losers:
                raise DicecupError("sheet-two-losers", names=list(dict.fromkeys([*sitting.losers, *marked])))
            return sitting.losers
        if len(halves) == 2 and halves[0] == halves[1]:
            return halves[:1]
        if sitting.winners and not marked and not layout.names_losers:
            rest = [player for player in sitting.players if player not in sitting.winners]
            if strangers := [
                winner for winner in sitting.winners if winner not in sitting.players and not self._adds_loser
            ]:
                raise DicecupError("sheet-winner-absent", name=strangers[0], players=sitting.players)
            if len(rest) > 1:
                raise DicecupError("sheet-only-winner", names=rest)
            return rest
        if self._counts:
            is_one_game = layout.has_negatives and min(numbers.values(), default=0) == -1  # The others have won.
            counted = {name: n for name, n in numbers.items() if not (is_one_game and n > 0)}
            return marked + [name for name, n in counted.items() for _ in range(self._count(name, n))]
        if numbers and not marked and not layout.names_losers and layout.numbers in ("lowest", "highest"):
            if unscored := [player for player in sitting.players if player not in numbers]:
                raise DicecupError("sheet-no-score", names=unscored)
            worst = (min if layout.numbers == "lowest" else max)(numbers.values())
            marked = [name for name, number in numbers.items() if number == worst]
            if len(marked) > 1:
                raise DicecupError("sheet-tie", names=marked, value=str(worst))
        if len(marked) > 1:
            raise DicecupError("sheet-two-losers", names=marked)
        return marked

    def _count(self, name: str, number: Decimal) -> int:
        if (self._layout.has_negatives and number > 0) or number % 1 or abs(number) > _MOST_LOSSES_A_NIGHT:
            raise DicecupError("sheet-count", name=shown(name), value=str(number))
        return int(abs(number))

    def _check_holds_no_game(self, sitting: _Sitting, players: list[str], halves: list[str]) -> None:
        """A night off, a bye, or a night on which nobody lost."""
        layout = self._layout
        counts_none = (
            self._counts or (layout.is_money and sitting.numbers) or (layout.flags and not layout.columns("table"))
        )
        is_off = len(players) == 1 and is_called_off(players[0])
        if (players or halves) and not (self._is_bye(sitting.row) or counts_none or is_off):
            raise DicecupError("sheet-loser-missing")
        if sitting.lines[0] and not (layout.is_money or layout.columns("amount", "paid")):
            self._findings.remark("passed", self._table, sitting.lines[0], first_words(sitting.row))

    def _is_bye(self, row: Row) -> bool:
        return any(map(self._spellings.is_bye, map(text_of, row)))

    def _half_in(self, cell: str) -> list[str]:
        try:
            return self._spellings.one(cell)
        except DicecupError:
            return [shown(cell)]

    def _add_details(self, game: GameRow, row: Row, halves: list[str]) -> None:
        """A game stands without its halves and feats, so those that cannot be right are only left out."""
        if len(halves) == 2 and game.loser in halves and {*halves} <= {*game.players}:
            game.halves = halves
        elif halves:
            self._findings.remark("halves", self._table, game.line, ", ".join(halves))
        elif self._sweep is not None and mark_of(row[self._sweep]) not in ABSENT:
            game.halves = [game.loser] * 2
        for column in self._feats:
            feat, cell = feat_named(text_of(self._table.headings[column])), text_of(row[column])
            names = [name for text in split_names(cell) for name in self._half_in(text)]
            if feat and {*names} <= {*game.players}:
                for name, count in Counter(names).items():
                    game.feats.setdefault(name, {})[feat] = count
            elif not is_blank(cell):
                self._findings.remark("feats", self._table, game.line, shown(cell))
