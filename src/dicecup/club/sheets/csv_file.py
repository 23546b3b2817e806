"""CSV: read however it was saved, written so that Excel opens it in any language."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from dicecup.club.sheets.grid import MAX_COLUMNS, Cell, Grid, NumberedRow, Sheet, bounded, guarded, unguarded
from dicecup.errors import DicecupError, TooLarge

_SEPARATORS = ",;\t|"
_LINES_TO_SNIFF = 200
_LONGEST_LINE = 1_000_000
_LINE = re.compile(rb"[^\r\n]+[\r\n]*|[\r\n]+")
_MARKED = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]


def read_csv(data: bytes, is_heading: Callable[[Sequence[Cell]], bool]) -> Grid:
    """The rows, split at the separator that makes a row of headings; titles above it mislead a sniffer."""
    text = _decoded(data)
    for separator in _SEPARATORS:
        if any(is_heading(cells) for cells in _first_rows(text, separator)):
            return Grid(None, _rows(text, separator))
    return Grid(None, _rows(text, max(_SEPARATORS, key=text[:4096].count)))


def write_csv(sheet: Sheet) -> bytes:
    """UTF-16 with tabs, which Excel splits into columns whatever its list separator is.

    No decimal mark is safe (German Excel reads 1.5 as the first of May), so fractions go in hundredths.
    """
    fractional = {column for row in sheet.rows for column, cell in enumerate(row) if isinstance(cell, float)}
    out = io.StringIO()
    writer = csv.writer(out, csv.excel_tab)
    writer.writerow(f"{text} × 100" if column in fractional else text for column, text in enumerate(sheet.headings))
    writer.writerows(map(_written, row) for row in sheet.rows)
    return codecs.BOM_UTF16_LE + out.getvalue().encode("utf-16-le")


def _written(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return guarded(cell)
    if isinstance(cell, float):
        return round(cell * 100)
    return f"{cell:%Y-%m-%d %H:%M}" if isinstance(cell, datetime) else cell


def _first_rows(text: str, separator: str) -> Iterator[Sequence[Cell]]:
    for line in islice(io.StringIO(text[:200_000], newline=None), _LINES_TO_SNIFF):
        yield next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True))


def _rows(text: str, separator: str) -> Iterator[NumberedRow]:
    # Spaces after a closing quote are harmless, and all that a strict reader would refuse besides a lost quote.
    text = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, [unguarded(bounded(cell)) for cell in cells[:MAX_COLUMNS]]
            line = reader.line_num + 1
    except csv.Error:
        raise DicecupError("sheet-quote", line=line) from None


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        if len(line) > _LONGEST_LINE:
            raise TooLarge("sheet-too-intricate", line=number)
        yield line


def _decoded(data: bytes) -> str:
    encoding = _wide_encoding(data)
    try:
        return data.decode(encoding or "utf-8-sig")
    except UnicodeDecodeError:
        if encoding:
            raise DicecupError("sheet-unreadable") from None
    # Line by line, as a sheet that was added to on another system holds both encodings.
    text = io.StringIO(newline="")
    for line in _LINE.finditer(data.removeprefix(codecs.BOM_UTF8)):
        text.write(_decoded_line(line[0]))
    return text.getvalue()


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKED:
        if data.startswith(mark):
            return encoding
    start = data[:400]
    if start.count(0) > len(start) // 4:
        return "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    return None


def _decoded_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
