"""CSV: read however it was saved, written so that Excel opens it in any language."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import islice

from dicecup.errors import DicecupError, TooLarge
from dicecup.sheets.grid import (
    MAX_CELL_LENGTH,
    MAX_COLUMNS,
    Cell,
    Grid,
    NumberedRow,
    Sheet,
    bounded,
    guarded,
    unguarded,
)

_SEPARATORS = ";\t,|"
_LINES_TO_SNIFF = 200
_ROWS_A_PIECE = 1_000  # Encoding a long sheet at once would hold up every other thread.
_LONGEST_LINE = 1_000_000
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_DATE = re.compile(r"\d[-./]\d\d?[-./]\d")


def read_csv(text: str, is_heading: Callable[[Sequence[Cell]], bool]) -> Grid:
    """The rows, split at the separator that makes a row of headings, or else the most rows of one length."""
    for separator in _SEPARATORS:
        if any(is_heading(cells) for cells in _first_rows(text, separator)):
            return Grid(None, _rows(text, separator))
    return Grid(None, _rows(text, max(_SEPARATORS, key=lambda separator: _evenness(text, separator))))


def write_csv(sheet: Sheet) -> bytes:
    """UTF-16 with tabs, which Excel splits into columns whatever its list separator is.

    No decimal mark is safe (German Excel reads 1.5 as the first of May), so fractions go in hundredths.
    """
    fractional = {column for row in sheet.rows for column, cell in enumerate(row) if isinstance(cell, float)}
    headings = [f"{text} × 100" if column in fractional else text for column, text in enumerate(sheet.headings)]
    pieces = [codecs.BOM_UTF16_LE, _encoded([headings])]
    for start in range(0, len(sheet.rows), _ROWS_A_PIECE):
        pieces.append(_encoded(map(_written, row) for row in sheet.rows[start : start + _ROWS_A_PIECE]))
    return b"".join(pieces)


def _encoded(rows: Iterable[Iterable[Cell]]) -> bytes:
    out = io.StringIO()
    csv.writer(out, csv.excel_tab).writerows(rows)
    return out.getvalue().encode("utf-16-le")


def _written(cell: Cell) -> Cell:
    if isinstance(cell, str):
        return guarded(cell)
    if isinstance(cell, float):
        return round(cell * 100)
    return f"{cell:%Y-%m-%d %H:%M}" if isinstance(cell, datetime) else cell


def _first_rows(text: str, separator: str) -> Iterator[Sequence[Cell]]:
    for line in islice(io.StringIO(text[:200_000], newline=None), _LINES_TO_SNIFF):
        yield next(csv.reader([line[:20_000]], delimiter=separator, skipinitialspace=True))


def _evenness(text: str, separator: str) -> int:
    widths = Counter(len(cells) for cells in _first_rows(text, separator) if len(cells) > 1)
    return max(widths.values(), default=0)


def _rows(text: str, separator: str) -> Iterator[NumberedRow]:
    # Spaces after a closing quote are harmless, and all that a strict reader would refuse besides a lost quote.
    text = re.sub(rf'" +(?=[{separator}\r\n]|\Z)', '"', text)
    reader = csv.reader(
        _lines(_with_ditto_marks_quoted(text, separator)), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and any(_holds_a_row(cell, separator, len(cells)) for cell in cells):
                raise csv.Error
            whole = "".join(cells)
            is_plain = len(whole) <= MAX_CELL_LENGTH and "'" not in whole
            yield line, cells[:MAX_COLUMNS] if is_plain else [unguarded(bounded(cell)) for cell in cells[:MAX_COLUMNS]]
            line = reader.line_num + 1
    except csv.Error:
        raise DicecupError("sheet-quote", line=line) from None


def _with_ditto_marks_quoted(text: str, separator: str) -> str:
    """A lone quotation mark, typed for "as above", would open a cell that swallows all up to the next one."""
    ends = f"{separator}\r\n"
    opening = re.compile(rf'(?<![^{ends}]) *+"')
    if not re.search(rf"{opening.pattern}(?![^{ends}])", text):
        return text
    pieces, copied, place = [], 0, 0
    while start := opening.search(text, place):
        place = start.end()
        cell = _QUOTED.match(text, place - 1)
        is_closed = cell and text[cell.end() : cell.end() + 1] in ends
        spans_cells = cell and _spans_cells(cell, separator)
        if text[place : place + 1] in ends and (spans_cells or not is_closed):
            pieces += [text[copied:place], '"""']
            copied = place
        elif cell:
            place = cell.end()
        else:
            break
    return "".join([*pieces, text[copied:]])


def _spans_cells(cell: re.Match[str], separator: str) -> bool:
    """Whether its closing mark starts a cell, as another ditto mark would."""
    inside = cell[1]
    if inside and not inside.strip("\r\n"):
        return cell.string.startswith(separator, cell.end())
    return separator in inside and inside[-1] in f"{separator}\r\n"


def _holds_a_row(cell: str, separator: str, width: int) -> bool:
    """Two stray quotation marks make one cell of the rows between them."""
    return any(line.count(separator) >= max(width - 1, 2) and _DATE.search(line) for line in cell.splitlines()[1:])


def _lines(text: str) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text, newline=""), 1):
        if len(line) > _LONGEST_LINE:
            raise TooLarge("sheet-too-intricate", line=number)
        yield line
