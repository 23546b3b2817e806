"""Workbooks of Excel 97 to 2003, read by xlrd."""

import io
from collections.abc import Iterator
from typing import Any

import xlrd  # type: ignore[import-untyped]

from dicecup.sheets.grid import Cell, Grid, Merged, NumberedRow, bounded, unguarded
from dicecup.sheets.workbook_limits import MAX_CELLS, Allowance, reading


def read_xls(data: bytes) -> list[Grid]:
    with reading():
        # Merged cells come only with the formats, and xlrd would print its warnings.
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    allowance = Allowance(MAX_CELLS)

    def rows(sheet: Any) -> Iterator[NumberedRow]:
        with reading():
            for line, cells in enumerate(sheet.get_rows(), 1):
                values = [_value(cell, book.datemode) for cell in cells]
                allowance.spend(values)
                yield line, values

    def grid(sheet: Any) -> Grid:
        merged = [Merged(range(top + 1, end + 1), range(left, right)) for top, end, left, right in sheet.merged_cells]
        return Grid(sheet.name, rows(sheet), merged, bool(sheet.visibility))

    return list(map(grid, book.sheets()))


def _value(cell: Any, date_mode: int) -> Cell:
    value: Cell = cell.value
    if cell.ctype == xlrd.XL_CELL_DATE:
        moment = xlrd.xldate_as_datetime(value, date_mode)
        value = moment.time() if cell.value < 1 else moment
    elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    elif cell.ctype == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code[value]
    return unguarded(bounded(value)) if isinstance(value, str) else value
