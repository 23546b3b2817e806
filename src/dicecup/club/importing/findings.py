"""What reading a file turns up beside its rows: doubts, which need an answer, and notes, which the preview shows."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from dicecup.club.importing.proposal import Note, Place
from dicecup.club.importing.tables import Table
from dicecup.errors import DicecupError

_MOST_NAMED = 12
# One answer settles these for the whole file.
_OF_THE_FILE = {"sheet-date-ambiguous", "sheet-date-no-year"}


class Findings:
    def __init__(self) -> None:
        self._questions: dict[Hashable, Note] = {}
        self._faults: dict[Place, Note] = {}
        self._notes: list[Note] = []
        self._remarks: defaultdict[tuple[str, Table], dict[int, str]] = defaultdict(dict)

    @property
    def doubts(self) -> list[Note]:
        """First those about what the file means, and then those about rows, which have the places to `skip`."""
        return [*self._questions.values(), *self._faults.values()]

    @property
    def notes(self) -> list[Note]:
        notes = list(self._notes)
        for (code, table), rows in self._remarks.items():
            lines = [f"{line} ({rows[line]})" if rows[line] else str(line) for line in sorted(rows)[: _MOST_NAMED + 1]]
            notes.append(Note(code, {"count": len(rows), "lines": some(lines)} | table.in_sheet))
        return notes

    def ask(self, code: str, table: Table | None = None, line: int | None = None, **facts: object) -> None:
        """A question is asked once, where it first arises."""
        self._questions.setdefault((code, facts.get("label"), facts.get("mark")), _doubt(code, table, line, facts))

    def fault(self, error: DicecupError, table: Table, lines: Sequence[int], column: int | None = None) -> None:
        """Of a row, or of the rows that make one game. Where a `column` is the night, that can be left out instead."""
        if error.code in _OF_THE_FILE:
            self.ask(error.code, table, lines[0], **error.facts)
        elif column is not None:
            self.ask(error.code, table, None, **error.facts, label=table.labels[column], column=table.labels[column])
        else:
            skip = list(map(table.place, lines))
            self._faults.setdefault(skip[0], _doubt(error.code, table, lines[0], error.facts | {"skip": skip}))

    def note(self, code: str, **facts: object) -> None:
        self._notes.append(Note(code, facts))

    def remark(self, code: str, table: Table, line: int, words: str = "") -> None:
        """Rows with the same remark are named in one note."""
        self._remarks[code, table][line] = words


def some(names: list[str]) -> list[str]:
    return names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"]


def _doubt(code: str, table: Table | None, line: int | None, facts: dict[str, object]) -> Note:
    where = {"line": line, "sheet": table and table.sheet}
    return Note(code, facts | {name: value for name, value in where.items() if value})
