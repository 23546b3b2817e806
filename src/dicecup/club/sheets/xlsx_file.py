"""Excel workbooks, through openpyxl."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from dicecup.club.sheets.grid import MAX_COLUMNS, Cell, Grid, NumberedRow, Sheet, text_of
from dicecup.games.errors import DicecupError

# A small file can unpack to gigabytes, or name a cell a billion rows down.
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 20_000_000
_COST_OF_A_ROW = 8
# Excel reads _x0041_ as the character of that number, and XML cannot hold the last two characters at all.
_TO_ESCAPE = re.compile("_(?=x[0-9A-Fa-f]{4}_)|[\ufffe\uffff]")
_ESCAPED = re.compile("_x(005F|000D|FFF[EF])_")
_WIDEST_COLUMN = 60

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
                    yield line, [_unescaped(cell) for cell in cells[:MAX_COLUMNS]]

    return [Grid(sheet.title if len(sheets) > 1 else None, rows(sheet)) for sheet in sheets]


def write_xlsx(sheet: Sheet) -> bytes:
    workbook = Workbook(write_only=True)
    page = workbook.create_sheet(sheet.name)
    page.freeze_panes = "A2"
    page.auto_filter.ref = f"A1:{get_column_letter(len(sheet.headings))}{len(sheet.rows) + 1}"
    for column, cells in enumerate(zip(sheet.headings, *sheet.rows[-200:], strict=True), 1):
        widest = max(len(text_of(cell)) for cell in cells)
        page.column_dimensions[get_column_letter(column)].width = min(widest + 4, _WIDEST_COLUMN)
    headings = [WriteOnlyCell(page, text) for text in sheet.headings]
    for heading in headings:
        heading.font = Font(name="Calibri", size=11, bold=True)
    page.append(headings)
    for row in sheet.rows:
        page.append([_written(page, cell) for cell in row])
    out = io.BytesIO()
    workbook.save(out)
    return out.getvalue()


def _written(page: Any, value: Any) -> Any:
    if isinstance(value, str):
        value = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", value)
        if value[:1].isalpha():
            return value
        # The type keeps =1+1 from being a formula; the prefix keeps it so when someone edits the cell.
        cell = WriteOnlyCell(page, value)
        cell.data_type, cell.quotePrefix = "s", True
        return cell
    if isinstance(value, float | datetime):
        cell = WriteOnlyCell(page, value)
        cell.number_format = "yyyy-mm-dd hh:mm" if isinstance(value, date) else "0.00"
        return cell
    return value


def _unescaped(cell: Cell) -> Cell:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), cell) if isinstance(cell, str) else cell


@contextmanager
def _reading() -> Iterator[None]:
    """A damaged workbook fails in openpyxl, zipfile, zlib or the XML parser, with almost any kind of exception."""
    try:
        yield
    except DicecupError:
        raise
    except Exception as error:
        raise DicecupError("sheet-unreadable") from error
