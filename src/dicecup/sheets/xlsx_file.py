"""Writes an Excel workbook."""

import io
import re
from datetime import date, datetime
from decimal import Decimal

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from dicecup.errors import TooLarge
from dicecup.sheets.grid import Sheet, guarded, text_of, unguarded

LAST_ROW = 1_048_576  # Excel's; XlsxWriter drops any further ones without a word.
_WIDEST_COLUMN = 60
# XlsxWriter takes the first for its own markup, and misses an escape that begins where another ends.
_MISWRITTEN = re.compile("^<r>|_x[0-9A-Fa-f]{4}_x[0-9A-Fa-f]{4}_")
_STYLES: dict[type, dict[str, object]] = {
    str: {"quote_prefix": True},  # =1+1 stays text even when someone edits its cell.
    float: {"num_format": "0.00"},
    Decimal: {"num_format": "0.00##"},
    date: {"num_format": "yyyy-mm-dd"},
    datetime: {"num_format": "yyyy-mm-dd hh:mm"},
}


def write_xlsx(sheet: Sheet) -> bytes:
    if len(sheet.rows) >= LAST_ROW:
        raise TooLarge("sheet-past-last-row")
    out = io.BytesIO()
    with Workbook(out, {"in_memory": True}) as workbook:
        page = workbook.add_worksheet(sheet.name)
        styles = {kind: workbook.add_format(style) for kind, style in _STYLES.items()}
        page.write_row(0, 0, sheet.headings, workbook.add_format({"bold": True}))
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, len(sheet.rows), len(sheet.headings) - 1)
        for column, cells in enumerate(zip(sheet.headings, *sheet.rows[-200:], strict=True)):
            page.set_column(column, column, min(max(len(text_of(cell)) for cell in cells) + 4, _WIDEST_COLUMN))
        for line, row in enumerate(sheet.rows, 1):
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    # Text needs no guard here, unless it looks as if it had one.
                    text = cell if unguarded(cell) == cell else guarded(cell)
                    if _MISWRITTEN.search(text):
                        page.write_rich_string(line, column, *text, styles[str])
                    else:
                        page.write_string(line, column, text, styles[str])
                elif cell is not None:
                    page.write(line, column, cell, styles.get(type(cell)))
    return out.getvalue()
