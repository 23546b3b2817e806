"""The second step of an import: what a table's columns, marks and numbers are taken to mean, and what is in doubt."""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal

from dicecup.club.importing.dates import looks_like_date
from dicecup.club.importing.headings import person_in
from dicecup.club.importing.marks import ABSENT, CROSSES, LOST, PLAYED, TICKS, is_called_off, mark_of, number_in
from dicecup.club.importing.proposal import Choices, MarkMeaning, Numbers, Role
from dicecup.club.importing.roles import propose_roles
from dicecup.club.importing.strangers import strangers
from dicecup.club.importing.sums import pass_over_sums
from dicecup.club.importing.tables import Table
from dicecup.club.people import key_of
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Cell, shown, text_of

_ROWS_TO_JUDGE_BY = 2_000
_MOST_MARKS = 40
_RED_CROSSES = {"❌", "❎", "👎"}


@dataclass(slots=True)
class Layout:
    """A table with a `fault` lacks what a game needs, and one with `doubts` needs an answer. Each has its line."""

    table: Table
    roles: list[Role]
    marks: dict[str, MarkMeaning | None] = field(default_factory=dict)
    has_numbers: bool = False
    numbers: Numbers | None = None
    has_negatives: bool = False
    fault: DicecupError | None = None
    doubts: list[DicecupError] = field(default_factory=list)

    def columns(self, *roles: Role) -> list[int]:
        return [column for column, role in enumerate(self.roles) if role in roles]

    def person(self, column: int) -> str:
        return person_in(text_of(self.table.headings[column]))

    def mark(self, column: int, cell: Cell) -> str:
        """Their own name in someone's column is as good as a tick, and a night that was called off had nobody."""
        mark = mark_of(cell)
        if mark == mark_of(self.table.headings[column]) and mark not in ABSENT | LOST | CROSSES:
            return "•"
        return "" if is_called_off(cell) else mark

    @property
    def names_losers(self) -> bool:
        return bool(self.columns("loser", "first-half"))


def located(error: DicecupError, sheet: str | None, line: int) -> DicecupError:
    return DicecupError(error.code, **error.facts, line=line, **({"sheet": shown(sheet)} if sheet else {}))


def propose_layout(table: Table, known_names: set[str], choices: Choices) -> Layout:
    chosen = {key_of(label): role for label, role in choices.columns.items()}
    layout = Layout(table, propose_roles(table, known_names, chosen))
    if layout.columns("person") and pass_over_sums(table, layout.roles):
        layout = Layout(table, propose_roles(table, known_names, chosen))
    if layout.columns("person"):
        _ask_about_strangers(layout, known_names, {*chosen, *map(key_of, choices.people)})
        _MarkReader(layout, choices).propose()
    if fault := _fault(layout):
        layout.fault = located(fault, table.sheet, table.heading_line)
    elif line := _line_of_other_headings(layout):
        layout.doubts = [located(DicecupError("sheet-new-headings"), table.sheet, line)]
    return layout


def _ask_about_strangers(layout: Layout, known_names: set[str], settled: set[str]) -> None:
    table = layout.table
    for column in strangers(table, layout.roles, known_names, settled):
        doubt = DicecupError("sheet-person", label=table.labels[column])
        layout.doubts.append(located(doubt, table.sheet, table.heading_line))


def _line_of_other_headings(layout: Layout) -> int | None:
    """Under them, the marks would be other people's."""
    table = layout.table
    for column in layout.columns("date") if layout.doubts else []:
        if text_of(heading := table.headings[column]) and heading in table.values[column]:
            return next(line for line, row in zip(table.lines, table.rows, strict=True) if row[column] == heading)
    return None


def _fault(layout: Layout) -> DicecupError | None:
    table = layout.table
    for role in ("date", "loser", "person"):
        headings = Counter(key_of(shown(table.headings[column])) for column in layout.columns(role))
        for column in layout.columns(role):
            if headings[key_of(shown(table.headings[column]))] > 1:
                return DicecupError(
                    "sheet-column-twice", heading=shown(table.headings[column]), label=table.labels[column]
                )
    has_dated_rows = any(looks_like_date(cell) for row in table.rows[:1] for cell in row)
    if not (layout.columns("date") or table.day or has_dated_rows):
        return DicecupError("sheet-no-date")
    has_losers = layout.names_losers or layout.has_numbers or not {"lost", None}.isdisjoint(layout.marks.values())
    if not has_losers or (
        layout.numbers == "played" and not layout.names_losers and "lost" not in layout.marks.values()
    ):
        return DicecupError("sheet-no-loser")
    if not layout.columns("players", "others", "person"):
        return DicecupError("sheet-no-players")
    return None


class _MarkReader:
    """A mark is judged by what it usually means, by the marks beside it, and by whether losers bear it."""

    def __init__(self, layout: Layout, choices: Choices) -> None:
        self._layout, self._table, self._choices = layout, layout.table, choices
        self._chosen = {mark_of(mark): meaning for mark, meaning in choices.marks.items()}
        self._people = layout.columns("person")
        self._times: Counter[str] = Counter()
        for column in self._people:
            values = self._table.values[column]
            self._times[""] += len(self._table.rows) - values.total()
            for cell, times in values.items():
                self._times[layout.mark(column, cell)] += times
        self._times = +self._times
        self._rows = [[layout.mark(n, row[n]) for n in self._people] for row in self._table.rows[:_ROWS_TO_JUDGE_BY]]
        self._of_losers: Counter[str] = Counter()
        self._of_others: Counter[str] = Counter()
        names = [key_of(layout.person(column)) for column in self._people]
        for row, marks in zip(self._table.rows, self._rows, strict=False):
            if losers := {key_of(text_of(row[column])) for column in layout.columns("loser")} - {""}:
                for name, mark in zip(names, marks, strict=True):
                    (self._of_losers if name in losers else self._of_others)[mark] += 1

    def propose(self) -> None:
        layout = self._layout
        numbers = {mark: n for mark in self._times if mark not in self._chosen and (n := number_in(mark)) is not None}
        signs = [mark for mark, _ in self._times.most_common() if mark not in numbers]
        layout.marks = {mark: self._chosen.get(mark) or self._meaning(mark) for mark in signs}
        has_losers = layout.names_losers or "lost" in layout.marks.values()
        if has_losers and numbers.keys() <= {"0", "1"}:
            # Where only the loser has a 1, a 0 is someone who played and got away.
            is_score = self._is_losers_own("1")
            layout.marks |= {mark: "played" if mark == "1" or is_score else "absent" for mark in sorted(numbers)}
        elif numbers:
            self._propose_numbers(numbers, has_losers)
        elif lone := [
            mark for mark in signs if mark not in self._chosen and mark not in ABSENT and self._is_lone(mark)
        ]:
            layout.marks[lone[0]] = None
        if "" in layout.marks and "" not in self._chosen and {*layout.marks.values()} == {"lost", "absent"}:
            layout.marks[""] = "absent" if layout.has_numbers else None
        for mark in [mark for mark, meaning in layout.marks.items() if meaning is None][:_MOST_MARKS]:
            line, name, value = self._first(mark)
            doubt = (
                DicecupError("sheet-mark", name=name, value=value, mark=mark)
                if mark
                else DicecupError("sheet-empty-cell")
            )
            layout.doubts.append(located(doubt, self._table.sheet, line))

    def _propose_numbers(self, numbers: dict[str, Decimal], has_losers: bool) -> None:
        layout = self._layout
        layout.has_numbers, layout.has_negatives = True, min(numbers.values()) < 0
        layout.numbers = self._choices.numbers
        if layout.numbers is None and has_losers and all(self._is_losers_own(m) for m, n in numbers.items() if n):
            layout.numbers = "played"
        elif layout.numbers is None and not has_losers:
            is_minus_one = {mark for mark, n in numbers.items() if n < 0} == {"-1"} and self._is_lone("-1")
            layout.numbers = "losses" if is_minus_one or self._table.counts_losses else None
        if layout.numbers is None:
            line, name, value = self._first(next((mark for mark, number in numbers.items() if number), min(numbers)))
            layout.doubts.append(
                located(DicecupError("sheet-numbers", name=name, value=value), self._table.sheet, line)
            )

    def _meaning(self, mark: str) -> MarkMeaning | None:
        if mark in ABSENT:
            return "absent"
        if mark in CROSSES:
            return self._meaning_of_cross(mark)
        if mark in PLAYED:
            return "played"
        if mark in LOST and not self._of_others[mark]:
            return "lost"
        is_only_mark = self._times.keys() - ABSENT == {mark}
        return "played" if self._of_losers[mark] and (is_only_mark or self._is_losers_own(mark) > 1) else None

    def _meaning_of_cross(self, mark: str) -> MarkMeaning | None:
        ticks = sum(self._of_losers[tick] for tick in TICKS)
        beside = self._times.keys() & (TICKS if mark == "x" else PLAYED | {"x"})
        if not beside:
            return "played" if mark not in _RED_CROSSES or self._of_losers[mark] else None
        if self._of_losers[mark]:
            return "played" if self._is_losers_own(mark) or 4 * self._of_losers[mark] > ticks else None
        if self._is_lone(mark) and not self._layout.names_losers and not self._times.keys() & LOST:
            return None
        if mark == "x":  # Beside empty cells, it may be another hand's tick.
            return None if self._times.keys() & ABSENT else "absent"
        return "absent" if mark in _RED_CROSSES or beside & TICKS else None

    def _is_losers_own(self, mark: str) -> int:
        """How many losers bear it, if nobody else does."""
        return 0 if self._of_others[mark] else self._of_losers[mark]

    def _is_lone(self, mark: str) -> bool:
        """Whether it stands once in each row, as a loser's would."""
        return all(row.count(mark) == 1 for row in self._rows if not ABSENT.issuperset(row))

    def _first(self, mark: str) -> tuple[int, str, str]:
        """The line, the person and the cell where it first stands."""
        layout, table = self._layout, self._table
        cells = {
            n: {cell for cell in [*table.values[n], "", None] if layout.mark(n, cell) == mark} for n in self._people
        }
        places = (
            (line, n, row[n])
            for line, row in zip(table.lines, table.rows, strict=True)
            for n in cells
            if row[n] in cells[n]
        )
        line, column, cell = next(places, (table.heading_line, self._people[0], mark))
        return line, shown(layout.person(column)), shown(cell)
