"""Proposes what each column of a table is, from its heading and from what it holds."""

import re
from collections.abc import Callable, Iterable
from itertools import takewhile

from dicecup.club.importing.dates import is_serial, looks_like_date
from dicecup.club.importing.game_names import game_named
from dicecup.club.importing.headings import is_numbered_game, meaning_of, person_in
from dicecup.club.importing.marks import is_blank, is_count, is_mark, is_mark_or_number, is_number, mark_of, number_in
from dicecup.club.importing.player_lists import NameSplitter
from dicecup.club.importing.proposal import Role
from dicecup.club.importing.tables import Table
from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell, text_of

_SAMPLE = 200
_LONGEST_SIGN = 3
_FELLOWS = re.compile(r"mitspiel")


def propose_roles(table: Table, known_names: set[str], chosen: dict[str, Role]) -> list[Role]:
    """`known_names` are keys. What is `chosen` is taken first, so that the rest is proposed in its light."""
    return _Proposer(table, known_names, chosen).roles()


class _Proposer:
    def __init__(self, table: Table, known_names: set[str], chosen: dict[str, Role]) -> None:
        self._table, self._known = table, set(known_names)
        self._headings = [text_of(heading) for heading in table.headings]
        self._meanings = [meaning_of(heading) for heading in table.headings]
        self._rows = table.rows[:: len(table.rows) // _SAMPLE + 1]
        self._common = [values.most_common(_SAMPLE) for values in table.values]
        self._roles = {n: chosen[key] for n, label in enumerate(table.labels) if (key := key_of(label)) in chosen}

    def roles(self) -> list[Role]:
        self._give("date", self._date())
        self._give("time", self._headed("time")[:1])
        self._give_losers()
        self._known |= {key_of(text_of(cell)) for column in self._with("loser") for cell in self._table.values[column]}
        self._give("game", self._game())
        self._give_lists()
        if not self._with("players", "others"):
            self._roles |= dict.fromkeys(self._people(), "person")
        if not self._with("players", "others", "person"):
            self._give_unheaded_list()
        self._give("guests", [n for n in self._headed("guests") if self._holds_names(n)])
        self._give("sweep", [n for n in self._headed("sweep") if self._share(n, is_mark) == 1][:1])
        return [self._roles.get(column, "unused") for column in range(len(self._headings))]

    def _give(self, role: Role, columns: Iterable[int]) -> None:
        if not self._with(role):
            self._roles |= dict.fromkeys(columns, role)

    def _with(self, *roles: Role) -> list[int]:
        return [column for column, role in self._roles.items() if role in roles]

    def _free(self) -> list[int]:
        return [column for column in range(len(self._headings)) if column not in self._roles]

    def _headed(self, kind: str) -> list[int]:
        """The best heading first."""
        columns = [column for column in self._free() if self._meanings[column].kind == kind]
        return sorted(columns, key=lambda column: self._meanings[column].rank)

    def _best(self, columns: list[int]) -> list[int]:
        return [column for column in columns if self._meanings[column] == self._meanings[columns[0]]]

    def _share(self, column: int, fits: Callable[[Cell], bool]) -> float:
        common = self._common[column]
        return sum(times for cell, times in common if fits(cell)) / max(sum(times for _, times in common), 1)

    def _is_numbered(self, column: int) -> bool:
        return any(map(str.isdigit, self._headings[column]))

    def _holds_names(self, column: int) -> bool:
        """Not if it holds counts or ticks, unless somebody goes by such a name."""
        if self._share(column, is_mark_or_number) < 1:
            return True
        names = {text_of(cell) for cell, _ in self._common[column]}
        lists = [text for row in self._rows for cell in row if "," in (text := text_of(cell)) and not is_number(cell)]
        is_listed = any(not names.isdisjoint(NameSplitter([]).split(text)) for text in lists[:_SAMPLE])
        is_known = self._meanings[column].kind == "players" and not self._known.isdisjoint(map(key_of, names))
        return is_listed or is_known or not names.isdisjoint(self._headings) or all(map(is_blank, names))

    def _date(self) -> list[int]:
        headed = self._headed("date")
        dated = [n for n in headed if self._share(n, lambda cell: looks_like_date(cell) or is_serial(cell)) > 0.5]
        if dated:
            return self._best(dated)
        # Beside a night's own date, "Paid on" is something else.
        free = [n for n in self._free() if not (self._table.day and self._meanings[n].kind == "other")]
        found = [column for column in free if self._share(column, looks_like_date) > 0.5]
        has_dates = [column for column in headed if self._share(column, looks_like_date)]
        return (has_dates or found or ([] if self._table.day else headed))[:1]

    def _give_losers(self) -> None:
        losers, finals = ([n for n in self._headed(kind) if self._holds_names(n)] for kind in ("loser", "final"))
        numbered = sorted(filter(self._is_numbered, losers))
        whole = [column for column in losers if column not in numbered] or finals
        halves = [[n for n in self._headed(kind) if self._holds_names(n)] for kind in ("first-half", "second-half")]
        if whole and len(numbered) == 2 and not any(halves) and (finals or whole[0] > numbered[1]):
            halves, numbered = [numbered[:1], numbered[1:]], []
        if len(numbered) > 1 or (numbered and self._meanings[numbered[0]] == self._meanings[losers[0]]):
            self._give("loser", numbered + [n for n in whole[:1] if n < numbered[0]])
        elif whole:
            self._give("loser", self._best(whole))
        else:
            games = [n for n in self._free() if is_numbered_game(self._headings[n]) and self._holds_names(n)]
            self._give("loser", numbered or games or self._decided(halves))
        if len(self._with("loser")) < 2 and all(len(half) == 1 for half in halves):
            self._give("first-half", halves[0])
            self._give("second-half", halves[1])

    def _decided(self, halves: list[list[int]]) -> list[int]:
        """After the halves, a column that holds only their losers says who lost the game, whatever it is called."""
        values = self._table.values
        losers = {cell for half in halves for column in half for cell in values[column]}
        after = [halves[1][0] + 1] if all(halves) else []
        return [
            n
            for n in after
            if n in self._free() and values[n] and self._meanings[n].kind != "winner" and values[n].keys() <= losers
        ]

    def _game(self) -> list[int]:
        spare = [column for column in self._free() if not self._meanings[column].kind and self._headings[column]]
        named = [n for n in spare if len(self._common[n]) < 10 and self._share(n, lambda c: bool(game_named(c))) > 0.2]
        return (self._headed("game") or named)[:1]

    def _give_lists(self) -> None:
        lists = [column for column in self._headed("players") if self._holds_names(column)]
        lists = [column for column in lists if self._common[column]] or ([] if self._people() else lists)
        if not self._with("loser", "first-half") and self._people():
            return
        # "Spieler 1" and "Spieler 2" are one list, but a "Name" beside them is something else.
        seats = sorted([column for column in lists if self._is_numbered(column)] or self._best(lists))
        if seats:
            seats += self._run_on(seats)
            are_fellows = _FELLOWS.match(key_of(self._headings[seats[0]])) and self._has_loser(seats) < 0.5
            self._give("others" if are_fellows else "players", seats)
        fellows = [column for column in lists if column not in seats and _FELLOWS.match(key_of(self._headings[column]))]
        if self._with("players"):
            self._give("guests", fellows + [n for n in self._headed("guests") if self._holds_names(n)])
        if seats or not self._people():
            others = filter(self._holds_names, self._headed("others"))
            self._roles |= dict.fromkeys(others, "guests" if self._with("players") else "others")

    def _give_unheaded_list(self) -> None:
        """Under a heading that is not known, lists that hold the loser are the players. Else the winners are."""
        spare = [column for column in self._free() if self._meanings[column].kind in ("", "other", "aside")]
        lists = [n for n in spare if self._has_loser([n]) > 0.5 and self._share(n, _is_list) > 0.5]
        self._give("players", lists[:1])
        if not lists and self._with("loser"):
            self._give("others", filter(self._holds_names, self._headed("winner")))

    def _has_loser(self, columns: list[int]) -> float:
        """The share of games whose loser is named in these columns."""
        splitter, losers = NameSplitter(self._known), self._with("loser")[:1]
        found = [
            key_of(loser) in {key_of(name) for column in columns for name in splitter.split(text_of(row[column]))}
            for row in self._rows
            for loser in (text_of(row[column]) for column in losers)
            if loser
        ]
        return sum(found) / len(found) if found else 1

    def _run_on(self, seats: list[int]) -> list[int]:
        """Names run on past their heading: under a merged cell, on a crowded night, or after commas nobody quoted."""
        values = self._table.values
        after = range(seats[-1] + 1, len(self._headings))
        beyond = list(takewhile(lambda column: not self._headings[column] and column not in self._roles, after))
        if beyond and len(seats) > 1:
            known = self._known | {key_of(text_of(cell)) for seat in seats for cell in values[seat]}
            return [column for column in beyond if any(key_of(text_of(cell)) in known for cell in values[column])]
        # Beside cells that are whole lists, a column with no heading holds remarks.
        if beyond and not all(map(is_blank, values[beyond[0]])):
            splitter = NameSplitter(self._known)
            if all(len(splitter.split(text_of(cell))) < 2 for cell in values[seats[0]]):
                return beyond
        return []

    def _people(self) -> list[int]:
        named = [column for column in self._free() if self._may_be_person(column)]
        known = [column for column in named if key_of(person_in(self._headings[column])) in self._known]
        people = [column for column in named if column in known or self._is_marked(column, known)]
        if people:
            inside = [*named, *self._headed("aside")]
            between = [column for column in inside if people[0] < column < people[-1] and not self._holds_prose(column)]
            people = sorted({*people, *between})
        people = [column for column in people if column in known or not self._is_worked_out(column, people)]
        return people if len({*people, *self._with("person")}) > 1 else []

    def _may_be_person(self, column: int) -> bool:
        heading, kind = self._headings[column], self._meanings[column].kind
        if key_of(heading) in self._known:
            return bool(heading)
        is_guest = kind == "guests" and mark_of(heading).strip("0123456789 ") in ("gast", "guest")
        is_name = bool(heading) and not is_number(heading) and (not kind or is_guest)
        return is_name and not self._share(column, looks_like_date)

    def _is_marked(self, column: int, known: list[int]) -> bool:
        """Beside a column of losers, numbers are a person's only if they stand under the losers' names too."""
        name = key_of(self._headings[column])
        takes_numbers = not self._with("loser") or any(self._share(other, is_count) for other in known)

        def fits(cell: Cell) -> bool:
            if is_mark(cell) or mark_of(cell) == name:
                return True
            # A count with a remark makes a person too, and is asked about.
            is_figure = is_number(cell) or (takes_numbers and text_of(cell)[:1].isdigit())
            return takes_numbers if is_figure else len(mark_of(cell)) <= _LONGEST_SIGN

        if not takes_numbers and self._share(column, is_count) > 0.2:
            return False
        # Beside people who are ticked, a yes and a no answer some question.
        is_answered = self._share(column, _is_answer) == 1 and len(self._common[column]) > 1
        if is_answered and known and column > known[-1] and not any(self._share(n, _is_answer) for n in known):
            return False
        # One tick among remarks makes a person, whose remarks are then asked about.
        is_ticked = self._share(column, lambda cell: mark_of(cell) in ("x", "✓", "✔", "✅")) > 0
        return self._share(column, fits) >= 0.5 or is_ticked

    def _holds_prose(self, column: int) -> bool:
        return self._share(column, lambda cell: len(text_of(cell)) > 15) > 0.5

    def _is_worked_out(self, column: int, people: list[int]) -> bool:
        """The sum of the others, or the rows' own numbers before the date."""
        if self._share(column, is_number) < 1 or len(self._rows) < 2:
            return False
        if any(column < date for date in self._with("date")) and self._share(column, is_count):
            return [number_in(mark_of(row[column])) for row in self._table.rows[:2]] == [1, 2]
        rows = [[number_in(mark_of(row[n])) or 0 for n in (column, *people)] for row in self._rows]
        is_sum = all(2 * row[0] == sum(row[1:]) for row in rows)
        return is_sum and column == people[-1] and sum(sum(map(bool, row)) > 3 for row in rows) > 1


def _is_answer(cell: Cell) -> bool:
    return mark_of(cell) in ("yes", "no", "ja", "nein")


def _is_list(cell: Cell) -> bool:
    return len(NameSplitter([]).split(text_of(cell))) > 1
