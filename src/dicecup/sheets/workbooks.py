"""Reads .xlsx, .xls and .ods. calamine gives the values, but not how they are shown, which can change their meaning."""

import io
import re
import warnings
from xml.etree import ElementTree
from zipfile import ZipFile

from python_calamine import CalamineSheet, SheetTypeEnum, SheetVisibleEnum, load_workbook

from dicecup.errors import DicecupError, TooLarge
from dicecup.sheets.grid import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, Cell, Grid, Merged, NumberedRow, unguarded

MAX_UNPACKED_BYTES = 100_000_000
# openpyxl takes ten times as long, so it is spared a workbook with no struck font, hidden row or failed formula.
_LOOKS = [re.compile(sign) for sign in (rb'strike(?! val="(?:0|false)")(?: val| ?/)', rb' hidden="[1t]', rb' t="e"')]
_TABLE, _STYLE = (f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}" for name in ("table", "style"))

warnings.filterwarnings("ignore", module=r"openpyxl\.")  # They are about parts that it would not write again.


def read_workbook(data: bytes) -> list[Grid]:
    """Every sheet, with the values that its formulas last had."""
    try:
        return _read(data)
    except (DicecupError, MemoryError):
        raise
    except Exception as error:  # A damaged file fails in a library, zipfile or zlib, with almost any exception.
        raise DicecupError("sheet-unreadable") from error


def _read(data: bytes) -> list[Grid]:
    archive = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
    if archive and sum(part.file_size for part in archive.infolist() if ".xml" in part.filename) > MAX_UNPACKED_BYTES:
        raise TooLarge("sheet-too-big")
    book = load_workbook(io.BytesIO(data))
    grids = [
        _grid(book.get_sheet_by_name(sheet.name), sheet.visible != SheetVisibleEnum.Visible)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet
    ]
    if archive is None:
        for grid in grids:
            grid.struck_lines = None
    elif "content.xml" in archive.namelist():
        _add_ods_looks(archive.read("content.xml"), grids)
    else:
        parts = (
            archive.read(name) for name in archive.namelist() if re.match(r"xl/(styles|worksheets/\w+)\.xml", name)
        )
        if any(sign.search(part) for part in parts for sign in _LOOKS):
            _add_xlsx_looks(data, grids)
    return grids


def _grid(sheet: CalamineSheet, hidden: bool) -> Grid:
    height, width = (last + 1 for last in sheet.end or (0, 0))
    if height > MAX_ROWS or width > MAX_COLUMNS or height * width > MAX_CELLS:
        raise TooLarge("sheet-too-big")
    # A CSV export that was saved again as a workbook still has its apostrophes.
    rows: list[NumberedRow] = [
        (line, [unguarded(cell) if isinstance(cell, str) else cell for cell in cells])
        for line, cells in enumerate(sheet.to_python(skip_empty_area=False), 1)
    ]
    spans = sheet.merged_cell_ranges or []
    merged = [Merged(range(top + 1, bottom + 2), range(left, right + 1)) for (top, left), (bottom, right) in spans]
    return Grid(sheet.name, rows, merged, hidden)


def _add_xlsx_looks(data: bytes, grids: list[Grid]) -> None:
    """Struck and hidden rows, and failed formulas, which calamine gives as empty cells."""
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
    for grid in filter(lambda grid: grid.rows, grids):
        sheet, struck = book[str(grid.name)], set()
        grid.hidden_lines = {line for line, row in sheet.row_dimensions.items() if row.hidden}
        for line, cells in enumerate(sheet.iter_rows(1, len(grid.rows), 1, len(grid.rows[0][1])), 1):
            if any(cell.value is not None and cell.has_style and cell.font.strike for cell in cells):
                struck.add(line)
            pairs = zip(cells, grid.rows[line - 1][1], strict=True)
            values: list[Cell] = [str(cell.value) if cell.data_type == "e" else value for cell, value in pairs]
            grid.rows[line - 1] = line, values
        grid.struck_lines = struck


def _add_ods_looks(content: bytes, grids: list[Grid]) -> None:
    """Merged cells, and struck and hidden rows. Like cells and rows are written once, with a count."""

    def count(node: ElementTree.Element, what: str) -> int:
        return int(node.get(f"{_TABLE}number-{what}", 1))

    book = ElementTree.fromstring(content)
    styles = [(style.get(f"{_STYLE}name"), part) for style in book.iter(f"{_STYLE}style") for part in style]
    striking = {name for name, part in styles if part.get(f"{_STYLE}text-line-through-style", "none") != "none"}
    for grid, table in zip(grids, book.iter(f"{_TABLE}table"), strict=False):
        line, struck = 1, set[int]()
        for row in table.iter(f"{_TABLE}table-row"):
            lines, column = range(line, min(line + count(row, "rows-repeated"), len(grid.rows) + 1)), 0
            grid.hidden_lines.update(lines if row.get(f"{_TABLE}visibility", "visible") != "visible" else ())
            for cell in row:
                down, across = count(cell, "rows-spanned"), count(cell, "columns-spanned")
                grid.merged += [Merged(range(line, line + down), range(column, column + across))] * (down * across > 1)
                struck.update(lines if len(cell) and cell.get(f"{_TABLE}style-name") in striking else ())
                column += count(cell, "columns-repeated")
            line = lines.stop
        grid.struck_lines = struck
