"""Excel workbooks, read by openpyxl and written by XlsxWriter, which is several times as quick at that."""

import io
import re
import warnings
from collections.abc import Iterator
from datetime import date, datetime
from typing import Any

from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.cell import range_boundaries
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS
from xlsxwriter import Workbook  # type: ignore[import-untyped]

from dicecup.errors import TooLarge
from dicecup.sheets.grid import (
    MAX_COLUMNS,
    Cell,
    Grid,
    Merged,
    NumberedRow,
    Sheet,
    bounded,
    guarded,
    text_of,
    unguarded,
)
from dicecup.sheets.scratch import scratch_folder
from dicecup.sheets.workbook_limits import MAX_CELLS, MAX_UNPACKED_BYTES, Allowance, reading
from dicecup.sheets.xlsx_archive import Archive

# How a workbook holds the characters that XML cannot; openpyxl leaves them as they are.
_ESCAPED = re.compile("_x((?![Dd][89A-Fa-f])[0-9A-Fa-f]{4})_")
# XlsxWriter takes the first for its own markup, and misses an escape that begins where another ends.
_MISWRITTEN = re.compile("^<r>|_x[0-9A-Fa-f]{4}_x[0-9A-Fa-f]{4}_")
_STRING, _RUN, _TEXT = (f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("si", "r", "t"))
_ROWS_IN_MEMORY = 10_000
_MOST_ROWS_IN_MEMORY = 100_000
_MARKUP_A_CELL = 60  # bytes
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

    def __init__(self, data: bytes, archive: Archive) -> None:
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
    """Every sheet, with the values that its formulas last had."""
    with reading():
        archive = Archive(data, MAX_UNPACKED_BYTES)
        reader = _ValuesReader(data, archive)
        reader.read()
    allowance = Allowance(MAX_CELLS)

    def rows(sheet: Any, merged: list[Merged]) -> Iterator[NumberedRow]:
        # Many programs write a wrong size into the sheet, and openpyxl would stop there.
        sheet.reset_dimensions()
        archive.merged.clear()
        with reading():
            for line, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                allowance.spend(cells)
                if cells:
                    yield line, [_as_typed(cell) for cell in cells[:MAX_COLUMNS]]
            merged += map(_merged, archive.merged)

    def grid(sheet: Any) -> Grid:
        merged: list[Merged] = []
        return Grid(sheet.title, rows(sheet, merged), merged, sheet.sheet_state != "visible")

    return list(map(grid, reader.wb.worksheets))


def _merged(reference: str) -> Merged:
    left, top, right, bottom = (bound or 0 for bound in range_boundaries(reference))
    return Merged(range(top, bottom + 1), range(left - 1, right))


def write_xlsx(sheet: Sheet) -> bytes:
    out = io.BytesIO()
    with Workbook(out, _where_to_write(sheet)) as workbook:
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


def _where_to_write(sheet: Sheet) -> dict[str, object]:
    """Held whole, a long sheet holds up other threads, so it goes row by row. But only whole is all text right."""
    texts = (cell for row in sheet.rows for cell in row if isinstance(cell, str))
    awkward = next((text for text in texts if _MISWRITTEN.search(text)), None)
    if awkward and len(sheet.rows) > _MOST_ROWS_IN_MEMORY:
        raise TooLarge("sheet-awkward-text", text=awkward)
    if awkward or len(sheet.rows) <= _ROWS_IN_MEMORY:
        return {"in_memory": True}
    xml_size = sum(_MARKUP_A_CELL + len(str(cell).encode()) for row in sheet.rows for cell in row)
    return {"constant_memory": True, "tmpdir": scratch_folder(2 * xml_size)}  # The rows, and the page made of them.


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
