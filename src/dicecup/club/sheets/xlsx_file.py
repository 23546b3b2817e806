"""Excel workbooks, read by openpyxl and written by XlsxWriter, which is several times as quick at that."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from openpyxl import load_workbook
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from dicecup.club.sheets.grid import MAX_COLUMNS, Cell, Grid, NumberedRow, Sheet, guarded, text_of, unguarded
from dicecup.games.errors import DicecupError

# A small file can unpack to gigabytes, or name a cell a billion rows down.
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 20_000_000
_COST_OF_A_ROW = 8
# How a workbook holds the characters that XML cannot; openpyxl leaves them as they are.
_ESCAPED = re.compile("_x(005F|000D|FFF[EF])_")
_WIDEST_COLUMN = 60
_STYLES: dict[type, dict[str, object]] = {
    str: {"quote_prefix": True},  # =1+1 stays text even when someone edits its cell.
    float: {"num_format": "0.00"},
    date: {"num_format": "yyyy-mm-dd"},
    datetime: {"num_format": "yyyy-mm-dd hh:mm"},
}

# These are about parts of a workbook that openpyxl drops, and only values are read here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


def read_xlsx(data: bytes) -> list[Grid]:
    """Every visible sheet, with the values that its formulas last had."""
    with _reading():
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED_BYTES:
            raise DicecupError("sheet-too-big")
        workbook = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        sheets = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"]
    allowance = MAX_CELLS

    def rows(sheet: Any) -> Iterator[NumberedRow]:
        nonlocal allowance
        # Many programs write a wrong size into the sheet, and openpyxl would stop there.
        sheet.reset_dimensions()
        with _reading():
            for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                allowance -= _COST_OF_A_ROW + len(cells)
                if allowance < 0:
                    raise DicecupError("sheet-too-big")
                if cells:
                    yield line, [_as_typed(cell) for cell in cells[:MAX_COLUMNS]]

    return [Grid(sheet.title if len(sheets) > 1 else None, rows(sheet)) for sheet in sheets]


def write_xlsx(sheet: Sheet) -> bytes:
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
                    _write_text(page, line, column, cell, styles[str])
                elif cell is not None:
                    page.write(line, column, cell, styles.get(type(cell)))
    return out.getvalue()


def _write_text(page: Any, line: int, column: int, text: str, style: object) -> None:
    if text.startswith("<r>"):
        # Given whole, XlsxWriter would take this for its own markup and not escape it.
        page.write_rich_string(line, column, "<", "r", text[2:], style)
    else:
        # Text needs no guard here, unless it looks as if it had one.
        page.write_string(line, column, guarded(text) if text[:1] == "'" else text, style)


def _as_typed(cell: Cell) -> Cell:
    """A CSV export that was saved again as a workbook still has its apostrophes."""
    return unguarded(_ESCAPED.sub(lambda match: chr(int(match[1], 16)), cell)) if isinstance(cell, str) else cell


@contextmanager
def _reading() -> Iterator[None]:
    """A damaged workbook fails in openpyxl, zipfile, zlib or the XML parser, with almost any kind of exception."""
    try:
        yield
    except DicecupError:
        raise
    except Exception as error:
        raise DicecupError("sheet-unreadable") from error
