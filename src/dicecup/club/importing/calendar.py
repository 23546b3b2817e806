"""The night of each row of a table, or of each of its columns of nights."""

import re
from collections.abc import Iterator
from datetime import date

from dicecup.club.importing.dates import DateReader, date_in, lacks_year, looks_like_date, night_in, year_in
from dicecup.club.importing.findings import Findings
from dicecup.club.importing.layout import Layout
from dicecup.club.importing.marks import ABSENT, is_blank, is_number, mark_of
from dicecup.club.importing.tables import Row, first_words
from dicecup.errors import DicecupError
from dicecup.sheets.grid import Cell, shown, text_of

_DAYS_OF_A_NEW_YEAR = 270  # From December, January of the same year is so far away.
_SEPARATOR = re.compile(r"[;\t|]|,.*,.*,")


class Calendar:
    """`of_rows` has the rows that hold something, by their lines. A night is None where its date is in doubt."""

    def __init__(self, layout: Layout, dates: DateReader, latest: date, findings: Findings) -> None:
        self._layout, self._table, self._findings = layout, layout.table, findings
        self._dates, self._latest = dates, latest
        self._year = layout.choices.year or self._table.year
        self._above: date | None = None
        self._written_above: tuple[Cell, Cell] | None = None
        self.years: set[int] = set()  # that were given to dates without one
        self.of_columns = dict(self._read_headings())
        self.of_rows = dict(self._read_rows())
        nights = [*filter(None, self.of_columns.values())] or [*filter(None, self.of_rows.values())]
        self.first_night, self.is_backwards = min(nights, default=None), nights[:1] > nights[-1:]

    def night(self, line: int, column: int) -> date | None:
        return self.of_columns[column] if column in self.of_columns else self.of_rows[line]

    def _read_headings(self) -> Iterator[tuple[int, date | None]]:
        """Under no heading, the night to the left goes on. A column for a game has its row's night."""
        day: Cell = None
        for column in self._layout.columns("night"):
            heading = self._table.headings[column]
            day = night_in(heading) if text_of(heading) else day
            try:
                if day:
                    yield column, self._night(day, None)
            except DicecupError as error:
                if not ABSENT.issuperset(map(mark_of, self._table.values[column])):  # Nights to come stand empty.
                    self._findings.fault(error, self._table, [self._table.heading_line], column)
                yield column, None

    def _read_rows(self) -> Iterator[tuple[int, date | None]]:
        layout, table = self._layout, self._table
        date_column, time_column = layout.column("date"), layout.column("time")
        idle = layout.columns("date", "time", "game", "table", "total", "id", "currency", "unused")
        holding = [column for column in range(len(table.headings)) if column not in idle]
        needs_night = not self.of_columns or len(self.of_columns) < len(layout.columns("night"))
        titled = table.day if date_column is None else None
        day: Cell = (titled if table.sheet else None) or layout.choices.date or titled
        clock: Cell = None
        for line, row in sorted((table.rows | table.skipped).items()) if table.skipped else table.rows.items():
            is_dated = date_column is not None and not is_blank(row[date_column])
            if date_column is not None and is_dated:
                day, clock = row[date_column], None if time_column is None else row[time_column]
            if line in table.skipped:
                continue
            if ABSENT.issuperset(map(mark_of, map(row.__getitem__, holding))) or (not is_dated and _is_subtitle(row)):
                day = self._pass_over(line, row) or day
                continue
            try:
                yield line, self._night(day, clock) if needs_night and (day or layout.has_dates) else None
            except DicecupError as error:
                self._findings.fault(error, table, [line])
                yield line, None
            if not is_dated and date_column is not None:
                self._findings.remark("date-above", table, line)

    def _pass_over(self, line: int, row: Row) -> Cell:
        """A subtitle may give the year, or the date, of the rows below it."""
        words = next(cell for cell in row if text_of(cell))
        if _SEPARATOR.search(text_of(words)) and sum(map(bool, map(text_of, row))) == 1 and text_of(words)[0].isdigit():
            self._findings.fault(DicecupError("sheet-one-cell"), self._table, [line])
        self._findings.remark("passed", self._table, line, first_words(row))
        if not looks_like_date(words) and not self._layout.choices.year:
            self._year, self._written_above = year_in(words) or self._year, None
        return date_in(words)

    def _night(self, day: Cell, clock: Cell) -> date:
        if self._above and (day, clock) == self._written_above:
            return self._above
        year = None
        if lacks_year(day):
            year = self._year or (self._above.year if self._above else None)
            if not year:
                raise DicecupError("sheet-date-no-year", value=shown(day))
            self.years.add(year)
        night = self._dates.night(day, clock, year)
        if night > self._latest:
            raise DicecupError("sheet-date-future", value=first_words([day]))
        above = self._above if year and self._above else night
        if night.year == above.year and abs((above - night).days) > _DAYS_OF_A_NEW_YEAR:
            raise DicecupError("sheet-date-new-year", value=shown(day))
        self._above, self._written_above = night, (day, clock)
        return night


def _is_subtitle(row: Row) -> bool:
    filled = [cell for cell in row if text_of(cell)]
    return len(filled) == 1 and not is_number(filled[0]) and bool(date_in(filled[0]) or year_in(filled[0]))
