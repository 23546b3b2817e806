"""Excel workbooks, read by openpyxl and written by XlsxWriter, which is several times as quick at that."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import Any

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from dicecup.club.sheets.grid import MAX_COLUMNS, Cell, Grid, NumberedRow, Sheet, bounded, guarded, text_of, unguarded
from dicecup.club.sheets.xlsx_archive import Archive
from dicecup.errors import DicecupError, TooLarge

# A small file can unpack to gigabytes, or name a cell a billion rows down.
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 20_000_000
_COST_OF_A_ROW = 8
# Its shared strings let a small file repeat one long cell in every row.
_CHARACTERS_A_CELL = 10
# How a workbook holds the characters that XML cannot; openpyxl leaves them as they are.
_ESCAPED = re.compile("_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
# XlsxWriter takes the first for its own markup, and misses an escape that begins where another ends.
_MISWRITTEN = re.compile("^<r>|_x[0-9A-Fa-f]{4}_x[0-9A-Fa-f]{4}_")
_STRING, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "r", "t"))
_WIDEST_COLUMN = 60
_STYLES: dict[type, dict[str, object]] = {
    str: {"quote_prefix": True},  # =1+1 stays text even when someone edits its cell.
    float: {"num_format": "0.00"},
    date: {"num_format": "yyyy-mm-dd"},
    datetime: {"num_format": "yyyy-mm-dd hh:mm"},
}

# These are about parts of a workbook that openpyxl drops, and only values are read here.
warnings.filterwarnings("ignore", module=r"openpyxl\.")


class _ValuesReader(ExcelReader):
    """Reads only the parts that the cells' values depend on."""

    def __init__(self, data: bytes) -> None:
        archive = Archive(data, MAX_UNPACKED_BYTES)
        super().__init__(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
        self.archive = archive

    def read(self) -> None:
        self.read_manifest()
        self.read_strings()
        self.read_workbook()
        apply_stylesheet(self.archive, self.wb)
        self.read_worksheets()

    def read_chartsheet(self, sheet: object, rel: object) -> None:
        """A chart has no cells."""

    def read_strings(self) -> None:
        """openpyxl drops every `x005F_`, after which the name `_x000D_` cannot be told from a line break."""
        if part := self.package.find(SHARED_STRINGS):  # type: ignore[no-untyped-call]
            with self.archive.open(part.PartName[1:]) as xml:
                self.shared_strings = [_taken_text(node) for _, node in iterparse(xml) if node.tag == _STRING]


def _taken_text(string: Any) -> str:
    """Escaped as any other cell is. An escape never reaches from one run of a rich text into the next."""
    runs = [run.findtext(_TEXT, "") for run in [string, *string.findall(_RUN)]]
    string.clear()
    return "".join(map(_unescaped, runs)).replace("_", "_x005F_")


def _unescaped(text: str) -> str:
    return _ESCAPED.sub(lambda match: chr(int(match[1], 16)), text)


def read_xlsx(data: bytes) -> list[Grid]:
    """Every visible sheet, with the values that its formulas last had."""
    with _reading():
        reader = _ValuesReader(data)
        reader.read()
        sheets = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
    allowance = MAX_CELLS

    def rows(sheet: Any) -> Iterator[NumberedRow]:
        nonlocal allowance
        # Many programs write a wrong size into the sheet, and openpyxl would stop there.
        sheet.reset_dimensions()
        with _reading():
            for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                allowance -= _COST_OF_A_ROW + len(cells)
                if allowance < 0:
                    raise TooLarge("sheet-too-big")
                if cells:
                    allowance -= sum(len(cell) for cell in cells if isinstance(cell, str)) // _CHARACTERS_A_CELL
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
    # Text needs no guard here, unless it looks as if it had one.
    text = guarded(text) if text[:1] == "'" else text
    if _MISWRITTEN.search(text):
        page.write_rich_string(line, column, *text, style)
    else:
        page.write_string(line, column, text, style)


def _as_typed(cell: Cell) -> Cell:
    """A CSV export that was saved again as a workbook still has its apostrophes."""
    return unguarded(bounded(_unescaped(cell))) if isinstance(cell, str) else cell


@contextmanager
def _reading() -> Iterator[None]:
    """A damaged workbook fails in openpyxl, zipfile, zlib or the XML parser, with almost any kind of exception."""
    try:
        yield
    except DicecupError:
        raise
    except Exception as error:
        raise DicecupError("sheet-unreadable") from error
