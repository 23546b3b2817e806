"""The first step of an import: a file's sheets as grids of cells. Its kind is told by its content alone."""

import re
from collections.abc import Callable, Sequence

from dicecup.errors import DicecupError, TooLarge
from dicecup.sheets.csv_file import read_csv
from dicecup.sheets.grid import MAX_FILE_BYTES, Cell, Grid
from dicecup.sheets.text_encodings import decoded

_OTHER_KINDS = {
    b"%PDF": "PDF",
    b"\x89PNG": "PNG",
    b"\xff\xd8\xff": "JPEG",
    b"{\\rtf": "RTF",
    b"SQLite format": "SQLite",
}
_OTHER_ARCHIVES = {b"Index/Document.iwa": "Numbers", b"word/document.xml": "Word", b"xl/workbook.bin": ".xlsb"}
_JSON = re.compile(r'\s*+(?:\{\s*+["}]|\[\s*+(?:[]{["]|\d++\s*+,))')
_MARKUP = re.compile(r"\s*+<(?:(\?xml)|!doctype|html|table)", re.IGNORECASE)


def read_grids(data: bytes, is_heading: Callable[[Sequence[Cell]], bool]) -> list[Grid]:
    """`is_heading` helps to find a CSV file's separator. Each library is slow to import, and waits for its file."""
    if len(data) > MAX_FILE_BYTES:
        raise TooLarge("sheet-too-big")
    if data.startswith(b"PK\x03\x04"):
        return _read_archive(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        from dicecup.sheets.xls_file import read_xls

        return read_xls(data)
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise DicecupError("sheet-other-kind", kind=kind)
    if is_json(data):
        raise DicecupError("archive-foreign")
    text = decoded(data)
    if markup := _MARKUP.match(text):
        raise DicecupError("sheet-other-kind", kind="XML" if markup[1] else "HTML")
    return [read_csv(text, is_heading)]


def is_json(data: bytes) -> bool:
    return bool(_JSON.match(data[:200].decode("ascii", "ignore").replace("\0", "")))


def _read_archive(data: bytes) -> list[Grid]:
    if b"xl/workbook.xml" not in data:
        if b"META-INF/manifest.xml" in data:
            from dicecup.sheets.ods_file import read_ods

            return read_ods(data)
        for part, kind in _OTHER_ARCHIVES.items():
            if part in data:
                raise DicecupError("sheet-other-kind", kind=kind)
    from dicecup.sheets.xlsx_file import read_xlsx

    return read_xlsx(data)
