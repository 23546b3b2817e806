"""CSV, read however it was saved and written the ordinary way."""

import csv
import io
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal

from dicecup.errors import DicecupError, TooLarge
from dicecup.sheets.grid import MAX_COLUMNS, MAX_ROWS, Cell, Grid, NumberedRow, Sheet, guarded, unguarded

SEPARATORS = "\t;,|"  # The later, the likelier it is to stand inside a heading.
_LONGEST_SAMPLE = 2_000


def read_csv(text: str, headings: str) -> Grid:
    """The separator is that of the line of `headings`: titles have none, and lists of names have their own."""
    sniffer = csv.Sniffer()
    sniffer.preferred = list(SEPARATORS)
    try:
        separator = sniffer.sniff(headings[:_LONGEST_SAMPLE], SEPARATORS).delimiter
    except csv.Error:
        raise DicecupError("sheet-no-table") from None
    return Grid(None, list(_rows(text, separator)))


def _rows(text: str, separator: str) -> Iterator[NumberedRow]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line, has_guards = 1, "'" in text
    try:
        for cells in reader:
            if reader.line_num > line and any(_holds_a_row(cell, separator, len(cells)) for cell in cells):
                raise csv.Error
            if any(cells):
                if line > MAX_ROWS or (len(cells) > MAX_COLUMNS and any(cells[MAX_COLUMNS:])):
                    raise TooLarge("sheet-too-big")
                del cells[MAX_COLUMNS:]
                yield line, list(map(unguarded, cells)) if has_guards else cells
            line = reader.line_num + 1
    except csv.Error:
        raise DicecupError("sheet-quote", line=line) from None


def _holds_a_row(cell: str, separator: str, width: int) -> bool:
    """A stray quotation mark makes one cell of all rows up to the next, which would be lost without a word."""
    return any(line.count(separator) >= width - 1 and any(map(str.isdigit, line)) for line in cell.splitlines()[1:])


def write_csv(sheet: Sheet) -> bytes:
    """Excel needs the byte-order mark to see that it is UTF-8. With decimal commas, the separator is a semicolon."""

    def written(cell: Cell) -> Cell:
        if isinstance(cell, str):
            return guarded(cell)
        if isinstance(cell, float | Decimal):
            return format(cell, "z.2f" if isinstance(cell, float) else "f").replace(".", sheet.decimal_mark)
        return f"{cell:%Y-%m-%d %H:%M}" if isinstance(cell, datetime) else cell

    out = io.StringIO()
    writer = csv.writer(out, delimiter=";" if sheet.decimal_mark == "," else ",")
    writer.writerows(map(written, row) for row in [sheet.headings, *sheet.rows])
    return out.getvalue().encode("utf-8-sig")
