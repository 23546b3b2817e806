"""What a table's columns, marks and numbers are taken to mean, and what of that is in doubt."""

import re
from collections.abc import Iterable
from decimal import Decimal

from dicecup.club.importing import marks as known
from dicecup.club.importing.dates import night_in
from dicecup.club.importing.findings import Findings
from dicecup.club.importing.headings import meaning_of, person_in
from dicecup.club.importing.marks import has_digit, is_mark_or_number, mark_of, number_in
from dicecup.club.importing.proposal import Choices, MarkMeaning, Numbers, ProposedMark, Role
from dicecup.club.importing.roles import Roles
from dicecup.club.importing.tables import Table
from dicecup.club.people import key_of
from dicecup.sheets.grid import Cell, shown, text_of

_OF_A_PERSON: list[MarkMeaning] = ["played", "absent", "lost"]
_ROWS_TO_JUDGE_BY = 2_000
_MOST_MARKS = 40
_RED_CROSSES = {"❌", "❎", "👎"}


class Layout:
    """`meanings` has, for each column of people's marks or numbers, what each of its cells says, if that is known."""

    def __init__(self, table: Table, known_names: set[str], choices: Choices) -> None:
        self.table, self.choices = table, choices
        self._roles = Roles(table, known_names, choices)
        self.roles = self._roles.of_columns
        self._chosen = {mark_of(mark): meaning for mark, meaning in choices.marks.items()}
        self.marks: dict[tuple[str, str], ProposedMark] = {}
        self.meanings: dict[int, dict[Cell, MarkMeaning | Decimal | None]] = {}
        self.numbers: Numbers | None = choices.numbers
        self.has_numbers = self.has_negatives = False
        # Beside a name, "Lost", "Won" and "Present" hold ticks or counts. Otherwise they hold names.
        is_of_one = "name" in self.roles and not self.columns("person", "others")
        self._ticked = [n for n in self.columns("loser", "winner", "players") if is_of_one and self._is_ticked(n)]
        self.is_down = is_of_one and not self.naming("players")
        flags = [n for role in ("loser", "winner") for n in self._ticked if self.roles[n] == role]
        self._flags = flags[:1] if self.is_down and "night" not in self.roles else []
        if self._flags:  # A yes is 1 and a no is 0.
            self.numbers = "losses" if self.roles[self._flags[0]] == "loser" else "lowest"
        self.names_losers = bool(self.naming("loser", "first-half"))
        self.figure_columns = self._flags or self.columns("person", "night", "score")  # people's marks or numbers
        nights = [night_in(table.headings[column]) for column in self.columns("night")]
        self.has_dates = bool(self.columns("date") or table.day or any(nights))
        self.is_money = self.numbers in ("fines", "payments")

    def columns(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def naming(self, *roles: Role) -> list[int]:
        return [column for column in self.columns(*roles) if column not in self._ticked]

    def column(self, role: Role) -> int | None:
        return self.roles.index(role) if role in self.roles else None

    def person(self, column: int) -> str:
        return person_in(text_of(self.table.headings[column]))

    @property
    def has_games(self) -> bool:
        has_losses = self.has_numbers and self.numbers in ("losses", "lowest", "highest")
        is_marked = any(mark.meaning == "lost" for mark in self.marks.values())
        return bool(self.columns("loser", "first-half", "winner")) or has_losses or is_marked

    def seat_of(self, score: int) -> int | None:
        """The player's column with the score's number; or else the nth for the nth score, or the one on its left."""
        seats, scores = (
            self.columns("name") or self.columns("players", "others", "winner", "loser"),
            self.columns("score"),
        )
        number = re.findall(r"\d+", text_of(self.table.headings[score]))
        numbered = [n for n in seats if number and re.findall(r"\d+", text_of(self.table.headings[n])) == number]
        in_turn = [seats[scores.index(score)]] if len(seats) == len(scores) else []
        return next(iter(numbered or in_turn or [column for column in reversed(seats) if column < score]), None)

    def settle(self, findings: Findings) -> bool:
        """Asks all that is in doubt about it. True if nothing is, so that its rows can be taken for games."""
        self._findings, self._is_clear = findings, True
        self._ask_about_columns()
        self._read_marks()
        self._ask_about_numbers()
        if not (self.has_dates or self.choices.date):
            findings.ask("sheet-no-date", self.table, self.table.heading_line)
        if self._is_clear:
            self._ask_what_is_missing()
        return self._is_clear

    def meaning(
        self, column: int, cell: Cell, usual: MarkMeaning | None, options: list[MarkMeaning], doubt: str
    ) -> MarkMeaning | None:
        """What was said of a mark, or else its `usual` meaning. With neither, it is asked about."""
        mark = mark_of(cell)
        if (doubt, mark) not in self.marks:
            meaning = self._chosen[mark] if self._chosen.get(mark) in options else usual
            self.marks[doubt, mark] = ProposedMark(mark, meaning, options)
            if meaning is None and len(self.marks) <= _MOST_MARKS:
                line = next(line for line, row in self.table.rows.items() if text_of(row[column]) == text_of(cell))
                code = "sheet-empty-cell" if not mark and doubt == "sheet-mark" else doubt
                facts = {"name": self.table.labels[column], "value": shown(cell), "mark": mark, "options": options}
                self._ask(code, line, **facts)
        return self.marks[doubt, mark].meaning

    def _ask(self, code: str, line: int | None = None, **facts: object) -> None:
        self._is_clear = False
        self._findings.ask(code, self.table, line, **facts)

    def _is_ticked(self, column: int) -> bool:
        ticks = sum(times for cell, times in self.table.values[column].items() if is_mark_or_number(cell))
        return 2 * ticks >= self.table.values[column].total()

    def _ask_about_columns(self) -> None:
        table, strangers = self.table, self._roles.strangers
        if strangers:
            labels = [table.labels[column] for column in strangers]
            self._ask("sheet-person", label=labels[0], labels=labels, count=len(labels))
        people: dict[str, int] = {}
        has_somebody: dict[Role | None, object] = {"night": self.is_down, "amount": self.columns("name", "loser")}
        for column, role in enumerate(self.roles):
            examples = [shown(cell) for cell, _ in table.values[column].most_common(3)]
            if role is None and column not in strangers:
                self._ask("sheet-column", label=table.labels[column], examples=examples)
            elif not has_somebody.get(role, True) or (role == "score" and self.seat_of(column) is None):
                self._ask("sheet-whose", label=table.labels[column])
            elif role == "person" and people.setdefault(key_of(self.person(column)), column) != column:
                self._ask("sheet-column-twice", heading=shown(self.person(column)), label=table.labels[column])

    def _ask_what_is_missing(self) -> None:
        has_money = "amount" in self.roles or (self.has_numbers and self.is_money) or {"name", "paid"} <= {*self.roles}
        has_seats = self.columns("players", "others", "person", "name")
        if not (self.has_games or has_money) or (self.columns("winner") and not (has_seats or self.names_losers)):
            self._ask("sheet-no-loser", self.table.heading_line)
        elif self.has_games and not (has_seats or self.columns("winner")):
            self._ask("sheet-no-players", self.table.heading_line)

    def _read_marks(self) -> None:
        table, columns = self.table, self.figure_columns
        cells = {column: [*table.values[column], *_empty_cells(table, column)] for column in columns}
        marks = {mark_of(cell) for column in columns for cell in cells[column]}
        numbers = {mark: n for mark in marks - self._chosen.keys() if (n := self._number_in(mark)) is not None}
        is_marked = any(self._chosen.get(mark, mark in known.LOST and "lost") == "lost" for mark in marks)
        has_losers = not self._flags and (is_marked or bool(self.columns("loser", "first-half", "winner")))
        if has_losers and numbers.keys() <= {"0", "1"} and not self.is_money:
            numbers = {}
        self.has_numbers, self.has_negatives = (
            bool(numbers) and not self._flags,
            any(number < 0 for number in numbers.values()),
        )
        if self.numbers is None and not has_losers and {mark for mark in numbers if numbers[mark] < 0} == {"-1"}:
            self.numbers = "losses" if self._is_once_a_game("-1") else None
        usual = {mark: _usual_meaning(mark, marks, has_losers) for mark in marks - numbers.keys()}
        if "0" in usual and self._is_once_a_game("1"):  # The loser has the 1, and the 0 is someone who got away.
            usual["0"] = "played"
        if "" in usual and not numbers and {self._chosen.get(m, usual[m]) for m in usual} == {"lost", "absent"}:
            usual[""] = None
        for column in columns:
            meanings = self.meanings[column] = {}
            for cell, mark in ((cell, mark_of(cell)) for cell in cells[column]):
                if mark in numbers:
                    meanings[cell] = numbers[mark]
                elif not usual[mark] and mark and mark == mark_of(table.headings[column]):  # as good as a tick
                    meanings[cell] = "played"
                elif usual[mark] or mark in self._chosen or not (numbers and (has_digit(cell) or mark[:1] == "#")):
                    meanings[cell] = self.meaning(column, cell, usual[mark], _OF_A_PERSON, "sheet-mark")

    def _number_in(self, mark: str) -> Decimal | None:
        if self._flags and mark in known.YES | known.NO | known.WON | known.LOST | {"x"}:
            return Decimal(mark in known.YES | {"x"} | (known.LOST if self.numbers == "losses" else known.WON))
        return number_in(mark)

    def _ask_about_numbers(self) -> None:
        """An amount is a fine if its heading, a column beside it, or a person says so."""
        amounts = [n for n in self.columns("amount") if n not in self._roles.chosen]
        kinds = {meaning_of(self.table.headings[column]).kind for column in amounts}
        self.has_numbers |= not (self.columns("kind", "paid") or kinds <= {"fine"} or self._flags)
        if self.has_numbers and self.numbers is None:
            rows, columns = self.table.rows.items(), self.figure_columns or amounts
            places = ((line, n, row[n]) for line, row in rows for n in columns if number_in(mark_of(row[n])))
            line, column, cell = next(places, (self.table.heading_line, columns[0], 0))
            self._ask("sheet-numbers", line, name=self.table.labels[column], value=shown(cell))

    def _is_once_a_game(self, mark: str) -> bool:
        """As a loser's mark is. Where a column is a night, it is once a column."""
        rows = [*self.table.rows.values()][:_ROWS_TO_JUDGE_BY]
        marks: Iterable[Iterable[str]] = [[mark_of(row[n]) for n in self.figure_columns] for row in rows]
        games = [list(game) for game in (zip(*marks, strict=True) if self.is_down else marks)]
        return all(game.count(mark) == 1 for game in games if not known.ABSENT.issuperset(game))


def _empty_cells(table: Table, column: int) -> set[Cell]:
    is_full = table.values[column].total() == len(table.rows)
    return set() if is_full else {row[column] for row in table.rows.values()} - table.values[column].keys()


def _usual_meaning(mark: str, marks: set[str], has_losers: bool) -> MarkMeaning | None:
    """`marks` are all of the table's. Where nobody's cell is empty, an x beside ticks may be a cross."""
    if mark == "x":
        return "played" if marks & known.ABSENT or not marks & known.TICKS else None
    if mark in known.CROSSES and (marks & (known.PLAYED | {"x"}) or mark in _RED_CROSSES):
        return "absent" if has_losers and (marks & known.TICKS or mark in _RED_CROSSES) else None
    if mark in known.ABSENT or known.is_called_off(mark):
        return "absent"
    return "lost" if mark in known.LOST else "played" if known.is_tick(mark) or mark == "1" else None
