"""Rows of sums under people's columns that do not call themselves a total."""

from decimal import Decimal

from dicecup.club.importing.marks import has_digit, is_blank, is_number, mark_of, number_in
from dicecup.club.importing.proposal import Role
from dicecup.club.importing.tables import Row, Table
from dicecup.sheets.grid import text_of


class _Sum:
    def __init__(self) -> None:
        self._amounts: list[Decimal] = []
        self._rows = 0

    def add(self, amounts: list[Decimal]) -> None:
        self._amounts = [a + b for a, b in zip(self._amounts, amounts, strict=True)] if self._rows else amounts
        self._rows += 1

    def is_shown_by(self, amounts: list[Decimal]) -> bool:
        """A row that equals the one above it is another game."""
        return self._rows > 1 and self._amounts == amounts


def pass_over_sums(table: Table, roles: list[Role]) -> bool:
    """Those with a word for a date, or with no date and either no loser or the sums of the rows above. True if any."""
    people = [column for column, role in enumerate(roles) if role == "person"]
    losers = [column for column, role in enumerate(roles) if role in ("loser", "first-half")]
    date = roles.index("date") if "date" in roles else None
    days = None if date is None else table.values[date]
    is_all_dated = days is not None and days.total() == len(table.rows) and all(map(has_digit, days))
    if is_all_dated or not any(has_digit(cell) or is_number(cell) for n in people for cell in table.values[n]):
        return False
    of_all, since_sum, of_night = _Sum(), _Sum(), _Sum()

    def is_sum(row: Row) -> bool:
        nonlocal since_sum, of_night
        day = "" if date is None else text_of(row[date])
        cells = [row[column] for column in people if not is_blank(row[column])]
        if any(text_of(row[n]) for n in losers) or not cells or not all(has_digit(c) or is_number(c) for c in cells):
            return False
        if not has_digit(day) and (day or losers):
            since_sum = _Sum()
            return True
        amounts = [number_in(mark_of(row[column])) or Decimal(0) for column in people]
        if not day and any(each.is_shown_by(amounts) for each in (of_all, since_sum, of_night)):
            since_sum = _Sum()
            return True
        of_night = _Sum() if day else of_night
        for each in (of_all, since_sum, of_night) if any(amounts) else ():
            each.add(amounts)
        return False

    before = len(table.rows)
    table.keep([not is_sum(row) for row in table.rows])
    return len(table.rows) < before
